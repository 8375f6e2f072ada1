//! A glob that is tried on paths, with no look at the files.

use glob::{MatchOptions, Pattern};

use super::glob_step::{WILDCARDS, composed};
use crate::diagnostic::FileName;

const MATCHING: MatchOptions = MatchOptions {
    case_sensitive: false,
    require_literal_separator: true,
    require_literal_leading_dot: false,
};

#[derive(Debug)]
pub(crate) struct PathPattern {
    written: String,
    glob: Pattern,
    /// Whether it is a wildcard with no folder, such as `*.xlsx`, which holds in every folder.
    is_name_only: bool,
}

impl PathPattern {
    /// Gives `None` if the glob is malformed.
    pub(crate) fn new(path: &FileName) -> Option<Self> {
        let written = composed(path.as_str());
        Some(Self {
            glob: Pattern::new(&written).ok()?,
            is_name_only: written.contains(WILDCARDS) && !written.contains('/'),
            written,
        })
    }

    pub(crate) fn matches(&self, path: &FileName) -> bool {
        let path = composed(if self.is_name_only {
            path.base()
        } else {
            path.as_str()
        });
        // A name such as `[old].csv` stands for itself too.
        path == self.written || self.glob.matches_with(&path, MATCHING)
    }

    /// Whether it matches a file, or a folder that the file is in.
    pub(crate) fn covers(&self, file: &FileName) -> bool {
        let path = file.as_str();
        let mut folders = path.match_indices('/').map(|(end, _)| &path[..end]);
        self.matches(file) || folders.any(|folder| self.matches(&FileName::new(folder)))
    }
}
