//! `sheetc generate` and `sheetc export`.

use std::path::{Path, PathBuf};

use super::command::{OverlaidProject, Verdict};
use super::console::Console;
use super::wording;
use crate::api::{Catalog, ExportOptions, GenerateOptions};
use crate::diagnostic::Text;
use crate::error::Error;
use crate::output::Change;

#[derive(clap::Args)]
pub(super) struct GenerateCommand {
    #[command(flatten)]
    project: OverlaidProject,
    /// Write one output into this folder, in place of those that the project file names
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Write nothing, and fail if a file is stale, missing or left over
    #[arg(long)]
    check: bool,
    /// Generate only this target
    #[arg(long, value_name = "NAME")]
    target: Option<String>,
}

#[derive(clap::Args)]
pub(super) struct ExportCommand {
    #[command(flatten)]
    project: OverlaidProject,
    /// Write a file for each table into this folder, in place of printing
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Export only what this target gets
    #[arg(long, value_name = "NAME")]
    target: Option<String>,
    /// Print the JSON Schema in place of the data or, with --out, also write one for each file
    #[arg(long)]
    schema: bool,
    /// Write 64-bit integers and decimals as strings, and name the table of each `Ref<A, B>`
    #[arg(long)]
    lossless: bool,
}

impl GenerateCommand {
    pub(super) fn run(&self, console: &Console) -> Result<Verdict, Error> {
        let Some(catalog) = checked_catalog(&self.project, console)? else {
            return Ok(Verdict::Failed);
        };
        for target in catalog.targets_without_tables(&self.options())? {
            console.say(&wording::note(&wording::target_without_tables(target)));
        }
        if self.check {
            return Ok(report_stale(
                &catalog.stale_files(&self.options())?,
                console,
            ));
        }
        let changes = catalog.generate(&self.options())?;
        console.say(&describe_changes(&changes));
        Ok(Verdict::Passed)
    }

    fn options(&self) -> GenerateOptions {
        let mut options = GenerateOptions::default();
        if let Some(folder) = &self.out {
            options = options.out(folder);
        }
        if let Some(target) = &self.target {
            options = options.target(target);
        }
        options
    }
}

impl ExportCommand {
    pub(super) fn run(&self, console: &Console) -> Result<Verdict, Error> {
        let Some(catalog) = checked_catalog(&self.project, console)? else {
            return Ok(Verdict::Failed);
        };
        let options = self.options();
        match &self.out {
            Some(folder) => {
                let changes = catalog.export_with(folder, &options)?;
                console.say(&describe_changes(&changes));
            }
            None if self.schema => console.print(&catalog.to_json_schema(&options)?)?,
            None => console.print(&catalog.to_json_with(&options)?)?,
        }
        Ok(Verdict::Passed)
    }

    fn options(&self) -> ExportOptions {
        ExportOptions::of_target(self.target.as_deref())
            .lossless(self.lossless)
            .schema_files(self.schema)
    }
}

/// Checks a project and shows what was found.
pub(super) fn checked_catalog(
    project: &OverlaidProject,
    console: &Console,
) -> Result<Option<Catalog>, Error> {
    let report = project.open()?.check()?;
    console.findings(&report);
    Ok(report.into_catalog())
}

pub(super) fn describe_changes(changes: &[Change]) -> Text {
    match common_folder(changes) {
        Some(folder) => wording::files_updated(changes.len(), folder),
        None => wording::up_to_date(),
    }
}

/// The deepest folder that holds all the changed files.
fn common_folder(changes: &[Change]) -> Option<&Path> {
    let mut folders = changes.first()?.path.parent()?.ancestors();
    folders.find(|folder| changes.iter().all(|change| change.path.starts_with(folder)))
}

fn report_stale(stale: &[Change], console: &Console) -> Verdict {
    if stale.is_empty() {
        console.say(&wording::up_to_date());
        return Verdict::Passed;
    }
    for change in stale {
        console.say(&wording::stale_file(change));
    }
    console.say(&wording::generate_again(&arguments_without_check()));
    Verdict::Failed
}

/// This process's arguments less `--check`, as they would be typed.
fn arguments_without_check() -> String {
    let mut arguments = Vec::new();
    for argument in std::env::args_os().skip(1) {
        let argument = argument.to_string_lossy();
        if argument.contains(' ') {
            arguments.push(format!("\"{argument}\""));
        } else if argument != "--check" {
            arguments.push(argument.into_owned());
        }
    }
    arguments.join(" ")
}
