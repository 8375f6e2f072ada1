//! Settles what the cells under a merge hold. A workbook may keep old values there, out of sight.

use std::cmp::Reverse;

use super::builder::GridBuilder;
use super::merge::Merge;
use super::row::Row;
use super::storage::Grid;
use crate::diagnostic::Col;
use crate::sheet::cell::Cell;
use crate::sheet::result::Read;

/// What the cells under a merge are to hold, apart from its first.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum CoveredCells {
    Empty,
    RepeatValue,
}

impl Grid {
    /// A copy without the values that merges hide.
    pub(crate) fn unmerged(&self, covered: CoveredCells) -> Read<Self> {
        let mut builder = GridBuilder::like(self);
        let mut sweep = self.merge_sweep();
        for row in self.rows() {
            let merges = sweep.advance_to(row.number());
            let mut cells = visible_cells(row, merges);
            // A row that holds nothing of its own stays blank, however far a merge reaches.
            if covered == CoveredCells::RepeatValue && !cells.is_empty() {
                self.fill_merges(&mut cells, merges);
            }
            for (col, cell) in cells {
                builder.push(row.number(), col.0.into(), cell)?;
            }
        }
        builder.add_merges(self.merges.iter().cloned());
        Ok(builder.finish())
    }

    pub(crate) fn merge_sweep(&self) -> MergeSweep<'_> {
        MergeSweep::new(&self.merges)
    }

    /// Adds each merge's value to a row's cells, in every column of the merge that has none.
    fn fill_merges<'a>(&'a self, cells: &mut Vec<(Col, Cell<'a>)>, merges: &[&Merge]) {
        for merge in merges {
            let value = self.cell_at(merge.anchor());
            cells.extend(merge.cols.clone().map(|col| (Col(col), value)));
        }
        cells.sort_by_key(|(col, _)| *col);
        cells.dedup_by_key(|(col, _)| *col);
    }
}

/// The cells of a row that none of the merges across it hides.
fn visible_cells<'a>(row: Row<'a>, merges: &[&Merge]) -> Vec<(Col, Cell<'a>)> {
    row.cells()
        .filter(|(col, _)| !merges.iter().any(|merge| merge.hides(row.address(*col))))
        .collect()
}

/// Goes down a sheet and keeps the merges that cross the current row, so that no row looks at all.
pub(crate) struct MergeSweep<'a> {
    /// The merges that start further down. The nearest is the last.
    below: Vec<&'a Merge>,
    crossing: Vec<&'a Merge>,
}

impl<'a> MergeSweep<'a> {
    fn new(merges: &'a [Merge]) -> Self {
        let mut below: Vec<&Merge> = merges.iter().collect();
        below.sort_by_key(|merge| Reverse(*merge.rows.start()));
        Self {
            below,
            crossing: Vec::new(),
        }
    }

    /// The merges that cross a row, which must be below the last that was asked for.
    pub(crate) fn advance_to(&mut self, row: u32) -> &[&'a Merge] {
        while let Some(merge) = self.below.pop_if(|merge| *merge.rows.start() <= row) {
            self.crossing.push(merge);
        }
        self.crossing.retain(|merge| *merge.rows.end() >= row);
        &self.crossing
    }
}
