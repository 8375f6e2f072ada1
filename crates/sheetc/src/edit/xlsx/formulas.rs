//! Lists the formulas of a sheet: what each reads, what it fills, and where its result is stored.

use std::collections::HashMap;
use std::ops::Range;

use quick_xml::Reader;
use quick_xml::events::{BytesStart, Event};

use super::area::CellArea;
use super::locate::BYTE_ORDER_MARK;
use super::references::{FormulaReference, references_in};
use crate::diagnostic::Address;
use crate::sheet::raw::{CellCursor, attribute};

/// A formula, or all the copies of a shared one.
pub(super) struct Formula {
    /// There is no list if it may read any cell.
    pub(super) reads: Option<Vec<FormulaReference>>,
    pub(super) fills: Vec<CellArea>,
    /// The elements in the sheet's XML that hold its results.
    pub(super) results: Vec<Range<usize>>,
}

/// There is no answer if the XML is not well formed. The names are in upper case.
pub(super) fn formulas_in(xml: &[u8], defined_names: &[String]) -> Option<Vec<Formula>> {
    // The parser does not count a byte order mark in its positions.
    let body = xml.strip_prefix(BYTE_ORDER_MARK).unwrap_or(xml);
    let mut parser = SheetParser {
        reader: Reader::from_reader(body),
        xml,
        mark_len: xml.len() - body.len(),
    };
    let mut cursor = CellCursor::default();
    let mut list = FormulaList::default();
    parser.reader.config_mut().expand_empty_elements = true;
    loop {
        match parser.reader.read_event().ok()? {
            Event::Start(tag) if tag.local_name().as_ref() == "row" => cursor.enter_row(&tag),
            Event::End(tag) if tag.local_name().as_ref() == "row" => cursor.leave_row(),
            Event::Start(tag) if tag.local_name().as_ref() == "c" => {
                let address = cursor.enter_cell(&tag).address;
                let children = parser.cell_children()?;
                if let Some(written) = &children.formula {
                    list.add(address, written, children.results, defined_names);
                }
            }
            Event::End(tag) if tag.local_name().as_ref() == "sheetData" => break,
            Event::Eof => break,
            _ => {}
        }
    }
    Some(list.formulas)
}

struct SheetParser<'x> {
    reader: Reader<&'x [u8]>,
    xml: &'x [u8],
    mark_len: usize,
}

#[derive(Default)]
struct CellChildren<'x> {
    formula: Option<WrittenFormula<'x>>,
    results: Vec<Range<usize>>,
}

struct WrittenFormula<'x> {
    tag: BytesStart<'x>,
    /// Still escaped.
    text: &'x [u8],
}

impl<'x> SheetParser<'x> {
    /// Reads to the end of the cell that has just opened.
    fn cell_children(&mut self) -> Option<CellChildren<'x>> {
        let mut children = CellChildren::default();
        loop {
            let start = self.position();
            let tag = match self.reader.read_event().ok()? {
                Event::Start(tag) => tag,
                Event::End(_) => return Some(children),
                Event::Eof => return None,
                _ => continue,
            };
            let inside = self.reader.read_to_end(tag.name()).ok()?;
            match tag.local_name().as_ref() {
                "v" | "is" => children.results.push(start..self.position()),
                "f" => {
                    let body = &self.xml[self.mark_len..];
                    let text = body.get(inside.start as usize..inside.end as usize)?;
                    children.formula = Some(WrittenFormula { tag, text });
                }
                _ => {}
            }
        }
    }

    fn position(&self) -> usize {
        self.mark_len + self.reader.buffer_position() as usize
    }
}

impl WrittenFormula<'_> {
    fn references(&self, defined_names: &[String]) -> Option<Vec<FormulaReference>> {
        // A what-if table has no text, and a `<` starts markup such as a CDATA section.
        if self.text.is_empty() || self.text.contains(&b'<') {
            return None;
        }
        let text = quick_xml::escape::unescape(str::from_utf8(self.text).ok()?).ok()?;
        references_in(&text, defined_names)
    }
}

#[derive(Default)]
struct FormulaList {
    formulas: Vec<Formula>,
    /// By the number that their copies give.
    shared: HashMap<String, SharedFormula>,
}

struct SharedFormula {
    position_in_list: usize,
    copies: CellArea,
}

impl FormulaList {
    fn add(
        &mut self,
        cell: Address,
        written: &WrittenFormula<'_>,
        results: Vec<Range<usize>>,
        defined_names: &[String],
    ) {
        let is_shared = attribute(&written.tag, "t").as_deref() == Some("shared");
        let number = attribute(&written.tag, "si").unwrap_or_default();
        let own_cell = CellArea::single(cell);
        // A shared formula has its text in its first cell only.
        if is_shared
            && written.text.is_empty()
            && let Some(shared) = self.shared.get(&number)
            && shared.copies.holds(cell)
        {
            let formula = &mut self.formulas[shared.position_in_list];
            formula.fills.push(own_cell);
            formula.results.extend(results);
            return;
        }

        let mut formula = Formula {
            reads: written.references(defined_names),
            fills: vec![own_cell],
            results,
        };
        match CellArea::of(&written.tag) {
            Some(copies) if is_shared => {
                for reference in formula.reads.iter_mut().flatten() {
                    reference.area = reference.area.swept(cell, copies);
                }
                let shared = SharedFormula {
                    position_in_list: self.formulas.len(),
                    copies,
                };
                self.shared.insert(number, shared);
            }
            Some(array) => formula.fills.push(array),
            None => {}
        }
        self.formulas.push(formula);
    }
}
