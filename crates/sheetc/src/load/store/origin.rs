//! Which cell of its record a value came from.

use crate::diagnostic::Col;
use crate::structure::RowInRecord;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Origin {
    pub(crate) col: Col,
    pub(crate) row: RowInRecord,
}

/// The row of each value in an array. It takes no room while all lie in their records' first rows.
#[derive(Debug, Default)]
pub(super) struct ValueRows(Vec<RowChange>);

/// From a position on, values lie in this row of their records.
#[derive(Clone, Copy, Debug)]
struct RowChange {
    from: u32,
    row: RowInRecord,
}

impl ValueRows {
    #[inline]
    pub(super) fn get(&self, at: u32) -> RowInRecord {
        let begun = self.0.partition_point(|change| change.from <= at);
        let last = self.0[..begun].last();
        last.map_or(RowInRecord::FIRST, |change| change.row)
    }

    /// Gives a row to all values from a position on.
    pub(super) fn set_from(&mut self, from: u32, row: RowInRecord) {
        while self.0.last().is_some_and(|change| change.from >= from) {
            self.0.pop();
        }
        let current = self.0.last().map_or(RowInRecord::FIRST, |last| last.row);
        if current != row {
            self.0.push(RowChange { from, row });
        }
    }
}
