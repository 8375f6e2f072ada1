//! What an element says, apart from how the program that saved it spells that.

use crate::edit::combine::workbook::looks::{Looks, digest};
use crate::edit::combine::workbook::xml::{Element, is_true};

/// Caches, identifiers and the like, which a program writes anew with each save. So it does where in
/// its cells a picture starts and ends.
const PASSING_ELEMENTS: [&str; 15] = [
    "colOff",
    "rowOff",
    "off",
    "numCache",
    "strCache",
    "multiLvlStrCache",
    "sheetDataSet",
    "axId",
    "crossAx",
    "creationId",
    "uniqueId",
    "id",
    "lang",
    "phoneticPr",
    "printSettings",
];
const PASSING_ATTRIBUTES: [&str; 17] = [
    "uid",
    "id",
    "space",
    "Ignorable",
    "count",
    "priority",
    "cacheId",
    "codeName",
    "filterMode",
    "display",
    "lang",
    "refreshedBy",
    "refreshedDate",
    "refreshedVersion",
    "horizontalDpi",
    "verticalDpi",
    "totalsRowShown",
];

/// The elements in which LibreOffice spells out what others leave unsaid. In these an attribute is
/// 0 or empty unless its usual value is listed, and one that says nothing is as good as none.
const SPELT_OUT: [(&str, &[(&str, &str)]); 25] = [
    ("evenHeader", &[]),
    ("evenFooter", &[]),
    ("firstHeader", &[]),
    ("firstFooter", &[]),
    ("sheetPr", &[]),
    ("pageSetUpPr", &[("autoPageBreaks", "1")]),
    ("outlinePr", &[("summaryBelow", "1"), ("summaryRight", "1")]),
    ("printOptions", &[("gridLinesSet", "1")]),
    ("pageMargins", &[("header", ANY), ("footer", ANY)]),
    (
        "pageSetup",
        &[
            ("paperSize", "1"),
            ("paperSize", "9"),
            ("scale", "100"),
            ("fitToWidth", "1"),
            ("fitToHeight", "1"),
            ("pageOrder", "downThenOver"),
            ("orientation", "portrait"),
            ("orientation", "default"),
            ("cellComments", "none"),
            ("copies", "1"),
            ("firstPageNumber", "1"),
            ("firstPageNumber", "0"),
            ("usePrinterDefaults", ANY),
        ],
    ),
    (
        "headerFooter",
        &[("alignWithMargins", ANY), ("scaleWithDoc", ANY)],
    ),
    ("oddHeader", &[]),
    ("oddFooter", &[]),
    (
        "dataValidation",
        &[
            ("errorStyle", "stop"),
            ("operator", "between"),
            ("type", "none"),
            ("imeMode", "noControl"),
        ],
    ),
    ("cfRule", &[]),
    ("cfvo", &[("gte", "1")]),
    ("hyperlink", &[]),
    ("definedName", &[]),
    ("workbookProtection", &[]),
    ("table", &[("headerRowCount", "1"), ("name", ANY)]),
    (
        "tableColumn",
        &[("name", ANY), ("totalsRowFunction", "none")],
    ),
    ("tableStyleInfo", &[]),
    ("filterColumn", &[("showButton", "1")]),
    ("extLst", &[]),
    (GROUP, &[]),
];
const ANY: &str = "*";
/// The name of an element that only holds others together.
pub(super) const GROUP: &str = "group";

/// Its digest, unless it says nothing.
pub(super) fn shape(element: &Element, looks: &Looks) -> Option<u64> {
    let name = element.local_name();
    let follows_cells = name == "numFmt" && element.get("sourceLinked").is_some_and(is_true);
    if PASSING_ELEMENTS.contains(&name) || follows_cells {
        return None;
    }
    if name == "color" || name == "tabColor" {
        return Some(digest((name, looks.palette.colour(Some(element)))));
    }
    let usual = SPELT_OUT.iter().find(|(own, _)| *own == name);
    let usual = usual.map(|(_, usual)| *usual);
    let stated = element.attributes.iter();
    let mut attributes: Vec<(&str, String)> = stated
        .filter_map(|(key, value)| attribute(key, value, looks))
        .filter(|(key, value)| usual.is_none_or(|usual| !is_usual(key, value, usual)))
        .collect();
    attributes.sort_unstable();
    // The size in a transform repeats what the corners say.
    let children = element
        .elements()
        .filter(|child| name != "xfrm" || child.local_name() != "ext");
    let children: Vec<u64> = children.filter_map(|child| shape(child, looks)).collect();
    let mut text = element.text();
    if name.ends_with("Header") || name.ends_with("Footer") {
        text = plain_header(&text);
    }
    let text = text.trim();
    let says_nothing = attributes.is_empty() && children.is_empty() && text.is_empty();
    (!says_nothing || usual.is_none()).then(|| digest((name, attributes, children, text)))
}

/// Programs translate the style in a code such as `&"Arial,Regular"`, and put spaces after codes.
fn plain_header(text: &str) -> String {
    let pieces = text
        .split('"')
        .enumerate()
        .map(|(at, piece)| match piece.split_once(',') {
            Some((typeface, _)) if at % 2 == 1 => typeface,
            _ => piece,
        });
    pieces.collect::<String>().replace(' ', "")
}

fn attribute<'a>(key: &'a str, value: &str, looks: &Looks) -> Option<(&'a str, String)> {
    let name = key.rsplit(':').next()?;
    if key.starts_with("xmlns") || PASSING_ATTRIBUTES.contains(&name) {
        return None;
    }
    let plain = match value {
        _ if is_overlay_key(key) => looks.overlay(value.parse().ok()?).to_string(),
        "true" => "1".into(),
        "false" => "0".into(),
        // Programs round what they have converted from other units.
        _ => match value.parse::<f64>() {
            Ok(number) if value.contains('.') => {
                let rounded = format!("{number:.3e}").parse().unwrap_or(number);
                if name == "val" { number } else { rounded }.to_string()
            }
            _ => value.into(),
        },
    };
    Some((name, plain))
}

/// Whether an attribute gives the number of a format that is laid over cells.
pub(super) fn is_overlay_key(key: &str) -> bool {
    key == "dxfId" || key.ends_with("DxfId")
}

fn is_usual(key: &str, value: &str, usual: &[(&str, &str)]) -> bool {
    let mut listed = usual.iter().filter(|(own, _)| *own == key).peekable();
    if listed.peek().is_none() {
        return matches!(value, "" | "0");
    }
    listed.any(|(_, usual)| *usual == value || *usual == ANY)
}
