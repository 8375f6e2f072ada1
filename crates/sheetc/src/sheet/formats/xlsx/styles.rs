//! The number format of each cell style of an xlsx workbook.

use std::collections::HashMap;

use quick_xml::events::{BytesStart, Event};

use crate::sheet::workbook::number_format::NumberFormat;
use crate::sheet::workbook::xml::{attribute, is_well_formed};

/// The formats in the order of the styles, unless the part is not well formed.
pub(super) fn style_formats(xml: &[u8]) -> Option<Vec<NumberFormat>> {
    if !is_well_formed(xml) {
        return None;
    }
    let mut defined = HashMap::new();
    for format in children(xml, "numFmts", "numFmt") {
        if let Some(id) = format_id(&format)
            && let Some(code) = attribute(&format, "formatCode")
        {
            defined.insert(id, NumberFormat::with_id(id, &code));
        }
    }
    let mut formats = Vec::new();
    for style in children(xml, "cellXfs", "xf") {
        formats.push(match format_id(&style) {
            Some(id) => *defined.get(&id).unwrap_or(&NumberFormat::builtin(id)),
            None => NumberFormat::GENERAL,
        });
    }
    Some(formats)
}

fn format_id(element: &BytesStart<'_>) -> Option<u32> {
    attribute(element, "numFmtId")?.parse().ok()
}

/// The elements with a name inside one list. Named styles and conditional formats have elements of
/// the same names in other lists.
fn children<'x>(xml: &'x [u8], list: &str, name: &str) -> Vec<BytesStart<'x>> {
    let mut reader = quick_xml::Reader::from_reader(xml);
    let mut is_in_list = false;
    let mut found = Vec::new();
    loop {
        match reader.read_event() {
            Ok(Event::Start(element)) if element.local_name().as_ref() == list => is_in_list = true,
            Ok(Event::End(element)) if element.local_name().as_ref() == list => return found,
            Ok(Event::Start(element) | Event::Empty(element))
                if is_in_list && element.local_name().as_ref() == name =>
            {
                found.push(element);
            }
            Ok(Event::Eof) | Err(_) => return found,
            Ok(_) => {}
        }
    }
}
