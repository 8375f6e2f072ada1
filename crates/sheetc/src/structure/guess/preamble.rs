//! The rows above a table's data: its titles, headers, types and descriptions.

use crate::sheet::Row;

pub(super) struct Preamble<'a> {
    rows: &'a [Row<'a>],
    /// The position of the headers in `rows`.
    headers: usize,
}

impl<'a> Preamble<'a> {
    pub(super) fn new(rows: &'a [Row<'a>], headers: usize) -> Self {
        Self { rows, headers }
    }

    pub(super) fn rows(&self) -> &'a [Row<'a>] {
        self.rows
    }

    pub(super) fn headers(&self) -> Row<'a> {
        self.rows[self.headers]
    }

    pub(super) fn below_headers(&self) -> &'a [Row<'a>] {
        &self.rows[self.headers + 1..]
    }

    /// All its rows but the headers.
    pub(super) fn other_rows(&self) -> impl DoubleEndedIterator<Item = Row<'a>> {
        self.rows[..self.headers]
            .iter()
            .chain(self.below_headers())
            .copied()
    }

    /// The number of the first row after it.
    pub(super) fn end(&self) -> u32 {
        self.rows.last().map_or(0, |last| last.number() + 1)
    }
}
