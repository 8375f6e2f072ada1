//! The cells of one record.

use super::span::RowSpan;
use crate::diagnostic::Col;
use crate::sheet::{Cell, Grid, Row};

/// The rows of a record, or of one element of its lists, ready to be read.
#[derive(Clone, Copy)]
pub(crate) struct RecordCells<'a> {
    pub(crate) rows: RowSpan,
    first_row: Row<'a>,
}

impl<'a> RecordCells<'a> {
    #[inline]
    pub(super) fn new(grid: &'a Grid, rows: RowSpan) -> Self {
        Self {
            rows,
            first_row: grid.row(rows.first),
        }
    }

    /// The cell of a column that has one value for the whole record. It is in the first row.
    #[inline]
    pub(crate) fn get(&self, col: Col) -> Cell<'a> {
        self.first_row.get(col)
    }
}
