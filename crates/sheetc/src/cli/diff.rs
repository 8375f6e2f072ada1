//! `sheetc diff`.

use std::path::{Path, PathBuf};

use super::command::{Verdict, open_or_find};
use super::console::Console;
use super::revision::{self, DiffSide, RevisionRange};
use super::wording;
use crate::api::{Project, check_overlay_names};
use crate::diff::{self, Diff, DiffFormat};
use crate::error::Error;
use crate::schema::PROJECT_FILE;

#[derive(clap::Args)]
pub(super) struct DiffCommand {
    /// A folder or, if there is none of that name, a git revision; or BASE...TIP alone, for what TIP changed since it left BASE
    #[arg(required_unless_present = "overlays")]
    old: Option<String>,
    /// The same [default: the project in the working tree]
    new: Option<String>,
    /// The project in the working tree and in revisions [default: searched for upward, then in sheets/]
    #[arg(long, value_name = "PATH")]
    project: Option<PathBuf>,
    /// Apply this overlay to both sides; repeatable, in order. With no OLD, show what it does to the base
    #[arg(long = "overlay", value_name = "NAME")]
    overlays: Vec<String>,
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
        let [old, new] = self.sides(console)?;
        let analyses = Vec::from_iter(old.analysis.iter().chain(&new.analysis));
        check_overlay_names(&self.overlays, &analyses)?;
        Ok(diff::compare(old.snapshot, new.snapshot))
    }

    fn sides(&self, console: &Console) -> Result<[DiffSide; 2], Error> {
        let Some(old) = &self.old else {
            return self.without_and_with_overlays();
        };
        if self.new.is_none()
            && !is_folder(old)
            && let Some(range) = RevisionRange::parse(old)
        {
            let base = range.merge_base(&self.path_in_revisions()?)?;
            let old = self.revision_side(&base, console)?;
            return Ok([old, self.revision_side(range.tip, console)?]);
        }
        let old = self.side(Some(old), console)?;
        Ok([old, self.side(self.new.as_deref(), console)?])
    }

    fn without_and_with_overlays(&self) -> Result<[DiffSide; 2], Error> {
        let project = open_or_find(self.project.as_deref())?.with_only(&[]);
        let old = side_of(None, &project)?;
        let name = format!("--overlay {}", self.overlays.join(" --overlay "));
        Ok([
            old,
            side_of(Some(&name), &project.with_only(&self.overlays))?,
        ])
    }

    /// The project in a folder or a revision or, with no name, in the working tree.
    fn side(&self, name: Option<&str>, console: &Console) -> Result<DiffSide, Error> {
        let project = match name {
            None => open_or_find(self.project.as_deref())?,
            Some(folder) if is_folder(folder) => Project::open(folder)?,
            Some(name) => return self.revision_side(name, console),
        };
        side_of(name, &project.with_only(&self.overlays))
    }

    fn revision_side(&self, name: &str, console: &Console) -> Result<DiffSide, Error> {
        revision::side(name, &self.path_in_revisions()?, &self.overlays, console)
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
        let mut sides = self.old.iter().chain(&self.new);
        Project::find(".").or_else(|error| match sides.find(|name| is_folder(name)) {
            Some(folder) => Project::open(folder),
            None => Err(error),
        })
    }
}

fn side_of(name: Option<&str>, project: &Project) -> Result<DiffSide, Error> {
    let analysis = project.analyse(project.files())?;
    Ok(DiffSide::new(name, analysis, project.files()))
}

fn is_folder(name: &str) -> bool {
    Path::new(name).is_dir()
}
