//! A sheet that nobody asked for.

use std::sync::Arc;

use crate::diagnostic::{FileName, Location};

#[derive(Clone)]
pub(crate) struct UnwantedSheet {
    pub(crate) file: FileName,
    /// With none, it is all that the file holds.
    pub(crate) name: Option<Arc<str>>,
    pub(crate) hidden: bool,
}

impl UnwantedSheet {
    pub(crate) fn whole_file(file: FileName) -> Self {
        Self {
            file,
            name: None,
            hidden: false,
        }
    }

    pub(crate) fn location(&self) -> Location {
        Location {
            sheet: self.name.clone(),
            ..Location::file(&self.file)
        }
    }
}
