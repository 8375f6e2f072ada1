//! A block of cells, such as a formula or an Excel table covers.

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
        Some(Self {
            top_left: Address::parse(first)?,
            bottom_right: Address::parse(last)?,
        })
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

    /// The corners may be any two opposite ones.
    fn between(one: &str, other: &str) -> Option<Self> {
        let one = Address::parse(one)?;
        let other = Address::parse(other)?;
        let top_left = Address {
            row: one.row.min(other.row),
            col: one.col.min(other.col),
        };
        let bottom_right = Address {
            row: one.row.max(other.row),
            col: one.col.max(other.col),
        };
        let is_in_sheet = bottom_right.row <= LAST_ROW && bottom_right.col <= LAST_COLUMN;
        is_in_sheet.then_some(Self {
            top_left,
            bottom_right,
        })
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
        let rows = self.top_left.row..=self.bottom_right.row;
        let cols = self.top_left.col..=self.bottom_right.col;
        rows.contains(&cell.row) && cols.contains(&cell.col)
    }
}
