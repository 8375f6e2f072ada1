//! Overlays: sheets that change, add and remove the rows of tables.

use std::sync::Arc;

use super::item::{OverlayId, TableId};
use super::table::{SheetSource, TableRange};

#[derive(Debug)]
pub(crate) struct Overlay {
    pub(crate) name: Arc<str>,
    /// The overlays that are applied before it, wherever it is.
    pub(crate) requires: Vec<OverlayId>,
    pub(crate) sources: Vec<OverlaySource>,
}

/// Some sheets of an overlay, and the tables whose rows they hold.
#[derive(Debug)]
pub(crate) struct OverlaySource {
    /// The table under which the project file lists them. It may be abstract.
    pub(crate) named: TableId,
    /// None is abstract.
    pub(crate) tables: Vec<TableId>,
    pub(crate) sheets: Vec<SheetSource>,
    pub(crate) range: Option<TableRange>,
}

/// Overlays in the order in which they are applied, each once and after those that it requires.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct OverlayStack(Vec<OverlayId>);

impl OverlayStack {
    pub(crate) fn new(all: &[Overlay], wanted: impl IntoIterator<Item = OverlayId>) -> Self {
        let mut stack = Self::default();
        let mut is_seen = vec![false; all.len()];
        for overlay in wanted {
            stack.push(all, overlay, &mut is_seen);
        }
        stack
    }

    fn push(&mut self, all: &[Overlay], overlay: OverlayId, is_seen: &mut [bool]) {
        if std::mem::replace(&mut is_seen[overlay.0], true) {
            return;
        }
        for required in &all[overlay.0].requires {
            self.push(all, *required, is_seen);
        }
        self.0.push(overlay);
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = OverlayId> {
        self.0.iter().copied()
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}
