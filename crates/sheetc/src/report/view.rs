//! All that a format may know about a check.

use super::summary::Summary;
use super::verdict::CheckVerdict;
use crate::diagnostic::{FileName, Finding};
use crate::load::LoadedCatalog;

pub(crate) struct ReportView<'a> {
    /// Sorted by file, sheet, row and column.
    pub(crate) findings: &'a [Finding],
    pub(crate) summary: Summary,
    pub(crate) verdict: CheckVerdict,
    /// The cells and the tables in which the findings are shown.
    pub(crate) catalog: &'a LoadedCatalog,
    /// The project folder's path from the root of its repository.
    pub(crate) folder_in_repository: &'a str,
}

impl ReportView<'_> {
    /// A file's path from the repository's root.
    pub(super) fn repository_path(&self, file: &FileName) -> String {
        let folder = FileName::new(self.folder_in_repository);
        folder.child(file.as_str()).to_string()
    }
}
