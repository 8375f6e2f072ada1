//! Where a cell is in the saved file: its address and, in a text file, its line.

use super::row::Row;
use super::storage::Grid;
use crate::diagnostic::{Address, Col, Location};
use crate::sheet::lines::line_breaks;

impl Row<'_> {
    pub(crate) fn locate(self, col: Col) -> Location {
        if let Some(upright) = &self.grid.upright {
            let saved = Address {
                row: col.0.into(),
                col: Col(self.number() as u16),
            };
            return upright.locate(saved);
        }
        Location {
            cell: Some(self.address(col)),
            line: self.line_of(col),
            ..self.grid.whole()
        }
    }

    /// Each line break in a quoted field moves the fields after it a line down.
    fn line_of(self, col: Col) -> Option<u32> {
        let first_line = self.head().line;
        if first_line == 0 {
            return None;
        }
        let breaks_before: u32 = self
            .cells()
            .take_while(|(earlier, _)| *earlier < col)
            .map(|(_, cell)| line_breaks(cell.shown().as_bytes()))
            .sum();
        Some(first_line + breaks_before)
    }
}

impl Grid {
    fn locate(&self, address: Address) -> Location {
        match self.numbered(address.row) {
            Some(row) => row.locate(address.col),
            None => Location {
                cell: Some(address),
                ..self.whole()
            },
        }
    }
}
