//! What the commands have in common.

use std::path::{Path, PathBuf};

use super::console::Console;
use crate::api::Project;
use crate::diagnostic::{Finding, Rule, Severity};
use crate::error::Error;
use crate::pipeline::Analysis;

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

/// Analyses the saved files, or shows why the project file does not say what they hold.
pub(super) fn analyse_if_declared_soundly(
    project: &Project,
    console: &Console,
) -> Result<Option<Analysis>, Error> {
    let mut analysis = project.analyse(project.files())?;
    let is_fatal = |it: &Finding| it.rule == Rule::InvalidSchema && it.severity == Severity::Error;
    if !analysis.findings.iter().any(is_fatal) {
        return Ok(Some(analysis));
    }
    analysis.findings.retain(is_fatal);
    console.findings(&project.report(analysis));
    Ok(None)
}

/// How a command that could run ended.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Verdict {
    Passed,
    Failed,
}
