//! Measures a sheet before calamine reads it, and collects what calamine misses or misreads.

use quick_xml::events::{BytesStart, Event};

use super::events::each_event;
use crate::sheet::grid::Merge;
use crate::sheet::limits;
use crate::sheet::request::Request;
use crate::sheet::result::Read;
use crate::sheet::tab::Tab;
use crate::sheet::workbook::package::{Package, PartIndex};
use crate::sheet::workbook::xml::{attribute, without_excel_escapes};

#[derive(Default)]
pub(super) struct SheetSurvey {
    /// For each cell that has a formula, how many cells come before it.
    pub(super) formulas: Vec<usize>,
    pub(super) merges: Vec<Merge>,
    /// In the order of the sheet's XML.
    misread: Vec<MisreadCell>,
    is_in_rows: bool,
    cell_count: usize,
    value_count: usize,
    cell: SurveyedCell,
}

struct MisreadCell {
    cells_before: usize,
    content: TrueContent,
}

pub(super) enum TrueContent {
    /// calamine takes a shared text's number that is no number for 0.
    Damaged,
    /// calamine skips an inline text that stands in a `<v>`.
    Text(String),
}

#[derive(Default)]
struct SurveyedCell {
    type_name: Option<String>,
    value: String,
    is_in_value: bool,
    has_inline_text: bool,
    has_formula: bool,
}

/// Refuses a sheet that is past a limit.
pub(super) fn survey(
    package: &mut Package<'_>,
    part: PartIndex,
    tab: &Tab,
    request: &Request<'_>,
) -> Read<SheetSurvey> {
    package.scan(part, limits::SHEET, |_| {})?;
    let mut survey = SheetSurvey::default();
    each_event(package, part, request, |event| {
        survey.add(event);
        let filled_cells = survey.value_count.max(survey.formulas.len());
        limits::check_counts(filled_cells, survey.merges.len())
            .map_err(|limit| request.failure_in(tab, limit))
    })?;
    Ok(survey)
}

impl SheetSurvey {
    /// What the cell after so many others holds, if calamine misreads it.
    pub(super) fn true_content(&self, cells_before: usize) -> Option<&TrueContent> {
        let found = self
            .misread
            .binary_search_by_key(&cells_before, |cell| cell.cells_before);
        Some(&self.misread[found.ok()?].content)
    }

    fn add(&mut self, event: Event<'_>) {
        match event {
            Event::Start(element) => self.open(&element),
            Event::End(element) => self.close(element.local_name().as_ref()),
            Event::Text(text) => self.cell.write(&text.xml10_content()),
            Event::CData(text) => self.cell.write(&text.xml10_content()),
            Event::GeneralRef(name) => {
                let entity = format!("&{};", &*name);
                let text = quick_xml::escape::unescape(&entity);
                self.cell.write(&text.unwrap_or_default());
            }
            _ => {}
        }
    }

    fn open(&mut self, element: &BytesStart<'_>) {
        match element.local_name().as_ref() {
            "sheetData" => self.is_in_rows = true,
            "mergeCell" => {
                let range = attribute(element, "ref");
                self.merges.extend(range.as_deref().and_then(Merge::parse));
            }
            _ if !self.is_in_rows => {}
            "c" => self.cell.type_name = attribute(element, "t"),
            "f" => self.cell.has_formula = true,
            "is" => self.cell.has_inline_text = true,
            "v" => {
                self.cell.is_in_value = true;
                self.value_count += 1;
            }
            _ => {}
        }
    }

    fn close(&mut self, name: &str) {
        match name {
            "sheetData" => self.is_in_rows = false,
            "v" => self.cell.is_in_value = false,
            "c" if self.is_in_rows => {
                if self.cell.has_formula {
                    self.formulas.push(self.cell_count);
                }
                if let Some(content) = std::mem::take(&mut self.cell).true_content() {
                    self.misread.push(MisreadCell {
                        cells_before: self.cell_count,
                        content,
                    });
                }
                self.cell_count += 1;
            }
            _ => {}
        }
    }
}

impl SurveyedCell {
    fn write(&mut self, text: &str) {
        if self.is_in_value && self.value.len() <= limits::CELL_BYTES {
            self.value.push_str(text);
        }
    }

    /// What the cell holds, if calamine would read something else.
    fn true_content(self) -> Option<TrueContent> {
        if self.has_inline_text || self.value.is_empty() {
            return None;
        }
        match self.type_name.as_deref()? {
            "s" if self.value.trim_ascii().parse::<usize>().is_err() => Some(TrueContent::Damaged),
            "inlineStr" => Some(TrueContent::Text(without_excel_escapes(&self.value).into())),
            _ => None,
        }
    }
}
