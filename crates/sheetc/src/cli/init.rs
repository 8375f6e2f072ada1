//! `sheetc init`.

use std::path::PathBuf;

use super::command::Verdict;
use super::console::Console;
use super::wording;
use crate::api::Project;
use crate::diagnostic::FileName;
use crate::error::{Error, Failure};
use crate::import::luban;
use crate::output;
use crate::schema::document::Document;
use crate::schema::{self, PROJECT_FILE};

#[derive(clap::Args)]
pub(super) struct InitCommand {
    /// The folder of the sheets, or of luban.conf
    #[arg(default_value = ".")]
    dir: PathBuf,
}

impl InitCommand {
    pub(super) fn run(&self, console: &Console) -> Result<Verdict, Error> {
        let path = self.dir.join(PROJECT_FILE);
        if path.symlink_metadata().is_ok() {
            return Err(Failure::ProjectFileExists(&path).into());
        }

        let project = Project::bare(&self.dir)?;
        let is_luban = luban::is_project(project.files());
        let document = if is_luban {
            self.translate(&project, console)?
        } else {
            infer(&project, console)
        };
        let tables = document.tables.names().count();
        if tables == 0 {
            return Err(Failure::NoTables(&self.dir).into());
        }

        let project_file = schema::print(&document).into_bytes();
        output::create(&path, &project_file)?;
        console.say(&if is_luban {
            wording::luban_project_translated(&path, tables)
        } else {
            wording::project_file_written(&path, tables)
        });
        let errors = count_errors(&project, &project_file);
        console.say(&wording::step_after_init(&self.dir, errors));
        Ok(Verdict::Passed)
    }

    fn translate(&self, project: &Project, console: &Console) -> Result<Document, Error> {
        let translation =
            luban::translate(project.files(), project.pipeline()).map_err(|unreadable| {
                Error::from(Failure::Definitions {
                    path: &self.dir.join(unreadable.file.as_str()),
                    line: unreadable.line,
                    detail: unreadable.detail,
                })
            })?;
        for remark in &translation.remarks {
            console.say(remark);
        }
        Ok(translation.document)
    }
}

fn infer(project: &Project, console: &Console) -> Document {
    let proposal = project.pipeline().propose(project.files());
    for sheet in &proposal.left_out {
        console.say(&wording::sheet_left_out(&sheet.place, &sheet.why.text()));
    }
    proposal.document
}

/// How many errors `check` will find once the project has this project file.
fn count_errors(project: &Project, project_file: &[u8]) -> usize {
    let name = FileName::new(PROJECT_FILE);
    let pipeline = project.pipeline();
    let analysis = pipeline.run_declared(project.files(), &name, project_file);
    project.report(analysis).summary().errors
}
