//! A block of merged cells.

use std::ops::RangeInclusive;

use crate::diagnostic::{Address, Col};
use crate::sheet::limits;

/// Rows and columns are counted from 0.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Merge {
    pub(crate) rows: RangeInclusive<u32>,
    pub(crate) cols: RangeInclusive<u16>,
}

impl Merge {
    /// A merge that ends at the last column that a sheet may have, if it reaches further.
    pub(in crate::sheet) fn clipped(
        rows: RangeInclusive<u32>,
        cols: RangeInclusive<u32>,
    ) -> Option<Self> {
        let first = u16::try_from(*cols.start()).ok()?;
        let last = (*cols.end()).min(limits::COLUMNS - 1) as u16;
        Some(Self {
            rows,
            cols: first..=last,
        })
    }

    /// The merge of a range such as `A1:B2`.
    pub(in crate::sheet) fn parse(range: &str) -> Option<Self> {
        let (first, last) = range.split_once(':')?;
        let first = Address::parse(first)?;
        let last = Address::parse(last)?;
        Some(Self {
            rows: first.row..=last.row,
            cols: first.col.0..=last.col.0,
        })
    }

    /// Whether a cell lies in it, and is not the one that shows.
    pub(crate) fn hides(&self, cell: Address) -> bool {
        self.rows.contains(&cell.row) && self.cols.contains(&cell.col.0) && cell != self.anchor()
    }

    /// The same cells, in a grid whose rows and columns are swapped.
    pub(super) fn transposed(&self) -> Option<Self> {
        let rows = u32::from(*self.cols.start())..=u32::from(*self.cols.end());
        Self::clipped(rows, self.rows.clone())
    }

    /// The top left cell, which holds the value.
    pub(crate) fn anchor(&self) -> Address {
        Address {
            row: *self.rows.start(),
            col: Col(*self.cols.start()),
        }
    }
}
