//! A layout together with the values of the three versions.

use super::axis::Axes;
use super::layout::{TabIndex, TabLayout, Three, Version};
use crate::diagnostic::Address;
use crate::sheet::{Book, Cell, Grid};

pub(crate) struct AlignedTab<'a> {
    pub(super) index: TabIndex,
    pub(super) layout: &'a TabLayout,
    pub(super) versions: Three<Option<TabVersion<'a>>>,
}

pub(crate) struct TabVersion<'a> {
    pub(super) grid: &'a Grid,
    pub(super) axes: Axes,
}

impl<'a> AlignedTab<'a> {
    pub(super) fn new(index: TabIndex, layout: &'a TabLayout, books: &'a Three<Book>) -> Self {
        let versions = Three::from_fn(|version| {
            let grid = grid_of(&books[version], layout.origin[version]?)?;
            let axes = Axes::new(layout, version, grid);
            Some(TabVersion { grid, axes })
        });
        Self {
            index,
            layout,
            versions,
        }
    }

    pub(super) fn axes(&self, version: impl Into<Version>) -> Option<&Axes> {
        Some(&self.versions[version].as_ref()?.axes)
    }

    /// What a version has for a cell of the result, if it has its row and its column.
    pub(super) fn value(&self, version: impl Into<Version>, cell: Address) -> Option<Cell<'a>> {
        let tab = self.versions[version].as_ref()?;
        Some(tab.grid.cell_at(tab.axes.origin(cell)?))
    }
}

pub(super) fn grid_of(book: &Book, tab: TabIndex) -> Option<&Grid> {
    book.grids.get(tab.0)?.as_ref()?.as_deref().ok()
}
