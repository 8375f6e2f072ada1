//! Whether any formula of a workbook may read a cell that has changed. In doubt, it may.

use std::collections::HashMap;

use quick_xml::events::{BytesStart, Event};

use super::area::CellArea;
use super::locate::BYTE_ORDER_MARK;
use super::references::references_in;
use crate::diagnostic::Address;
use crate::edit::cell_edit::CellPlace;
use crate::sheet::raw::{Package, WorkbookOutline, attribute, elements};

pub(super) struct ChangedCells {
    /// By the name of the sheet, in lower case.
    by_sheet: HashMap<String, Vec<Address>>,
}

/// The search through the formulas of one sheet.
struct FormulaSearch<'a> {
    changed: &'a ChangedCells,
    /// In lower case.
    sheet: String,
    /// In upper case.
    defined_names: &'a [String],
}

impl ChangedCells {
    pub(super) fn new<'a>(places: impl Iterator<Item = &'a CellPlace>) -> Self {
        let mut by_sheet: HashMap<String, Vec<Address>> = HashMap::new();
        for place in places {
            let sheet = place.sheet.as_deref().unwrap_or_default().to_lowercase();
            by_sheet.entry(sheet).or_default().push(place.address);
        }
        Self { by_sheet }
    }

    pub(super) fn may_have_dependents(
        &self,
        package: &mut Package<'_>,
        outline: &WorkbookOutline,
        main_xml: &[u8],
    ) -> bool {
        let defined_names: Vec<String> = names_of(main_xml, "definedName")
            .map(|name| name.to_uppercase())
            .collect();
        names_of(main_xml, "sheet").any(|sheet| {
            let Some(part) = outline.part_of(&sheet) else {
                return false;
            };
            let search = FormulaSearch {
                changed: self,
                sheet: sheet.to_lowercase(),
                defined_names: &defined_names,
            };
            let xml = package.sheet_part(part).ok();
            xml.and_then(|xml| search.finds_dependent(&xml))
                .unwrap_or(true)
        })
    }

    fn any_in(&self, sheet: &str, area: CellArea) -> bool {
        let mut cells = self.by_sheet.get(sheet).into_iter().flatten();
        cells.any(|cell| area.holds(*cell))
    }
}

fn names_of(xml: &[u8], element: &str) -> impl Iterator<Item = String> {
    elements(xml, element)
        .into_iter()
        .filter_map(|tag| attribute(&tag, "name"))
}

impl FormulaSearch<'_> {
    /// There is no answer if the XML or one of its formulas is not understood.
    fn finds_dependent(&self, xml: &[u8]) -> Option<bool> {
        let xml = xml.strip_prefix(BYTE_ORDER_MARK).unwrap_or(xml);
        let mut reader = quick_xml::Reader::from_reader(xml);
        let mut cell = None;
        loop {
            match reader.read_event().ok()? {
                Event::Start(tag) if tag.local_name().as_ref() == "c" => cell = Some(tag),
                Event::Start(tag) | Event::Empty(tag) if is_data_table(&tag) => return None,
                Event::Start(tag) if tag.local_name().as_ref() == "f" => {
                    let span = reader.read_to_end(tag.name()).ok()?;
                    let escaped = xml.get(span.start as usize..span.end as usize)?;
                    let formula =
                        quick_xml::escape::unescape(str::from_utf8(escaped).ok()?).ok()?;
                    if self.reads_changed_cell(&formula, &tag, cell.as_ref()?)? {
                        return Some(true);
                    }
                }
                Event::End(tag) if tag.local_name().as_ref() == "sheetData" => return Some(false),
                Event::Eof => return Some(false),
                _ => {}
            }
        }
    }

    fn reads_changed_cell(
        &self,
        formula: &str,
        tag: &BytesStart<'_>,
        cell: &BytesStart<'_>,
    ) -> Option<bool> {
        // A shared formula has its text in one cell only.
        let is_shared = attribute(tag, "t").as_deref() == Some("shared");
        for reference in references_in(formula, self.defined_names)? {
            let mut area = reference.area;
            if is_shared && let Some(copies) = CellArea::of(tag) {
                area = area.swept(Address::parse(&attribute(cell, "r")?)?, copies);
            }
            let sheet = reference.sheet.as_deref().unwrap_or(&self.sheet);
            if self.changed.any_in(sheet, area) {
                return Some(true);
            }
        }
        Some(false)
    }
}

/// A what-if table is a formula with no text.
fn is_data_table(tag: &BytesStart<'_>) -> bool {
    tag.local_name().as_ref() == "f" && attribute(tag, "t").as_deref() == Some("dataTable")
}
