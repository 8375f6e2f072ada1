//! Colours by what they show, whether a workbook gives them by theme, by number or as they are.

use crate::edit::combine::workbook::xml::{Document, Element};

/// As a style numbers them, which is not as a theme lists them.
const THEME_ORDER: [&str; 12] = [
    "lt1", "dk1", "lt2", "dk2", "accent1", "accent2", "accent3", "accent4", "accent5", "accent6",
    "hlink", "folHlink",
];

/// The numbered colours from 8 on. The first eight are also numbered from 0.
const NUMBERED: [u32; 56] = [
    0x000000, 0xFFFFFF, 0xFF0000, 0x00FF00, 0x0000FF, 0xFFFF00, 0xFF00FF, 0x00FFFF, 0x800000,
    0x008000, 0x000080, 0x808000, 0x800080, 0x008080, 0xC0C0C0, 0x808080, 0x9999FF, 0x993366,
    0xFFFFCC, 0xCCFFFF, 0x660066, 0xFF8080, 0x0066CC, 0xCCCCFF, 0x000080, 0xFF00FF, 0xFFFF00,
    0x00FFFF, 0x800080, 0x800000, 0x008080, 0x0000FF, 0x00CCFF, 0xCCFFFF, 0xCCFFCC, 0xFFFF99,
    0x99CCFF, 0xFF99CC, 0xCC99FF, 0xFFCC99, 0x3366FF, 0x33CCCC, 0x99CC00, 0xFFCC00, 0xFF9900,
    0xFF6600, 0x666699, 0x969696, 0x003366, 0x339966, 0x003300, 0x333300, 0x993300, 0x993366,
    0x333399, 0x333333,
];
const FIRST_NUMBERED: usize = 8;
/// Programs round a tinted colour differently, by up to this much in each channel.
const TINT_ROUNDING: u8 = 2;

/// The default is black, which is also what "automatic" shows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Rgb([u8; 3]);

impl Rgb {
    fn of(bits: u32) -> Self {
        let [_, red, green, blue] = bits.to_be_bytes();
        Self([red, green, blue])
    }

    fn parse(digits: &str) -> Option<Self> {
        u32::from_str_radix(digits, 16).ok().map(Self::of)
    }

    pub(super) fn written(self) -> String {
        let [red, green, blue] = self.0;
        format!("FF{red:02X}{green:02X}{blue:02X}")
    }

    /// Lighter or darker by a share, with the same hue and saturation.
    fn tinted(self, tint: f64) -> Self {
        let channels = self.0.map(|channel| f64::from(channel) / 255.0);
        let most = channels.into_iter().fold(0.0, f64::max);
        let least = channels.into_iter().fold(1.0, f64::min);
        let old = (most + least) / 2.0;
        let new = old + tint * if tint < 0.0 { old } else { 1.0 - old };
        let room = |lightness: f64| 1.0 - (2.0 * lightness - 1.0).abs();
        let scale = if most > least {
            room(new) / room(old)
        } else {
            0.0
        };
        Self(channels.map(|channel| ((new + (channel - old) * scale) * 255.0).round() as u8))
    }

    fn is_near(self, other: Self) -> bool {
        let mut pairs = self.0.into_iter().zip(other.0);
        pairs.all(|(one, other)| one.abs_diff(other) <= TINT_ROUNDING)
    }
}

#[derive(Default)]
pub(crate) struct Palette {
    pub(crate) theme: Vec<Rgb>,
    numbered: Vec<Rgb>,
    /// The tinted colours of all versions. A colour that is near one counts as that.
    pub(super) tinted: Vec<Rgb>,
}

impl Palette {
    pub(super) fn new(styles: &Element, theme: Option<&Document>) -> Self {
        let elements = theme.and_then(|theme| theme.root.child("themeElements"));
        let scheme = elements.and_then(|elements| elements.child("clrScheme"));
        let own = styles
            .named("colors")
            .flat_map(|all| all.list("indexedColors"));
        let mut numbered: Vec<Rgb> = own.filter_map(|own| Rgb::parse(own.get("rgb")?)).collect();
        if numbered.is_empty() {
            let all = NUMBERED[..FIRST_NUMBERED].iter().chain(&NUMBERED);
            numbered = all.copied().map(Rgb::of).collect();
        }
        Self {
            theme: scheme.map_or_else(Vec::new, theme_colours),
            numbered,
            tinted: Vec::new(),
        }
    }

    pub(crate) fn colour(&self, element: Option<&Element>) -> Rgb {
        let exact = element.and_then(|element| self.exact(element));
        let exact = exact.unwrap_or_default();
        let near = self.tinted.iter().find(|tinted| tinted.is_near(exact));
        near.copied().unwrap_or(exact)
    }

    pub(super) fn exact(&self, element: &Element) -> Option<Rgb> {
        let colour = if let Some(index) = element.number("theme") {
            *self.theme.get(index as usize)?
        } else if let Some(digits) = element.get("rgb") {
            Rgb::parse(digits)?
        } else {
            *self.numbered.get(element.number("indexed")? as usize)?
        };
        let tint = element.get("tint").and_then(|tint| tint.parse().ok());
        Some(tint.map_or(colour, |tint| colour.tinted(tint)))
    }
}

fn theme_colours(scheme: &Element) -> Vec<Rgb> {
    let colours = THEME_ORDER.iter().map(|name| {
        let colour = scheme.list(name).next()?;
        Rgb::parse(colour.get("lastClr").or(colour.get("val"))?)
    });
    colours.map(Option::unwrap_or_default).collect()
}
