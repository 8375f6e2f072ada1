//! The words that only an overlay's sheet has: `(add)`, `(remove)` and `(clear)`.

use crate::diagnostic::Col;
use crate::sheet::Cell;
use crate::structure::{HeaderCell, HeaderTree};
use crate::suggest::loose;

pub(super) const ADD: &str = "(add)";
pub(super) const REMOVE: &str = "(remove)";
const CLEAR: &str = "(clear)";

pub(super) fn is_clear(cell: Cell<'_>) -> bool {
    matches!(cell, Cell::Text(text) if text.len() >= CLEAR.len() && loose(text) == CLEAR)
}

/// The columns that say what is done with a row.
#[derive(Clone, Copy, Default)]
pub(super) struct MarkCols {
    pub(super) add: Option<Col>,
    pub(super) remove: Option<Col>,
}

impl MarkCols {
    /// Takes their headers out of a tree, so that no column or band can claim them.
    pub(super) fn take_from(headers: &mut HeaderTree) -> Self {
        Self {
            add: take(&mut headers.roots, ADD),
            remove: take(&mut headers.roots, REMOVE),
        }
    }

    pub(super) fn cols(self) -> impl Iterator<Item = Col> {
        self.add.into_iter().chain(self.remove)
    }
}

fn take(siblings: &mut Vec<HeaderCell>, mark: &str) -> Option<Col> {
    let is_mark = |header: &HeaderCell| loose(&header.typed) == mark || loose(&header.name) == mark;
    if let Some(position) = siblings.iter().position(|it| is_mark(it) && !it.is_band()) {
        return Some(siblings.remove(position).col());
    }
    let mut bands = siblings.iter_mut();
    bands.find_map(|band| take(&mut band.children, mark))
}
