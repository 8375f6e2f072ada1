//! A block of cells, such as a formula or an Excel table covers.

use std::ops::RangeInclusive;

use quick_xml::events::BytesStart;

use crate::diagnostic::{Address, Col};
use crate::sheet::raw::attribute;

/// Excel's last cell is XFD1048576. What looks like an address beyond it is a name.
const LAST_COLUMN: Col = Col(16_383);
const LAST_ROW: u32 = 1_048_575;

#[derive(Clone, Copy)]
pub(super) struct CellArea {
    top_left: Address,
    bottom_right: Address,
}

impl CellArea {
    pub(super) fn single(cell: Address) -> Self {
        Self {
            top_left: cell,
            bottom_right: cell,
        }
    }

    /// The area in an element's `ref`, such as `A1:$C$3` or `A1`.
    pub(super) fn of(element: &BytesStart<'_>) -> Option<Self> {
        let range = attribute(element, "ref")?.replace('$', "");
        let (first, last) = range.split_once(':').unwrap_or((&range, &range));
        Some(Self::with_corners(
            Address::parse(first)?,
            Address::parse(last)?,
        ))
    }

    /// The area that a formula means by `A1`, `$A$1:C3`, `A:C` or `1:3`.
    pub(super) fn of_reference(reference: &str) -> Option<Self> {
        let range = reference.replace('$', "");
        let Some((first, last)) = range.split_once(':') else {
            return Self::between(&range, &range);
        };
        Self::between(first, last)
            .or_else(|| Self::of_columns(first, last))
            .or_else(|| Self::of_rows(first, last))
    }

    fn of_columns(first: &str, last: &str) -> Option<Self> {
        if first.contains(char::is_numeric) || last.contains(char::is_numeric) {
            return None;
        }
        Self::between(&format!("{first}1"), &format!("{last}{}", LAST_ROW + 1))
    }

    fn of_rows(first: &str, last: &str) -> Option<Self> {
        let first: u32 = first.parse().ok()?;
        let last: u32 = last.parse().ok()?;
        Self::between(&format!("A{first}"), &format!("{LAST_COLUMN}{last}"))
    }

    fn between(one: &str, other: &str) -> Option<Self> {
        let area = Self::with_corners(Address::parse(one)?, Address::parse(other)?);
        let is_in_sheet = area.bottom_right.row <= LAST_ROW && area.bottom_right.col <= LAST_COLUMN;
        is_in_sheet.then_some(area)
    }

    /// The corners may be any two opposite ones.
    fn with_corners(one: Address, other: Address) -> Self {
        let top_left = Address {
            row: one.row.min(other.row),
            col: one.col.min(other.col),
        };
        let bottom_right = Address {
            row: one.row.max(other.row),
            col: one.col.max(other.col),
        };
        Self {
            top_left,
            bottom_right,
        }
    }

    /// All that this area may cover as a formula in `origin` is copied to each cell of `copies`.
    pub(super) fn swept(self, origin: Address, copies: Self) -> Self {
        let up = origin.row.saturating_sub(copies.top_left.row);
        let left = origin.col.0.saturating_sub(copies.top_left.col.0);
        let down = copies.bottom_right.row.saturating_sub(origin.row);
        let right = copies.bottom_right.col.0.saturating_sub(origin.col.0);
        Self {
            top_left: Address {
                row: self.top_left.row.saturating_sub(up),
                col: Col(self.top_left.col.0.saturating_sub(left)),
            },
            bottom_right: Address {
                row: self.bottom_right.row.saturating_add(down),
                col: Col(self.bottom_right.col.0.saturating_add(right)),
            },
        }
    }

    pub(super) fn top_row(mut self) -> Self {
        self.bottom_right.row = self.top_left.row;
        self
    }

    pub(super) fn holds(self, cell: Address) -> bool {
        self.rows().contains(&cell.row) && self.columns().contains(&cell.col)
    }

    pub(super) fn rows(self) -> RangeInclusive<u32> {
        self.top_left.row..=self.bottom_right.row
    }

    pub(super) fn columns(self) -> RangeInclusive<Col> {
        self.top_left.col..=self.bottom_right.col
    }

    pub(super) fn cell_count(self) -> usize {
        let height = (self.bottom_right.row - self.top_left.row) as usize;
        let width = usize::from(self.bottom_right.col.0 - self.top_left.col.0);
        height.saturating_add(1).saturating_mul(width + 1)
    }

    pub(super) fn cells(self) -> impl Iterator<Item = Address> {
        self.rows().flat_map(move |row| {
            let columns = self.top_left.col.0..=self.bottom_right.col.0;
            columns.map(move |col| Address { row, col: Col(col) })
        })
    }
}
