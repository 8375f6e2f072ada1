//! Changes a repository's own settings.

use std::io;
use std::path::{Path, PathBuf};

use super::git::Repository;

/// The settings of the clone that a folder is in. An error holds what git complained of.
pub(crate) struct GitSettings(Repository);

impl GitSettings {
    pub(crate) fn around(folder: &Path) -> Self {
        Self(Repository::around(folder))
    }

    pub(crate) fn top_folder(&self) -> io::Result<PathBuf> {
        self.0
            .ask(&["rev-parse", "--show-toplevel"])
            .map(PathBuf::from)
    }

    pub(crate) fn set(&self, name: &str, value: &str) -> io::Result<()> {
        self.0
            .ask(&["config", "--local", "--replace-all", name, value])?;
        Ok(())
    }
}
