//! A sheet as its workbook lists it.

use std::sync::Arc;

#[derive(Clone, Debug)]
pub(crate) struct Tab {
    /// A text file has one tab, with no name.
    pub(crate) name: Option<Arc<str>>,
    pub(crate) hidden: bool,
}

impl Tab {
    pub(super) fn name_or_empty(&self) -> &str {
        self.name.as_deref().unwrap_or_default()
    }
}
