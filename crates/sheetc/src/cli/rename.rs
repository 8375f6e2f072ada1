//! `sheetc rename`.

use std::path::PathBuf;

use super::command::{Verdict, analyse_if_declared_soundly, open_or_find};
use super::console::Console;
use crate::api::Project;
use crate::edit::UnfinishedBatch;
use crate::error::Error;
use crate::fix::WriteMode;
use crate::output::FolderLock;
use crate::presentation::log_line;
use crate::rename::{self, Outcome, RenameRequest, wording};

#[derive(clap::Args)]
pub(super) struct RenameCommand {
    /// The row's table
    table: String,
    /// The row's key; a composite one is written "north, 1"
    #[arg(allow_negative_numbers = true)]
    old: String,
    /// The key that it is to have
    #[arg(allow_negative_numbers = true)]
    new: String,
    /// The folder that holds sheetc.toml, that file, or a bare folder of sheets [default: searched for]
    #[arg(long, value_name = "PATH")]
    project: Option<PathBuf>,
    /// Say what would change, and write nothing
    #[arg(long)]
    dry_run: bool,
}

impl RenameCommand {
    pub(super) fn run(&self, console: &Console) -> Result<Verdict, Error> {
        let project = open_or_find(self.project.as_deref())?;
        let real_root = project.root().canonicalize().ok();
        let _lock = real_root.and_then(|root| FolderLock::wait_for(&root));
        if let Some(verdict) = self.finish_earlier_run(&project, console) {
            return Ok(verdict);
        }
        let Some(analysis) = analyse_if_declared_soundly(&project, console)? else {
            console.say(&wording::nothing_renamed());
            return Ok(Verdict::Failed);
        };
        let outcome = rename::run(&project, &analysis, self.request())?;
        self.report(outcome, console)
    }

    fn request(&self) -> RenameRequest<'_> {
        let mode = if self.dry_run {
            WriteMode::DryRun
        } else {
            WriteMode::Write
        };
        RenameRequest {
            table: &self.table,
            old: &self.old,
            new: &self.new,
            mode,
        }
    }

    /// Finishes a rename that was killed. There is a verdict if that leaves nothing more to do.
    fn finish_earlier_run(&self, project: &Project, console: &Console) -> Option<Verdict> {
        let batch = UnfinishedBatch::find(project.root())?;
        let label = batch.label().to_owned();
        if self.dry_run {
            console.say(&wording::unfinished(&label));
            return Some(Verdict::Failed);
        }
        match batch.finish() {
            Ok(kept) if kept.is_empty() => {
                console.say(&wording::finished(&label));
                return (label == self.request().label()).then_some(Verdict::Passed);
            }
            Ok(kept) => {
                for file in &kept {
                    console.say(&wording::left_behind(&label, file));
                }
            }
            Err((file, refusal)) => console.say(&wording::not_finished(&label, &file, &refusal)),
        }
        Some(Verdict::Failed)
    }

    fn report(&self, outcome: Outcome, console: &Console) -> Result<Verdict, Error> {
        let request = self.request();
        let changes = wording::changes(&outcome, request.mode);
        let lines = changes
            .iter()
            .map(|it| log_line(it.get(console.out.language)));
        console.print(&String::from_iter(lines))?;
        for message in wording::messages(&outcome, request) {
            console.say(&message);
        }
        match outcome.write_error {
            Some(error) => Err(error),
            None if outcome.is_refused() => Ok(Verdict::Failed),
            None => Ok(Verdict::Passed),
        }
    }
}
