//! Plain columns of cells. They are all that the steps after `layout` know of where values lie.

use std::sync::Arc;

use crate::diagnostic::Col;
use crate::infer::words::HeaderStem;
use crate::sheet::{Cell, Grid, Row, RowAt};

/// The cells that share a type: some sheet columns, in some rows.
pub(in crate::infer) struct PlainColumn {
    /// With `{}` for the number, if it stands for numbered headers.
    pub(in crate::infer) header: String,
    pub(in crate::infer) stem: HeaderStem,
    /// In the order in which they are read. There is at least one.
    pub(in crate::infer) cols: Vec<Col>,
    pub(in crate::infer) rows: CellRows,
    pub(in crate::infer) role: ColumnRole,
}

/// What a column's values are to their record.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::infer) enum ColumnRole {
    /// A column of the table itself, which alone can be a key.
    OfRecord,
    /// A part of a struct or a list, under a header of its own.
    Nested,
    /// A cell that is known only by its place among others, and so holds one value and no list.
    Positional,
    /// Values that were cut out of cells. They lie in no sheet, so no finding can point at them.
    Piece,
}

impl ColumnRole {
    pub(in crate::infer) fn may_hold_lists(self) -> bool {
        matches!(self, Self::OfRecord | Self::Nested)
    }

    pub(in crate::infer) fn lies_in_sheet(self) -> bool {
        self != Self::Piece
    }
}

/// Some rows, of one sheet or of several that have the same headers. A clone shares them.
#[derive(Clone)]
pub(in crate::infer) struct CellRows(Arc<[RowsOfGrid]>);

struct RowsOfGrid {
    grid: Arc<Grid>,
    rows: Vec<RowAt>,
}

impl CellRows {
    pub(in crate::infer) fn new(sheets: impl IntoIterator<Item = (Arc<Grid>, Vec<RowAt>)>) -> Self {
        let sheets = sheets.into_iter();
        Self(
            sheets
                .map(|(grid, rows)| RowsOfGrid { grid, rows })
                .collect(),
        )
    }

    pub(in crate::infer) fn len(&self) -> usize {
        self.0.iter().map(|sheet| sheet.rows.len()).sum()
    }

    #[inline]
    pub(in crate::infer) fn iter(&self) -> impl Iterator<Item = Row<'_>> + Clone {
        self.0
            .iter()
            .flat_map(|sheet| sheet.rows.iter().map(|at| sheet.grid.row(*at)))
    }

    /// The cells of some columns, a row at a time.
    pub(in crate::infer) fn cells<'a>(&'a self, cols: &'a [Col]) -> impl Iterator<Item = Cell<'a>> {
        self.iter()
            .flat_map(move |row| cols.iter().map(move |col| row.get(*col)))
    }

    /// Those of the rows that pass a test.
    pub(in crate::infer) fn only(&self, test: impl Fn(Row<'_>) -> bool) -> Self {
        Self::new(self.0.iter().map(|sheet| {
            let rows = sheet.rows.iter().copied();
            let passing = rows.filter(|at| test(sheet.grid.row(*at)));
            (sheet.grid.clone(), passing.collect())
        }))
    }

    /// Those of the rows that have something in any of these columns.
    pub(in crate::infer) fn filling(&self, cols: &[Col]) -> Self {
        self.only(|row| fills_any(row, cols))
    }

    /// The rows of each sheet apart.
    pub(in crate::infer) fn by_sheet(
        &self,
    ) -> impl Iterator<Item = impl Iterator<Item = Row<'_>> + Clone> {
        self.0
            .iter()
            .map(|sheet| sheet.rows.iter().map(|at| sheet.grid.row(*at)))
    }

    /// Whether one is a clone of the other.
    pub(in crate::infer) fn is_shared_with(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl std::fmt::Debug for CellRows {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_list()
            .entries(self.iter().map(Row::number))
            .finish()
    }
}

pub(in crate::infer) fn fills_any(row: Row<'_>, cols: &[Col]) -> bool {
    cols.iter().any(|col| !row.get(*col).is_blank())
}
