//! Rows in the order of a pack.

use std::ops::Range;

use super::values::RowId;

/// If a list's runs are shorter than this on average, its rows are listed one by one.
const SHORTEST_MEAN_RUN: usize = 16;

/// Rows that follow each other both in a list and among the slots of one table.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Run {
    /// In the list.
    start: u32,
    first: RowId,
}

/// A list is kept as runs where it can be, so that adding a row to a long table costs a few bytes.
#[derive(PartialEq)]
pub(crate) enum RowList {
    Runs { runs: Vec<Run>, len: u32 },
    Rows(Vec<RowId>),
}

impl RowList {
    pub(super) const EMPTY: Self = Self::Runs {
        runs: Vec::new(),
        len: 0,
    };

    pub(super) fn new(rows: impl Iterator<Item = RowId> + Clone) -> Self {
        let mut runs = Vec::new();
        let mut len = 0;
        let mut next = RowId::NONE;
        for row in rows.clone() {
            if row != next {
                runs.push(Run {
                    start: len,
                    first: row,
                });
            }
            next = RowId::new(row.table, row.slot + 1);
            len += 1;
        }
        if runs.len() * SHORTEST_MEAN_RUN > len as usize {
            let mut list = Vec::with_capacity(len as usize);
            list.extend(rows);
            return Self::Rows(list);
        }
        runs.shrink_to_fit();
        Self::Runs { runs, len }
    }

    #[inline]
    pub(super) fn len(&self) -> u32 {
        match self {
            Self::Runs { len, .. } => *len,
            Self::Rows(rows) => rows.len() as u32,
        }
    }

    /// The row at a position that the list has.
    #[inline]
    pub(super) fn get(&self, position: u32) -> RowId {
        match self {
            Self::Runs { runs, .. } => {
                let run = runs[runs[1..].partition_point(|run| run.start <= position)];
                RowId::new(run.first.table, run.first.slot + (position - run.start))
            }
            Self::Rows(rows) => rows[position as usize],
        }
    }

    /// Folds the rows at some positions that the list has, with no search for each one's run.
    #[inline]
    pub(super) fn fold<B>(
        &self,
        positions: Range<u32>,
        start: B,
        mut step: impl FnMut(B, RowId) -> B,
    ) -> B {
        let Self::Runs { runs, len } = self else {
            return positions.map(|it| self.get(it)).fold(start, step);
        };
        let mut folded = start;
        for (at, run) in runs.iter().enumerate() {
            let end = runs.get(at + 1).map_or(*len, |next| next.start);
            for position in run.start.max(positions.start)..end.min(positions.end) {
                let slot = run.first.slot + (position - run.start);
                folded = step(folded, RowId::new(run.first.table, slot));
            }
        }
        folded
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = RowId> {
        (0..self.len()).map(|position| self.get(position))
    }
}
