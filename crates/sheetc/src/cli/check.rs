//! `sheetc check`.

use std::path::{Path, PathBuf};

use clap::ValueEnum;

use super::command::{OverlaidProject, Verdict};
use super::console::Console;
use super::wording;
use crate::api::{Baseline, Report};
use crate::diagnostic::FileName;
use crate::error::Error;
use crate::files::Disk;
use crate::import::luban;
use crate::report::Format;
use crate::schema::PROJECT_FILE;
use crate::{output, sheet};

#[derive(clap::Args)]
pub(super) struct CheckCommand {
    #[command(flatten)]
    project: OverlaidProject,
    /// The format of the report on standard output
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    /// Also write the report in this format to this file; repeatable
    #[arg(long, value_name = "FORMAT=FILE", value_parser = ReportFile::parse)]
    report: Vec<ReportFile>,
    /// Fail on warnings too
    #[arg(long)]
    deny_warnings: bool,
    /// Leave out the findings that this file lists
    #[arg(long, value_name = "FILE")]
    baseline: Option<PathBuf>,
    /// List today's errors and warnings in this file, for --baseline
    #[arg(long, value_name = "FILE")]
    write_baseline: Option<PathBuf>,
}

/// The value of one `--report`.
#[derive(Clone)]
struct ReportFile {
    format: Format,
    path: PathBuf,
}

impl ReportFile {
    fn parse(argument: &str) -> Result<Self, String> {
        let (format, path) = argument
            .split_once('=')
            .filter(|(_, path)| !path.is_empty())
            .ok_or("write it as FORMAT=FILE, such as html=report.html")?;
        let ignore_case = true;
        let format = Format::from_str(format, ignore_case)
            .map_err(|_| format!("the formats are {}", format_names().join(", ")))?;
        Ok(Self {
            format,
            path: path.into(),
        })
    }
}

fn format_names() -> Vec<String> {
    Format::value_variants()
        .iter()
        .filter_map(Format::to_possible_value)
        .map(|value| value.get_name().to_owned())
        .collect()
}

impl CheckCommand {
    pub(super) fn run(&self, console: &Console) -> Result<Verdict, Error> {
        let verdict = self.check(console);
        let folder = self.project.start();
        if luban::is_project(&Disk::new(folder)) && !folder.join(PROJECT_FILE).exists() {
            console.say(&wording::init_translates_luban(folder));
        }
        verdict
    }

    fn check(&self, console: &Console) -> Result<Verdict, Error> {
        // It is read first, so that a wrong path fails before a long check.
        let mut baseline = self.read_baseline()?;
        let mut report = self.project.open()?.check()?;
        for file in &self.report {
            if would_overwrite_input(&file.path, &report) {
                return Err(Error::foreign(&file.path));
            }
        }
        if let Some(path) = &self.write_baseline {
            baseline = Some(write_baseline(&report, path, console)?);
        }
        if let Some(baseline) = &baseline {
            report = apply_baseline(report, baseline, console);
        }
        if self.deny_warnings {
            report = report.denying_warnings();
        }
        self.write_reports(&report, console)?;
        if report.verdict().is_pass() {
            Ok(Verdict::Passed)
        } else {
            Ok(Verdict::Failed)
        }
    }

    /// `--write-baseline` takes the place of `--baseline`, whose file then need not exist.
    fn read_baseline(&self) -> Result<Option<Baseline>, Error> {
        match (&self.baseline, &self.write_baseline) {
            (Some(path), None) => Ok(Some(Baseline::read(path)?)),
            _ => Ok(None),
        }
    }

    fn write_reports(&self, report: &Report, console: &Console) -> Result<(), Error> {
        let options = if self.format == Format::Text {
            console.out
        } else {
            console.file
        };
        console.print(&report.render(self.format, options))?;
        for file in &self.report {
            let rendered = report.render(file.format, console.file);
            output::replace(&file.path, rendered.as_bytes())?;
        }
        Ok(())
    }
}

/// Whether there is a file at a path that this project reads, or that looks as if another might.
fn would_overwrite_input(path: &Path, report: &Report) -> bool {
    if !path.exists() {
        return false;
    }
    let name = FileName::new(&path.to_string_lossy());
    let looks_like_input = match name.extension().as_str() {
        "toml" => true,
        // A sheet may have this extension, but so may an earlier report.
        "txt" => false,
        _ => sheet::is_sheet_file(&name),
    };
    let real_path = path.canonicalize().ok();
    looks_like_input
        || report
            .inputs()
            .any(|input| input.canonicalize().ok() == real_path)
}

fn write_baseline(report: &Report, path: &Path, console: &Console) -> Result<Baseline, Error> {
    let baseline = Baseline::of(report);
    baseline.write(path)?;
    console.say(&wording::baseline_written(baseline.len(), path));
    Ok(baseline)
}

fn apply_baseline(report: Report, baseline: &Baseline, console: &Console) -> Report {
    let report = report.without(baseline);
    let gone = baseline.len() - report.summary().known;
    if gone > 0 {
        console.say(&wording::known_findings_gone(gone));
    }
    report
}
