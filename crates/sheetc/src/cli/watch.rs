//! `sheetc watch`: checks and generates on every save.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use super::command::{OverlaidProject, Verdict};
use super::console::Console;
use super::generate::describe_changes;
use super::pack::write_pack;
use super::saves::SaveWatcher;
use super::wording;
use crate::api::{GenerateOptions, Project, Report};
use crate::diagnostic::{Rule, Text};
use crate::error::{Error, Failure};

/// How long a file that cannot be read is given to finish being written.
const TIME_TO_FINISH_SAVING: Duration = Duration::from_millis(120);

#[derive(clap::Args)]
pub(super) struct WatchCommand {
    #[command(flatten)]
    project: OverlaidProject,
    /// Also write the data to this pack, before the code is generated
    #[arg(long, value_name = "FILE")]
    pack: Option<PathBuf>,
    /// Generate and pack only this target
    #[arg(long, value_name = "NAME")]
    target: Option<String>,
}

impl WatchCommand {
    pub(super) fn run(&self, console: &Console) -> Result<Verdict, Error> {
        let project = self.project.open()?;
        let mut saves = SaveWatcher::start(project.root()).map_err(|error| Failure::Watch {
            folder: project.root(),
            detail: error.to_string(),
        })?;
        if let Some(pack) = &self.pack {
            saves.ignore(pack);
        }
        console.say(&wording::watching(project.root()));
        loop {
            let started = Instant::now();
            let checked = check_settled(&project, &mut saves);
            let answered = checked.and_then(|report| self.answer(&report, started, console));
            if let Err(error) = answered {
                console.fail(&error);
            }
            saves.wait();
        }
    }

    fn answer(&self, report: &Report, started: Instant, console: &Console) -> Result<(), Error> {
        // A game is waiting for the pack, so it goes first.
        let packed = self.pack(report, started);
        console.findings(report);
        match packed {
            Some(Ok(outcome)) => console.say(&outcome),
            // The code does not depend on the pack, so it is generated all the same.
            Some(Err(error)) => console.fail(&error),
            None => {}
        }
        let is_inferred = report.analysis().catalog.schema.inferred;
        let outcome = match report.catalog() {
            None => wording::not_generated_for_errors(),
            Some(_) if is_inferred => wording::only_checked(),
            Some(catalog) => describe_changes(&catalog.generate(&self.generate_options())?),
        };
        console.say(&wording::timed(&outcome, started.elapsed()));
        Ok(())
    }

    /// Writes the pack, if one was asked for and the sheets have no error.
    fn pack(&self, report: &Report, started: Instant) -> Option<Result<Text, Error>> {
        let file = self.pack.as_deref()?;
        let written = write_pack(&report.catalog()?, file, self.target.as_deref());
        Some(written.map(|outcome| wording::timed(&outcome, started.elapsed())))
    }

    fn generate_options(&self) -> GenerateOptions {
        match &self.target {
            Some(target) => GenerateOptions::default().target(target),
            None => GenerateOptions::default(),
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
