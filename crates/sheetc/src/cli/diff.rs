//! `sheetc diff`.

use std::path::{Path, PathBuf};

use super::{Console, ProjectPath, Verdict, checkout};
use crate::diagnostic::Rule;
use crate::diff::{self, Format, Side};
use crate::schema::PROJECT_FILE;
use crate::{Error, Project, Report};

#[derive(clap::Args)]
pub(super) struct Diff {
    /// A folder or, if there is none of that name, a git revision
    old: String,
    /// The same [default: the project in the working tree]
    new: Option<String>,
    /// The project in the working tree and in revisions [default: searched for upward, then in sheets/]
    #[arg(long, value_name = "PATH")]
    project: Option<PathBuf>,
    /// The format of the changes on standard output
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    /// Fail on a change that can break saved games or code
    #[arg(long)]
    deny_breaking: bool,
}

impl Diff {
    pub(super) fn run(&self, console: &Console) -> Result<Verdict, Error> {
        let diff = diff::Diff::between(
            self.side(Some(&self.old), console)?,
            self.side(self.new.as_deref(), console)?,
        );
        console.print(&diff.render(
            self.format,
            if self.format == Format::Text {
                console.out
            } else {
                console.file
            },
        ))?;
        Ok(if self.deny_breaking && diff.breaking() > 0 {
            Verdict::Failed
        } else {
            Verdict::Passed
        })
    }

    fn side(&self, name: Option<&str>, console: &Console) -> Result<Side, Error> {
        let report = match name {
            None => Some(
                ProjectPath {
                    path: self.project.clone(),
                }
                .open()?
                .check()?,
            ),
            Some(folder) if Path::new(folder).is_dir() => Some(Project::open(folder)?.check()?),
            Some(revision) => checkout::check(revision, &self.in_revisions()?, console)?,
        };
        Ok(Side {
            name: name.map(str::to_owned),
            errors: report.as_ref().map_or(0, |report| report.summary().errors),
            damaged: report.as_ref().is_some_and(may_lack_tables),
            catalog: report.map(|report| report.analysis().catalog.clone()),
        })
    }

    /// The path at which a revision holds the project.
    fn in_revisions(&self) -> Result<PathBuf, Error> {
        let folder = [Some(&self.old), self.new.as_ref()]
            .into_iter()
            .flatten()
            .find(|name| Path::new(name).is_dir());
        let project = match &self.project {
            Some(path) if !path.is_dir() => {
                return std::path::absolute(path).map_err(|error| Error::read(path, error));
            }
            Some(path) => Project::open(path)?,
            None => Project::find(".").or_else(|error| folder.map_or(Err(error), Project::open))?,
        };
        let file = project.root().join(PROJECT_FILE);
        Ok(if file.is_file() {
            file
        } else {
            project.root().to_owned()
        })
    }
}

fn may_lack_tables(report: &Report) -> bool {
    let cause = if report.analysis().catalog.schema.inferred {
        Rule::UnreadableFile
    } else {
        Rule::InvalidSchema
    };
    report
        .findings()
        .iter()
        .any(|finding| finding.rule == cause)
}
