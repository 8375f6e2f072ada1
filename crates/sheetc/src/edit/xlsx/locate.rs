//! Finds the elements of some cells in a sheet's XML, and the formulas that give them their values.

use std::ops::Range;

use quick_xml::events::{BytesStart, Event};

use super::area::CellArea;
use crate::diagnostic::Address;
use crate::sheet::raw::{CellCursor, attribute};

pub(super) const BYTE_ORDER_MARK: &[u8] = b"\xEF\xBB\xBF";

#[derive(Default)]
pub(super) struct LocatedCells<'x> {
    /// In the order of the XML.
    pub(super) cells: Vec<LocatedCell<'x>>,
    /// What the formulas cover that may give any of those cells its value.
    pub(super) formulas: Vec<CellArea>,
}

pub(super) struct LocatedCell<'x> {
    pub(super) address: Address,
    /// Its opening tag.
    pub(super) tag: BytesStart<'x>,
    /// The bytes of its whole element.
    pub(super) range: Range<usize>,
}

/// Finds the wanted cells that have content. There is no answer if the XML is not well formed.
pub(super) fn locate_cells<'x>(
    xml: &'x [u8],
    is_wanted: &dyn Fn(Address) -> bool,
) -> Option<LocatedCells<'x>> {
    // The parser does not count a byte order mark in its positions.
    let body = xml.strip_prefix(BYTE_ORDER_MARK).unwrap_or(xml);
    let mark_len = xml.len() - body.len();
    let mut reader = quick_xml::Reader::from_reader(body);
    let mut walk = SheetWalk::new(is_wanted);
    loop {
        let start = mark_len + reader.buffer_position() as usize;
        let event = reader.read_event().ok()?;
        let end = mark_len + reader.buffer_position() as usize;
        match event {
            Event::Start(tag) => walk.open(tag, start),
            Event::Empty(tag) => walk.pass_empty(&tag),
            Event::End(tag) if tag.local_name().as_ref() == "sheetData" => break,
            Event::End(tag) => walk.close(tag.local_name().as_ref(), end),
            Event::Eof => break,
            _ => {}
        }
    }
    Some(walk.found)
}

struct SheetWalk<'x, 'w> {
    is_wanted: &'w dyn Fn(Address) -> bool,
    cursor: CellCursor,
    /// A wanted cell whose end has not come yet.
    open_cell: Option<LocatedCell<'x>>,
    found: LocatedCells<'x>,
}

impl<'x, 'w> SheetWalk<'x, 'w> {
    fn new(is_wanted: &'w dyn Fn(Address) -> bool) -> Self {
        Self {
            is_wanted,
            cursor: CellCursor::default(),
            open_cell: None,
            found: LocatedCells::default(),
        }
    }

    fn open(&mut self, tag: BytesStart<'x>, start: usize) {
        match tag.local_name().as_ref() {
            "row" => self.cursor.enter_row(&tag),
            "c" => {
                let address = self.enter_cell(&tag);
                if (self.is_wanted)(address) {
                    self.open_cell = Some(LocatedCell {
                        address,
                        tag,
                        range: start..start,
                    });
                }
            }
            "f" => self.note_formula(&tag),
            _ => {}
        }
    }

    fn pass_empty(&mut self, tag: &BytesStart<'_>) {
        match tag.local_name().as_ref() {
            "row" => {
                self.cursor.enter_row(tag);
                self.cursor.leave_row();
            }
            "c" => {
                self.enter_cell(tag);
            }
            "f" => self.note_formula(tag),
            _ => {}
        }
    }

    fn close(&mut self, name: &str, end: usize) {
        if name == "row" {
            self.cursor.leave_row();
        } else if name == "c"
            && let Some(mut cell) = self.open_cell.take()
        {
            cell.range.end = end;
            self.found.cells.push(cell);
        }
    }

    fn enter_cell(&mut self, tag: &BytesStart<'_>) -> Address {
        self.open_cell = None;
        self.cursor.enter_cell(tag).address
    }

    fn note_formula(&mut self, tag: &BytesStart<'_>) {
        // An array formula is written in its first cell only; a shared one in each.
        let is_shared = attribute(tag, "t").as_deref() == Some("shared");
        if !is_shared && let Some(area) = CellArea::of(tag) {
            self.found.formulas.push(area);
        }
        if let Some(cell) = &self.open_cell {
            self.found.formulas.push(CellArea::single(cell.address));
        }
    }
}
