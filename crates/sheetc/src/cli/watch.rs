//! `sheetc watch`: checks and generates on every save.

use std::time::{Duration, Instant};

use super::command::{ProjectPath, Verdict};
use super::console::Console;
use super::generate::describe_changes;
use super::saves::SaveWatcher;
use super::wording;
use crate::api::{GenerateOptions, Project, Report};
use crate::diagnostic::Rule;
use crate::error::{Error, Failure};

/// How long a file that cannot be read is given to finish being written.
const TIME_TO_FINISH_SAVING: Duration = Duration::from_millis(120);

#[derive(clap::Args)]
pub(super) struct WatchCommand {
    #[command(flatten)]
    project: ProjectPath,
}

impl WatchCommand {
    pub(super) fn run(&self, console: &Console) -> Result<Verdict, Error> {
        let project = self.project.open()?;
        let mut saves = SaveWatcher::start(project.root()).map_err(|error| Failure::Watch {
            folder: project.root(),
            detail: error.to_string(),
        })?;
        console.say(&wording::watching(project.root()));
        loop {
            let started = Instant::now();
            let checked = check_settled(&project, &mut saves);
            let answered = checked.and_then(|report| show_and_generate(&report, started, console));
            if let Err(error) = answered {
                console.fail(&error);
            }
            saves.wait();
        }
    }
}

/// Checks until no file is half saved and all that the check depends on is watched. The project
/// keeps the cells that it has read, so a further check reads only what has changed.
fn check_settled(project: &Project, saves: &mut SaveWatcher) -> Result<Report, Error> {
    loop {
        let checked = project.check();
        if let Ok(report) = &checked
            && saves.follow_inputs_of(report)
        {
            continue;
        }
        let may_be_half_saved = checked.as_ref().map_or(true, has_unreadable_file);
        if !may_be_half_saved || !saves.wait_at_most(TIME_TO_FINISH_SAVING) {
            return checked;
        }
    }
}

fn has_unreadable_file(report: &Report) -> bool {
    let mut findings = report.findings().iter();
    findings.any(|finding| finding.rule == Rule::UnreadableFile)
}

fn show_and_generate(report: &Report, started: Instant, console: &Console) -> Result<(), Error> {
    console.findings(report);
    let is_inferred = report.analysis().catalog.schema.inferred;
    let outcome = match report.catalog() {
        None => wording::not_generated_for_errors(),
        Some(_) if is_inferred => wording::only_checked(),
        Some(catalog) => describe_changes(&catalog.generate(&GenerateOptions::default())?),
    };
    console.say(&wording::timed(&outcome, started.elapsed()));
    Ok(())
}
