//! The cells of one record.

use super::span::RowSpan;
use crate::diagnostic::Col;
use crate::sheet::{Cell, Grid, Row};

/// The rows of a record, or of one element of its lists, ready to be read.
#[derive(Clone, Copy)]
pub(crate) struct RecordCells<'a> {
    pub(crate) rows: RowSpan,
    first_row: Row<'a>,
    /// Cells that stand in for some of the first row's.
    replaced: &'a [(Col, Cell<'a>)],
}

impl<'a> RecordCells<'a> {
    #[inline]
    pub(super) fn new(grid: &'a Grid, rows: RowSpan) -> Self {
        Self {
            rows,
            first_row: grid.row(rows.first),
            replaced: &[],
        }
    }

    pub(crate) fn replacing(self, replaced: &'a [(Col, Cell<'a>)]) -> Self {
        Self { replaced, ..self }
    }

    /// The cell of a column that has one value for the whole record. It is in the first row.
    #[inline]
    pub(crate) fn get(&self, col: Col) -> Cell<'a> {
        if self.replaced.is_empty() {
            return self.first_row.get(col);
        }
        self.get_replaced(col)
    }

    #[cold]
    fn get_replaced(&self, col: Col) -> Cell<'a> {
        let found = self.replaced.iter().find(|(replaced, _)| *replaced == col);
        found.map_or_else(|| self.first_row.get(col), |(_, cell)| *cell)
    }
}
