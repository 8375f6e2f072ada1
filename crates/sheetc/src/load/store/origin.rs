//! Which cell a value came from.

use crate::diagnostic::Col;
use crate::structure::RowInRecord;

/// The position of a record among those of all a table's sheets: the base's, and then the overlays'.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct RecordId(pub(crate) u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Origin {
    pub(crate) col: Col,
    pub(crate) row: RowInRecord,
    /// `None` stands for the record that made the value's row. An overlay's change names its own.
    pub(crate) record: Option<RecordId>,
}

/// Something about each value in an array. It takes no room while all have the default.
#[derive(Clone, Debug, Default)]
pub(super) struct Runs<T>(Vec<Run<T>>);

/// From a position on, values have this.
#[derive(Clone, Copy, Debug)]
struct Run<T> {
    from: u32,
    value: T,
}

impl<T: Copy + Default + PartialEq> Runs<T> {
    #[inline]
    pub(super) fn get(&self, at: u32) -> T {
        let begun = self.0.partition_point(|run| run.from <= at);
        let last = self.0[..begun].last();
        last.map_or_else(T::default, |run| run.value)
    }

    /// Sets it for all values from a position on.
    pub(super) fn set_from(&mut self, from: u32, value: T) {
        while self.0.last().is_some_and(|run| run.from >= from) {
            self.0.pop();
        }
        let current = self.0.last().map_or_else(T::default, |last| last.value);
        if current != value {
            self.0.push(Run { from, value });
        }
    }
}
