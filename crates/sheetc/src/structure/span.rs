//! Runs of neighbouring rows and columns.

use crate::diagnostic::Col;
use crate::sheet::RowAt;

/// The rows from `first` to `last`, both included.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct RowSpan {
    pub(crate) first: RowAt,
    pub(crate) last: RowAt,
}

impl RowSpan {
    pub(crate) fn one(row: RowAt) -> Self {
        Self {
            first: row,
            last: row,
        }
    }

    pub(crate) fn contains(self, row: RowAt) -> bool {
        self.first <= row && row <= self.last
    }

    /// Where one of its rows lies in it.
    pub(crate) fn row_of(self, row: RowAt) -> RowInRecord {
        RowInRecord(row.places_below(self.first))
    }

    pub(crate) fn row_at(self, row: RowInRecord) -> RowAt {
        self.first.down(row.0)
    }

    pub(super) fn iter(self) -> impl Iterator<Item = RowAt> + Clone {
        (0..=self.last.places_below(self.first)).map(move |places| self.first.down(places))
    }
}

/// How far below its record's first row a row lies.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct RowInRecord(u32);

impl RowInRecord {
    pub(crate) const FIRST: Self = Self(0);
}

/// The columns from `first` to `last`, both included.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct ColSpan {
    pub(crate) first: Col,
    pub(crate) last: Col,
}

impl ColSpan {
    pub(crate) fn contains(self, col: Col) -> bool {
        self.first <= col && col <= self.last
    }
}
