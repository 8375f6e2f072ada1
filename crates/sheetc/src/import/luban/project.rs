//! All that is known of a Luban project once its files have been read.

use indexmap::IndexMap;

use super::definitions::{Definitions, FullName};
use super::titles::Title;
use crate::diagnostic::{FileName, Text};

pub(super) struct LubanProject {
    pub(super) settings: LubanSettings,
    pub(super) definitions: Definitions,
    /// The sheets of each table whose data is all in sheets.
    pub(super) sheets: IndexMap<FullName, TableSheets>,
    /// What could not be read.
    pub(super) remarks: Vec<Text>,
}

/// What `luban.conf` says of the output.
pub(super) struct LubanSettings {
    /// The groups of a table that states none.
    pub(super) default_groups: Vec<String>,
    pub(super) targets: Vec<LubanTarget>,
    /// The folder in which the `path` check looks.
    pub(super) asset_folder: Option<String>,
}

pub(super) struct LubanTarget {
    pub(super) name: String,
    pub(super) groups: Vec<String>,
}

pub(super) struct TableSheets {
    /// As a project file names them.
    pub(super) sources: Vec<String>,
    pub(super) files: Vec<FileName>,
    /// For each sheet, a title whose children are the sheet's top row of titles.
    pub(super) roots: Vec<Title>,
    /// The number of that row, from 0, if it is the same in all.
    pub(super) title_row: Option<u32>,
    pub(super) is_transposed: bool,
}

impl TableSheets {
    pub(super) fn all_have(&self, title: &str) -> bool {
        self.roots.iter().all(|root| root.child(title).is_some())
    }
}
