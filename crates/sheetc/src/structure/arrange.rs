//! Turns a sheet so that its headers run across and each cell holds what its author sees.

use std::sync::Arc;

use crate::sheet::{CoveredCells, Grid, Read};

#[derive(Clone, Copy, Default)]
pub(crate) struct Arrangement {
    /// Whether the headers run down a column.
    pub(crate) transposed: bool,
    /// Whether a merged cell's value goes to every cell that it covers.
    pub(crate) fill_merged: bool,
}

pub(crate) fn arrange(sheet: &Arc<Grid>, arrangement: Arrangement) -> Read<Arc<Grid>> {
    let mut grid = sheet.clone();
    if !grid.merges.is_empty() {
        let covered = if arrangement.fill_merged {
            CoveredCells::RepeatValue
        } else {
            CoveredCells::Empty
        };
        grid = Arc::new(grid.unmerged(covered)?);
    }
    if arrangement.transposed {
        grid = Arc::new(grid.transposed()?);
    }
    Ok(grid)
}
