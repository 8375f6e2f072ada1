//! How cells look, in a form that can be compared across workbooks and the programs that saved them.

mod colours;
mod import;

use std::hash::{DefaultHasher, Hash, Hasher};

pub(super) use self::colours::Palette;
pub(super) use self::import::StyleImport;
use super::read::{Text, Workbook};
use super::xml::{Element, is_true};
use crate::edit::combine::layout::{Side, Three};
use crate::edit::combine::pick::Pick;

/// The number formats that a workbook need not list, as [`plain_code`] spells them.
const BUILT_IN_FORMATS: [(u32, &str); 22] = [
    (0, "general"),
    (1, "0"),
    (2, "0.00"),
    (3, "#,##0"),
    (4, "#,##0.00"),
    (9, "0%"),
    (10, "0.00%"),
    (11, "0.00e+00"),
    (14, "m/d/yyyy"),
    (15, "d-mmm-yy"),
    (16, "d-mmm"),
    (17, "mmm-yy"),
    (18, "h:mm am/pm"),
    (19, "h:mm:ss am/pm"),
    (20, "h:mm"),
    (21, "h:mm:ss"),
    (22, "m/d/yyyy h:mm"),
    (37, "#,##0_);(#,##0)"),
    (38, "#,##0_);[red](#,##0)"),
    (45, "mm:ss"),
    (46, "[h]:mm:ss"),
    (49, "@"),
];

/// What of a look can be changed by itself.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Aspect {
    NumberFormat,
    Typeface,
    FontSize,
    FontColour,
    /// Bold, italic, underline and the like.
    Emphasis,
    Fill,
    Border,
    Alignment,
    Protection,
}

const ASPECTS: [Aspect; 9] = [
    Aspect::NumberFormat,
    Aspect::Typeface,
    Aspect::FontSize,
    Aspect::FontColour,
    Aspect::Emphasis,
    Aspect::Fill,
    Aspect::Border,
    Aspect::Alignment,
    Aspect::Protection,
];

/// A digest of each aspect.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(crate) struct Look([u64; ASPECTS.len()]);

/// For each aspect, whether the result has theirs.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(crate) struct TakenAspects([bool; ASPECTS.len()]);

impl TakenAspects {
    pub(super) const ALL: Self = Self([true; ASPECTS.len()]);

    /// The aspects to take, and whether both sides changed any.
    #[inline]
    pub(super) fn of(looks: Three<&Look>, winner: Option<Side>) -> (Self, bool) {
        if looks.theirs == looks.base {
            return (Self::default(), false);
        }
        let picks = ASPECTS.map(|aspect| Pick::of(&looks.map(|look| look.0[aspect as usize])));
        let taken = picks.map(|pick| pick.side(winner) == Side::Theirs);
        (Self(taken), picks.contains(&Pick::Disputed))
    }

    /// Only a border shows of a cell that is under a merge.
    pub(super) fn under_merge(self) -> Self {
        Self(ASPECTS.map(|aspect| aspect == Aspect::Border && self.0[aspect as usize]))
    }

    pub(super) fn is_empty(self) -> bool {
        self == Self::default()
    }
}

/// The styles of one workbook.
#[derive(Default)]
pub(crate) struct Looks {
    pub(super) palette: Palette,
    of_cells: Vec<Look>,
    /// A digest of each format that a conditional format or a table lays over its cells.
    overlays: Vec<u64>,
    unknown: Look,
}

impl Looks {
    pub(super) fn of_all(workbooks: &Three<Workbook>) -> Three<Self> {
        let palette_of = |book: &Workbook| Palette::new(&book.styles.root, book.theme.as_ref());
        let mut tinted = Vec::new();
        for workbook in [&workbooks.base, &workbooks.ours, &workbooks.theirs] {
            let palette = palette_of(workbook);
            workbook.styles.root.each(&mut |element| {
                let colour = element.get("tint").and_then(|_| palette.exact(element));
                tinted.extend(colour.filter(|colour| !tinted.contains(colour)));
            });
        }
        workbooks.map(|workbook| {
            let mut palette = palette_of(workbook);
            palette.tinted.clone_from(&tinted);
            Self::new(&workbook.styles.root, palette)
        })
    }

    fn new(styles: &Element, palette: Palette) -> Self {
        let digests_of = |list, digest: fn(&Element, &Palette) -> u64| -> Vec<u64> {
            styles
                .list(list)
                .map(|item| digest(item, &palette))
                .collect()
        };
        let fonts: Vec<_> = styles
            .list("fonts")
            .map(|own| font(own, &palette))
            .collect();
        let fills = digests_of("fills", fill);
        let borders = digests_of("borders", border);
        let overlays = digests_of("dxfs", overlay);
        let of_cells = styles.list("cellXfs").map(|style| {
            let listed =
                |key, list: &[u64]| list.get(style.number(key).unwrap_or(0) as usize).copied();
            let own_font = fonts.get(style.number("fontId").unwrap_or(0) as usize);
            let [typeface, size, colour, emphasis] = own_font.copied().unwrap_or_default();
            Look([
                number_format(styles, style.number("numFmtId").unwrap_or(0)),
                typeface,
                size,
                colour,
                emphasis,
                listed("fillId", &fills).unwrap_or(0),
                listed("borderId", &borders).unwrap_or(0),
                alignment(style.child("alignment")),
                protection(style.child("protection")),
            ])
        });
        Self {
            of_cells: of_cells.collect(),
            overlays,
            palette,
            unknown: Look::default(),
        }
    }

    #[inline]
    pub(super) fn of(&self, style: u32) -> &Look {
        let own = self.of_cells.get(style as usize);
        own.or(self.of_cells.first()).unwrap_or(&self.unknown)
    }

    pub(super) fn overlay(&self, index: u32) -> u64 {
        self.overlays.get(index as usize).copied().unwrap_or(0)
    }

    /// For each character of a text that has runs, its accent unless that is the one of its style.
    pub(super) fn accents(&self, text: Text<'_>, style: u32) -> Vec<Option<[u64; 2]>> {
        let usual =
            [Aspect::FontColour, Aspect::Emphasis].map(|own| self.of(style).0[own as usize]);
        let item = text.item().unwrap_or_default();
        let runs = item.named("r").flat_map(|run| {
            let len = run.child("t").map_or(0, |text| text.text().chars().count());
            let own = run.child("rPr").map(|own| accent(own, &self.palette));
            std::iter::repeat_n(own.filter(|own| *own != usual), len)
        });
        let mut accents: Vec<_> = runs.collect();
        accents.truncate(
            accents
                .iter()
                .rposition(Option::is_some)
                .map_or(0, |last| last + 1),
        );
        accents
    }
}

pub(super) fn digest(thing: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    thing.hash(&mut hasher);
    hasher.finish()
}

fn format_code(styles: &Element, id: u32) -> Option<&str> {
    let mut formats = styles.list("numFmts");
    formats
        .find(|format| format.number("numFmtId") == Some(id))?
        .get("formatCode")
}

fn number_format(styles: &Element, id: u32) -> u64 {
    let built_in = BUILT_IN_FORMATS.iter().find(|(own, _)| *own == id);
    match format_code(styles, id).or(built_in.map(|(_, code)| *code)) {
        Some(code) => digest(plain_code(code)),
        None => digest(id),
    }
}

/// Programs differ in the case of a format's code, and in what of it they escape.
fn plain_code(code: &str) -> String {
    code.to_lowercase().replace(['\\', '"'], "")
}

fn value_of<'a>(parent: &'a Element, name: &str) -> Option<&'a str> {
    parent.child(name)?.get("val")
}

/// The digests of its typeface, size, colour and emphasis.
fn font(font: &Element, palette: &Palette) -> [u64; 4] {
    let size = value_of(font, "sz").and_then(|size| size.parse::<f64>().ok());
    let is_on = |name| font.child(name).is_some() && value_of(font, name).is_none_or(is_true);
    let underline = font
        .child("u")
        .map(|line| line.get("val").unwrap_or("single"));
    let emphasis = (
        ["b", "i", "strike"].map(is_on),
        underline.unwrap_or("none"),
        value_of(font, "vertAlign").unwrap_or("baseline"),
    );
    [
        digest(value_of(font, "name")),
        digest(size.map(f64::to_bits)),
        digest(palette.colour(font.child("color"))),
        digest(emphasis),
    ]
}

/// The digests of a font's colour and emphasis, which programs save as they found them.
fn accent(own: &Element, palette: &Palette) -> [u64; 2] {
    let [_, _, colour, emphasis] = font(own, palette);
    [colour, emphasis]
}

fn fill(fill: &Element, palette: &Palette) -> u64 {
    let Some(pattern) = fill.child("patternFill") else {
        let mut gradient = String::new();
        fill.write_children(&mut gradient);
        return if gradient.is_empty() {
            0
        } else {
            digest(gradient)
        };
    };
    let colour = |name| palette.colour(pattern.child(name));
    match pattern.get("patternType").unwrap_or("none") {
        "none" => 0,
        "solid" => digest(colour("fgColor")),
        kind => digest((kind, colour("fgColor"), colour("bgColor"))),
    }
}

fn border(border: &Element, palette: &Palette) -> u64 {
    let lines = ["left", "right", "top", "bottom", "diagonal"].map(|name| {
        let line = border.child(name)?;
        let style = line.get("style").filter(|style| *style != "none")?;
        Some((style, palette.colour(line.child("color"))))
    });
    let diagonals = ["diagonalUp", "diagonalDown"].map(|key| border.get(key).is_some_and(is_true));
    if lines.iter().all(Option::is_none) {
        return 0;
    }
    digest((lines, diagonals))
}

fn alignment(alignment: Option<&Element>) -> u64 {
    let stated = alignment.iter().flat_map(|own| &own.attributes);
    let mut unusual: Vec<(&str, &str)> = stated
        .filter(|(_, value)| !matches!(value.as_str(), "0" | "false" | "general" | "bottom"))
        .map(|(key, value)| (key.as_str(), if is_true(value) { "1" } else { value }))
        .collect();
    unusual.sort_unstable();
    digest(unusual)
}

fn protection(protection: Option<&Element>) -> u64 {
    let stated = |key| protection.and_then(|own| own.get(key));
    digest((
        stated("locked").is_none_or(is_true),
        stated("hidden").is_some_and(is_true),
    ))
}

fn overlay(format: &Element, palette: &Palette) -> u64 {
    let plain = Element::default();
    let part = |name| format.child(name).unwrap_or(&plain);
    let pattern = part("fill").child("patternFill");
    // An overlay's plain fill has its colour where a cell's has the colour behind the pattern.
    let colour = pattern.and_then(|own| own.child("bgColor").or(own.child("fgColor")));
    digest((
        accent(part("font"), palette),
        colour.map(|colour| palette.colour(Some(colour))),
        border(part("border"), palette),
        part("numFmt")
            .get("formatCode")
            .map(plain_code)
            .filter(|code| code != "general"),
    ))
}
