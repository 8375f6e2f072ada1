//! A block of cells, such as a formula or an Excel table covers.

use quick_xml::events::BytesStart;

use crate::diagnostic::Address;
use crate::sheet::raw::attribute;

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
