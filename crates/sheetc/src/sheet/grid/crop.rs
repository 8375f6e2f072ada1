//! Cuts a range out of a sheet, for a table that shares it with others.

use std::collections::HashSet;
use std::sync::Arc;

use super::builder::GridBuilder;
use super::merge::Merge;
use super::storage::{Crop, Grid};
use crate::diagnostic::{Address, CellRange};
use crate::sheet::result::Read;

impl Grid {
    /// A copy of a saved sheet with only the cells in a range. They keep their addresses.
    pub(crate) fn cropped(self: &Arc<Self>, range: &CellRange) -> Read<Self> {
        let mut builder = GridBuilder::like(self);
        let moved_into = self.copy_merges(range, &mut builder)?;
        for row in self.rows() {
            if !range.rows.contains(&row.number()) {
                continue;
            }
            for (col, cell) in row.cells() {
                if range.cols.contains(&col) && !moved_into.contains(&row.address(col)) {
                    builder.push(row.number(), col.0.into(), cell)?;
                }
            }
        }
        let mut cropped = builder.finish();
        // The ends of a text file's rows show which of them have shifted.
        for head in &mut cropped.rows {
            head.fields = self
                .numbered(head.number)
                .map_or(0, |row| row.head().fields);
        }
        cropped.crop = Some(Crop {
            range: range.clone(),
            whole_sheet: self.clone(),
        });
        Ok(cropped)
    }

    /// The sheet that it was cut from, or else itself.
    pub(crate) fn uncropped(self: &Arc<Self>) -> Arc<Self> {
        let crop = self.crop.as_ref();
        crop.map_or(self, |crop| &crop.whole_sheet).clone()
    }

    /// The cells of the saved sheet that it is limited to, if it is not all of the sheet.
    pub(crate) fn range(&self) -> Option<&CellRange> {
        self.crop.as_ref().map(|crop| &crop.range)
    }

    /// Whether a cell of the saved sheet is within its range, as every cell is if it has none.
    pub(crate) fn covers(&self, cell: Address) -> bool {
        self.range().is_none_or(|range| range.contains(cell))
    }

    /// Copies the part of each merge that is in the range. A merge that starts outside still shows
    /// its value inside, so the value moves to the first cell there. Returns those cells.
    fn copy_merges(&self, range: &CellRange, builder: &mut GridBuilder) -> Read<HashSet<Address>> {
        let mut moved_into = HashSet::new();
        for merge in &self.merges {
            let Some(inside) = part_inside(merge, range) else {
                continue;
            };
            let first = inside.anchor();
            if first != merge.anchor() {
                builder.push(first.row, first.col.0.into(), self.cell_at(merge.anchor()))?;
                moved_into.insert(first);
            }
            builder.add_merges([inside]);
        }
        Ok(moved_into)
    }
}

fn part_inside(merge: &Merge, range: &CellRange) -> Option<Merge> {
    let top = *merge.rows.start().max(range.rows.start());
    let bottom = *merge.rows.end().min(range.rows.end());
    let left = range.cols.start().0.max(*merge.cols.start());
    let right = range.cols.end().0.min(*merge.cols.end());
    (top <= bottom && left <= right).then_some(Merge {
        rows: top..=bottom,
        cols: left..=right,
    })
}
