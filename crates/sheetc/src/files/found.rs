//! What a search through folders gives.

use std::io;

use crate::diagnostic::facts::unreachable_path::{PathObstacle, UnreachablePath};
use crate::diagnostic::{FileName, Finding, Location};

#[derive(Default)]
pub(crate) struct FoundFiles {
    pub(crate) files: Vec<FileName>,
    /// What may be a wanted file or hold one, and could not be looked into.
    pub(crate) skipped: Vec<SkippedPath>,
}

pub(crate) struct SkippedPath {
    pub(crate) path: FileName,
    pub(crate) why: UnreachablePath,
}

impl FoundFiles {
    pub(crate) fn only(file: &FileName) -> Self {
        Self {
            files: vec![file.clone()],
            skipped: Vec::new(),
        }
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.files.is_empty() && self.skipped.is_empty()
    }

    pub(crate) fn skip(&mut self, path: FileName, obstacle: PathObstacle, error: &io::Error) {
        // A glob with `**` looks into one folder more than once.
        if self.skipped.iter().any(|skipped| skipped.path == path) {
            return;
        }
        let error = error.to_string();
        let why = UnreachablePath { obstacle, error };
        self.skipped.push(SkippedPath { path, why });
    }

    pub(crate) fn skip_misnamed(&mut self, path: FileName) {
        let error = io::ErrorKind::InvalidFilename.into();
        self.skip(path, PathObstacle::NameNotUnicode, &error);
    }
}

impl SkippedPath {
    pub(crate) fn into_finding(self) -> Finding {
        Finding::new(self.why, Location::file(&self.path))
    }
}
