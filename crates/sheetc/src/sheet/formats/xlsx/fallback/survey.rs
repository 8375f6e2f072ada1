//! Measures a sheet before calamine reads it, and collects what calamine misses or misreads.

use std::io::BufReader;

use quick_xml::events::{BytesStart, Event};

use crate::sheet::grid::Merge;
use crate::sheet::limits;
use crate::sheet::request::Request;
use crate::sheet::result::Read;
use crate::sheet::tab::Tab;
use crate::sheet::workbook::package::{Package, PartIndex};
use crate::sheet::workbook::xml::{attribute, without_excel_escapes};

#[derive(Default)]
pub(super) struct SheetSurvey {
    pub(super) has_formulas: bool,
    pub(super) merges: Vec<Merge>,
    /// In the order of the sheet's XML.
    pub(super) misread: Vec<MisreadCell>,
    is_in_rows: bool,
    cell_count: usize,
    value_count: usize,
    cell: SurveyedCell,
}

pub(super) struct MisreadCell {
    pub(super) cells_before: usize,
    pub(super) content: TrueContent,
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
}

/// Refuses a sheet that is past a limit.
pub(super) fn survey(
    package: &mut Package<'_>,
    part: PartIndex,
    tab: &Tab,
    request: &Request<'_>,
) -> Read<SheetSurvey> {
    // The part is measured first, because a parser holds each tag and text whole.
    package.scan(part, limits::SHEET, |_| {})?;
    let content = package.archive.by_index(part.0);
    let content = content.map_err(|error| request.damaged(error))?;
    let mut xml = quick_xml::Reader::from_reader(BufReader::new(content));
    xml.config_mut().expand_empty_elements = true;
    xml.config_mut().check_end_names = false;
    let mut survey = SheetSurvey::default();
    let mut buffer = Vec::new();
    loop {
        let event = xml.read_event_into(&mut buffer);
        match event.map_err(|error| request.damaged(error))? {
            Event::Eof => return Ok(survey),
            event => survey.add(event),
        }
        limits::check_counts(survey.value_count, survey.merges.len())
            .map_err(|limit| request.failure_in(tab, limit))?;
        buffer.clear();
    }
}

impl SheetSurvey {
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
            "f" => self.has_formulas = true,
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
