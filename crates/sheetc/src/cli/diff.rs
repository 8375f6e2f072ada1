//! `sheetc diff`.

use std::path::{Path, PathBuf};

use super::command::{Verdict, open_or_find};
use super::console::Console;
use super::revision;
use crate::api::Project;
use crate::diff::{self, DiffFormat, Snapshot};
use crate::error::Error;
use crate::pipeline::Analysis;
use crate::schema::PROJECT_FILE;

#[derive(clap::Args)]
pub(super) struct DiffCommand {
    /// A folder or, if there is none of that name, a git revision
    old: String,
    /// The same [default: the project in the working tree]
    new: Option<String>,
    /// The project in the working tree and in revisions [default: searched for upward, then in sheets/]
    #[arg(long, value_name = "PATH")]
    project: Option<PathBuf>,
    /// The format of the changes on standard output
    #[arg(long, value_enum, default_value_t)]
    format: DiffFormat,
    /// Fail on a change that can break saved games or code
    #[arg(long)]
    deny_breaking: bool,
}

impl DiffCommand {
    pub(super) fn run(&self, console: &Console) -> Result<Verdict, Error> {
        let old = self.snapshot(Some(&self.old), console)?;
        let new = self.snapshot(self.new.as_deref(), console)?;
        let diff = diff::compare(old, new);

        let options = if self.format == DiffFormat::Text {
            console.out
        } else {
            console.file
        };
        console.print(&self.format.render(&diff, options))?;

        if self.deny_breaking && diff.breaking() > 0 {
            return Ok(Verdict::Failed);
        }
        Ok(Verdict::Passed)
    }

    /// The project in a folder or a revision or, with no name, in the working tree.
    fn snapshot(&self, name: Option<&str>, console: &Console) -> Result<Snapshot, Error> {
        let analysis = match name {
            None => Some(analyse(&open_or_find(self.project.as_deref())?)?),
            Some(folder) if is_folder(folder) => Some(analyse(&Project::open(folder)?)?),
            Some(name) => revision::analyse(name, &self.path_in_revisions()?, console)?,
        };
        Ok(match analysis {
            Some(analysis) => Snapshot::new(name, analysis.catalog, &analysis.findings),
            None => Snapshot::without_project(name),
        })
    }

    /// The absolute path at which a revision holds the project.
    fn path_in_revisions(&self) -> Result<PathBuf, Error> {
        let project = match &self.project {
            Some(folder) if folder.is_dir() => Project::open(folder)?,
            Some(path) => {
                return std::path::absolute(path).map_err(|error| Error::read(path, error));
            }
            None => self.nearest_project()?,
        };
        let project_file = project.root().join(PROJECT_FILE);
        if project_file.is_file() {
            return Ok(project_file);
        }
        Ok(project.root().to_owned())
    }

    /// The project around the working directory, or else the side that is a folder.
    fn nearest_project(&self) -> Result<Project, Error> {
        let mut sides = std::iter::once(&self.old).chain(&self.new);
        Project::find(".").or_else(|error| match sides.find(|name| is_folder(name)) {
            Some(folder) => Project::open(folder),
            None => Err(error),
        })
    }
}

fn is_folder(name: &str) -> bool {
    Path::new(name).is_dir()
}

fn analyse(project: &Project) -> Result<Analysis, Error> {
    project.analyse(project.files())
}
