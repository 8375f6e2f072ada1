//! `sheetc diff`.

use std::path::{Path, PathBuf};

use super::command::{Verdict, open_or_find};
use super::console::Console;
use super::revision::{self, RevisionRange};
use super::wording;
use crate::api::Project;
use crate::diff::{self, Diff, DiffFormat, Snapshot};
use crate::error::Error;
use crate::schema::PROJECT_FILE;

#[derive(clap::Args)]
pub(super) struct DiffCommand {
    /// A folder or, if there is none of that name, a git revision; or BASE...TIP alone, for what TIP changed since it left BASE
    old: String,
    /// The same [default: the project in the working tree]
    new: Option<String>,
    /// The project in the working tree and in revisions [default: searched for upward, then in sheets/]
    #[arg(long, value_name = "PATH")]
    project: Option<PathBuf>,
    /// The format of the changes on standard output
    #[arg(long, value_enum, default_value_t)]
    format: DiffFormat,
    /// Fail on a change that can break saved games or code, and when a side cannot be read whole
    #[arg(long)]
    deny_breaking: bool,
}

impl DiffCommand {
    pub(super) fn run(&self, console: &Console) -> Result<Verdict, Error> {
        let diff = self.compare(console)?;

        let options = if self.format == DiffFormat::Text {
            console.out
        } else {
            console.file
        };
        console.print(&self.format.render(&diff, options))?;

        if !self.deny_breaking {
            return Ok(Verdict::Passed);
        }
        if !diff.is_complete() {
            console.say(&wording::may_hide_breaking_changes());
            return Ok(Verdict::Failed);
        }
        if diff.breaking() > 0 {
            return Ok(Verdict::Failed);
        }
        Ok(Verdict::Passed)
    }

    fn compare(&self, console: &Console) -> Result<Diff, Error> {
        if self.new.is_none()
            && !is_folder(&self.old)
            && let Some(range) = RevisionRange::parse(&self.old)
        {
            let base = range.merge_base(&self.path_in_revisions()?)?;
            let old = self.revision_snapshot(&base, console)?;
            let new = self.revision_snapshot(range.tip, console)?;
            return Ok(diff::compare(old, new));
        }
        let old = self.snapshot(Some(&self.old), console)?;
        let new = self.snapshot(self.new.as_deref(), console)?;
        Ok(diff::compare(old, new))
    }

    /// The project in a folder or a revision or, with no name, in the working tree.
    fn snapshot(&self, name: Option<&str>, console: &Console) -> Result<Snapshot, Error> {
        let project = match name {
            None => open_or_find(self.project.as_deref())?,
            Some(folder) if is_folder(folder) => Project::open(folder)?,
            Some(name) => return self.revision_snapshot(name, console),
        };
        let analysis = project.analyse(project.files())?;
        Ok(revision::snapshot_of(name, analysis, project.files()))
    }

    fn revision_snapshot(&self, name: &str, console: &Console) -> Result<Snapshot, Error> {
        revision::snapshot(name, &self.path_in_revisions()?, console)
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
