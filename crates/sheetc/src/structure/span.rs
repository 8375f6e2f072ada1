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
    pub(super) fn one(row: RowAt) -> Self {
        Self {
            first: row,
            last: row,
        }
    }

    pub(crate) fn contains(self, row: RowAt) -> bool {
        self.first <= row && row <= self.last
    }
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
