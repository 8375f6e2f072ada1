//! Swaps a grid's rows and columns, for a table whose records run across the sheet.

use std::sync::Arc;

use super::builder::GridBuilder;
use super::merge::Merge;
use super::storage::Grid;
use crate::sheet::result::Read;

impl Grid {
    /// A copy with rows and columns swapped, whose locations are still those of the saved sheet.
    pub(crate) fn transposed(self: &Arc<Self>) -> Read<Self> {
        let mut builder = GridBuilder::like(self);
        for row in self.rows() {
            for (col, cell) in row.cells() {
                builder.push(col.0.into(), row.number(), cell)?;
            }
        }
        builder.add_merges(self.merges.iter().filter_map(Merge::transposed));
        let mut transposed = builder.finish();
        transposed.upright = Some(self.clone());
        Ok(transposed)
    }

    /// The grid as it was saved.
    pub(crate) fn upright(&self) -> &Self {
        self.upright.as_deref().unwrap_or(self)
    }

    pub(crate) fn is_transposed(&self) -> bool {
        self.upright.is_some()
    }
}
