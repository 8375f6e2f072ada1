//! A file's sheets.

use std::sync::Arc;

use super::grid::Grid;
use super::guard::guarded;
use super::request::Request;
use super::result::Read;
use super::tab::Tab;

pub(crate) struct Book {
    pub(crate) tabs: Vec<Tab>,
    /// The cells of each tab that was asked for.
    pub(crate) grids: Vec<Option<Read<Arc<Grid>>>>,
}

impl Book {
    /// Reads the tabs that the request wants. One that fails does not stop the others.
    pub(super) fn read(
        tabs: Vec<Tab>,
        request: &Request<'_>,
        mut read_tab: impl FnMut(&Tab) -> Read<Grid>,
    ) -> Self {
        let mut grids = Vec::new();
        for (at, tab) in tabs.iter().enumerate() {
            if (request.wanted)(&tabs, at) {
                let grid = guarded(request, || read_tab(tab));
                grids.push(Some(grid.map(Arc::new)));
            } else {
                grids.push(None);
            }
        }
        Self { tabs, grids }
    }
}
