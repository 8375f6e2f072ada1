//! The rows above a table's data: its titles, headers, types and descriptions.

use crate::sheet::Row;

pub(super) struct Preamble<'a> {
    rows: &'a [Row<'a>],
    /// The position in `rows` of the highest row of headers.
    headers: usize,
    /// The positions of any further ones, top to bottom.
    lower_headers: Vec<usize>,
    /// The position of the row of types, if that is known from other sheets.
    types: Option<usize>,
}

impl<'a> Preamble<'a> {
    pub(super) fn new(rows: &'a [Row<'a>], headers: usize) -> Self {
        Self::with_bands(rows, headers, Vec::new())
    }

    pub(super) fn with_bands(
        rows: &'a [Row<'a>],
        headers: usize,
        lower_headers: Vec<usize>,
    ) -> Self {
        Self {
            rows,
            headers,
            lower_headers,
            types: None,
        }
    }

    pub(super) fn with_types(self, types: Option<usize>) -> Self {
        Self { types, ..self }
    }

    /// The same preamble among all of `top`, if it was found below the first `skipped` rows.
    pub(super) fn lowered(self, top: &'a [Row<'a>], skipped: usize) -> Self {
        Self {
            rows: &top[..skipped + self.rows.len()],
            headers: skipped + self.headers,
            lower_headers: self.lower_headers.iter().map(|at| skipped + at).collect(),
            types: self.types.map(|at| skipped + at),
        }
    }

    /// The same preamble with further rows at its end.
    pub(super) fn reaching(&self, rows: &'a [Row<'a>]) -> Self {
        Self {
            rows,
            lower_headers: self.lower_headers.clone(),
            ..*self
        }
    }

    pub(super) fn known_types(&self) -> Option<Row<'a>> {
        self.types.map(|at| self.rows[at])
    }

    pub(super) fn rows(&self) -> &'a [Row<'a>] {
        self.rows
    }

    /// The highest row of headers.
    pub(super) fn headers(&self) -> Row<'a> {
        self.rows[self.headers]
    }

    pub(super) fn lower_headers(&self) -> Vec<Row<'a>> {
        self.lower_headers.iter().map(|at| self.rows[*at]).collect()
    }

    pub(super) fn below_headers(&self) -> &'a [Row<'a>] {
        let lowest = self.lower_headers.last().unwrap_or(&self.headers);
        &self.rows[lowest + 1..]
    }

    /// All its rows but the headers.
    pub(super) fn other_rows(&self) -> impl DoubleEndedIterator<Item = Row<'a>> {
        let is_other = |at: &usize| *at != self.headers && !self.lower_headers.contains(at);
        (0..self.rows.len())
            .filter(is_other)
            .map(|at| self.rows[at])
    }

    /// The number of the first row after it.
    pub(super) fn end(&self) -> u32 {
        self.rows.last().map_or(0, |last| last.number() + 1)
    }
}
