//! What the commands have in common.

use std::path::{Path, PathBuf};

use crate::api::Project;
use crate::error::Error;

// A doc comment here would replace the description of each command that flattens it.
#[derive(clap::Args)]
pub(super) struct ProjectPath {
    /// The folder that holds sheetc.toml, or that file [default: searched for upward, then in sheets/]
    path: Option<PathBuf>,
}

impl ProjectPath {
    pub(super) fn open(&self) -> Result<Project, Error> {
        open_or_find(self.path.as_deref())
    }

    /// The path that was given, or else the working directory.
    pub(super) fn start(&self) -> &Path {
        self.path.as_deref().unwrap_or(Path::new("."))
    }
}

// A doc comment here would replace the description of each command that flattens it.
#[derive(clap::Args)]
pub(super) struct OverlaidProject {
    #[command(flatten)]
    path: ProjectPath,
    /// Apply this overlay to the data; repeatable, in order
    #[arg(long = "overlay", value_name = "NAME")]
    overlays: Vec<String>,
}

impl OverlaidProject {
    pub(super) fn open(&self) -> Result<Project, Error> {
        Ok(self.path.open()?.with_overlays(&self.overlays))
    }

    pub(super) fn start(&self) -> &Path {
        self.path.start()
    }
}

/// The project at a path or, with none, the one nearest to the working directory.
pub(super) fn open_or_find(path: Option<&Path>) -> Result<Project, Error> {
    match path {
        Some(path) => Project::open(path),
        None => Project::find("."),
    }
}

/// How a command that could run ended.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Verdict {
    Passed,
    Failed,
}
