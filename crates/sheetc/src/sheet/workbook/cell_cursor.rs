//! Follows the rows and cells of a worksheet's XML, to tell the address of each cell.

use quick_xml::events::BytesStart;

use super::xml::attribute;
use crate::diagnostic::{Address, Col};

/// A row or a cell that does not state its address follows the one before it.
pub(crate) struct CellCursor {
    next: Address,
    is_row_damaged: bool,
}

pub(crate) struct EnteredCell {
    pub(crate) address: Address,
    /// The XML states something such as `B0`, so the address is only the likely one.
    pub(crate) is_misplaced: bool,
}

impl Default for CellCursor {
    fn default() -> Self {
        Self {
            next: Address {
                row: 0,
                col: Col(0),
            },
            is_row_damaged: false,
        }
    }
}

impl CellCursor {
    pub(crate) fn enter_row(&mut self, tag: &BytesStart<'_>) {
        self.next.col = Col(0);
        let Some(written) = attribute(tag, "r") else {
            return;
        };
        let from_one = written.parse::<u32>().ok();
        match from_one.and_then(|number| number.checked_sub(1)) {
            Some(row) => self.next.row = row,
            None => self.is_row_damaged = true,
        }
    }

    pub(crate) fn leave_row(&mut self) {
        self.next.row = self.next.row.saturating_add(1);
        self.is_row_damaged = false;
    }

    pub(crate) fn enter_cell(&mut self, tag: &BytesStart<'_>) -> EnteredCell {
        let cell = match attribute(tag, "r") {
            Some(written) => self.cell_named(&written.to_ascii_uppercase()),
            None => EnteredCell {
                address: self.next,
                is_misplaced: self.is_row_damaged,
            },
        };
        self.next.col = Col(cell.address.col.0.saturating_add(1));
        cell
    }

    fn cell_named(&self, written: &str) -> EnteredCell {
        if let Some(address) = Address::parse(written) {
            return EnteredCell {
                address,
                is_misplaced: false,
            };
        }
        let letters: String = written
            .chars()
            .take_while(char::is_ascii_alphabetic)
            .collect();
        let top_of_column = Address::parse(&format!("{letters}1"));
        let col = top_of_column.map_or(self.next.col, |top| top.col);
        EnteredCell {
            address: Address { col, ..self.next },
            is_misplaced: true,
        }
    }
}
