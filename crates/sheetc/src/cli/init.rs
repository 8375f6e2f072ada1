//! `sheetc init`.

use std::path::PathBuf;

use super::command::Verdict;
use super::console::Console;
use super::wording;
use crate::api::Project;
use crate::diagnostic::facts::skipped_row::NotATable;
use crate::diagnostic::{FileName, Location};
use crate::error::{Error, Failure};
use crate::import::luban;
use crate::output;
use crate::pipeline::{Analysis, SHEETS_FOLDER};
use crate::schema::document::Document;
use crate::schema::{self, PROJECT_FILE};
use crate::update::{Update, state_what_was_inferred};

#[derive(clap::Args)]
pub(super) struct InitCommand {
    /// The folder of the sheets, or of luban.conf
    #[arg(default_value = ".")]
    dir: PathBuf,
    /// Add new sheets, columns and variants to the project file, and change nothing that is there
    #[arg(long)]
    update: bool,
}

impl InitCommand {
    pub(super) fn run(&self, console: &Console) -> Result<Verdict, Error> {
        let path = self.dir.join(PROJECT_FILE);
        if self.update && self.has_project_file() {
            return self.update(console);
        }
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
        let errors = project
            .report(analyse(&project, &project_file))
            .summary()
            .errors;
        console.say(&wording::step_after_init(&self.dir, errors));
        Ok(Verdict::Passed)
    }

    /// Whether any other command would find a project file at this path.
    fn has_project_file(&self) -> bool {
        let folders = [self.dir.clone(), self.dir.join(SHEETS_FOLDER)];
        folders.iter().any(|it| it.join(PROJECT_FILE).is_file())
    }

    fn update(&self, console: &Console) -> Result<Verdict, Error> {
        let project = Project::open(&self.dir)?;
        let update = Update::plan(project.root(), project.files(), project.pipeline())?;
        update.save()?;
        for remark in update.remarks() {
            console.say(&remark);
        }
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
    // A sheet that cannot be read may well be a table, so it is not skipped.
    let not_tables: Vec<&Location> = proposal
        .left_out
        .iter()
        .filter(|sheet| !matches!(sheet.why, NotATable::Unreadable(_)))
        .map(|sheet| &sheet.place)
        .collect();
    let mut document = proposal.document;
    let analysis = analyse(project, schema::print(&document).as_bytes());
    state_what_was_inferred(&mut document, &analysis.findings, &not_tables);
    document
}

/// What `check` will find once the project has this project file.
fn analyse(project: &Project, project_file: &[u8]) -> Analysis {
    let name = FileName::new(PROJECT_FILE);
    project
        .pipeline()
        .run_declared(project.files(), &name, project_file)
}
