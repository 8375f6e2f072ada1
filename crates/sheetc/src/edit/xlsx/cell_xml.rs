//! Writes the element of a cell.

use quick_xml::events::BytesStart;

use crate::edit::cell_edit::NewContent;

/// A cell with its old attributes and its new value. Text is inline, so shared strings stay as they are.
pub(super) fn cell_xml(old_tag: &BytesStart<'_>, content: &NewContent) -> String {
    let name = old_tag.name();
    let name: &str = name.as_ref();
    let prefix = name.strip_suffix('c').unwrap_or_default();
    let attributes = attributes_but_type(old_tag);
    match content.number {
        Some(number) => format!("<{name}{attributes}><{prefix}v>{number}</{prefix}v></{name}>"),
        None => {
            let text = escaped(&content.text);
            let text = format!("<{prefix}t xml:space=\"preserve\">{text}</{prefix}t>");
            format!("<{name}{attributes} t=\"inlineStr\"><{prefix}is>{text}</{prefix}is></{name}>")
        }
    }
}

/// Each with a space before it.
fn attributes_but_type(tag: &BytesStart<'_>) -> String {
    let mut written = String::new();
    for attribute in tag.attributes().with_checks(false).flatten() {
        let key: &str = attribute.key.as_ref();
        if key != "t" {
            // The value is still escaped, but may have stood between single quotes.
            let value = attribute.value.replace('"', "&quot;");
            written += &format!(" {key}=\"{value}\"");
        }
    }
    written
}

/// Text as a workbook stores it, where `_x000D_` stands for a character that XML cannot keep.
pub(in crate::edit) fn escaped(text: &str) -> String {
    let mut escaped = String::new();
    for (at, c) in text.char_indices() {
        let looks_escaped = matches!(text.as_bytes()[at..], [b'_', b'x', _, _, _, _, b'_', ..]);
        let is_unfit = matches!(c, '\0'..='\x08' | '\x0B'..='\x1F' | '\u{FFFE}' | '\u{FFFF}');
        match c {
            '&' => escaped += "&amp;",
            '<' => escaped += "&lt;",
            '>' => escaped += "&gt;",
            _ if looks_escaped || is_unfit => escaped += &format!("_x{:04X}_", u32::from(c)),
            _ => escaped.push(c),
        }
    }
    escaped
}
