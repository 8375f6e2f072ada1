//! Tells a cell that was typed in its row from one that a merge above it has filled.

use std::collections::HashMap;
use std::ops::RangeInclusive;

use crate::diagnostic::Col;
use crate::sheet::{Grid, Row};

/// For each column, the numbers of the rows that merges cover below their first, top to bottom.
#[derive(Default)]
pub(super) struct MergedDown(HashMap<Col, Vec<RangeInclusive<u32>>>);

impl MergedDown {
    /// The merges in some columns, which are sorted.
    pub(super) fn of(grid: &Grid, cols: &[Col]) -> Self {
        let mut covered: HashMap<Col, Vec<RangeInclusive<u32>>> = HashMap::new();
        for merge in &grid.merges {
            if merge.rows.start() >= merge.rows.end() {
                continue;
            }
            let rest = &cols[cols.partition_point(|col| col.0 < *merge.cols.start())..];
            for col in rest.iter().take_while(|col| merge.cols.contains(&col.0)) {
                let below_first = merge.rows.start() + 1..=*merge.rows.end();
                covered.entry(*col).or_default().push(below_first);
            }
        }
        for rows in covered.values_mut() {
            rows.sort_unstable_by_key(|rows| *rows.start());
        }
        Self(covered)
    }

    /// Whether something was typed in a row, in any of these columns.
    pub(super) fn has_own_value(&self, row: Row<'_>, cols: &[Col]) -> bool {
        let is_own = |col: &Col| !row.get(*col).is_blank() && !self.covers(row, *col);
        cols.iter().any(is_own)
    }

    fn covers(&self, row: Row<'_>, col: Col) -> bool {
        let Some(merges) = self.0.get(&col) else {
            return false;
        };
        let started = merges.partition_point(|rows| *rows.start() <= row.number());
        let nearest = merges[..started].last();
        nearest.is_some_and(|rows| rows.contains(&row.number()))
    }
}
