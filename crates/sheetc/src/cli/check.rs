//! `sheetc check`.

use std::path::PathBuf;

use clap::ValueEnum;

use super::{Console, ProjectPath, Verdict};
use crate::diagnostic::{FileName, text};
use crate::{Baseline, Error, Format};

#[derive(clap::Args)]
pub(super) struct Check {
    #[command(flatten)]
    project: ProjectPath,
    /// The format of the report on standard output
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    /// Also write the report in this format to this file; repeatable
    #[arg(long, value_name = "FORMAT=FILE", value_parser = report_file)]
    report: Vec<(Format, PathBuf)>,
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

fn report_file(argument: &str) -> Result<(Format, PathBuf), String> {
    let (format, file) = argument
        .split_once('=')
        .filter(|(_, file)| !file.is_empty())
        .ok_or("write it as FORMAT=FILE, such as html=report.html")?;
    let names = || {
        Format::value_variants()
            .iter()
            .filter_map(Format::to_possible_value)
            .map(|value| value.get_name().to_owned())
            .collect::<Vec<_>>()
            .join(", ")
    };
    Ok((
        Format::from_str(format, true).map_err(|_| format!("the formats are {}", names()))?,
        file.into(),
    ))
}

impl Check {
    pub(super) fn run(&self, console: &Console) -> Result<Verdict, Error> {
        let mut baseline = self
            .baseline
            .as_ref()
            .filter(|_| self.write_baseline.is_none())
            .map(Baseline::read)
            .transpose()?;
        let mut report = self.project.open()?.check()?;
        for (_, path) in &self.report {
            let name = FileName::new(&path.to_string_lossy());
            let is_input = name.extension() == "toml"
                || (crate::sheet::is_sheet_file(&name) && name.extension() != "txt")
                || report
                    .inputs()
                    .any(|input| input.canonicalize().ok() == path.canonicalize().ok());
            if is_input && path.exists() {
                return Err(Error::foreign(path));
            }
        }
        if let Some(path) = &self.write_baseline {
            let written = baseline.insert(Baseline::of(&report));
            written.write(path)?;
            let (count, path) = (written.len(), path.display());
            console.say(&text!(
                "listed {count} known finding(s) in {path}",
                "알려진 문제 {count}개를 {path} 파일에 기록했습니다"
            ));
        }
        if let Some(baseline) = &baseline {
            report = report.without(baseline);
            if let count @ 1.. = baseline.len() - report.summary().known {
                console.say(&text!(
                    "{count} finding(s) in the baseline are gone; drop them with --write-baseline",
                    "베이스라인의 문제 {count}개가 해결되었습니다. --write-baseline으로 정리하세요"
                ));
            }
        }
        console.print(&report.render(
            self.format,
            if self.format == Format::Text {
                console.out
            } else {
                console.file
            },
        ))?;
        self.report.iter().try_for_each(|(format, path)| {
            crate::output::replace(path, report.render(*format, console.file).as_bytes())
        })?;
        let summary = report.summary();
        Ok(
            if summary.errors > 0 || (self.deny_warnings && summary.warnings > 0) {
                Verdict::Failed
            } else {
                Verdict::Passed
            },
        )
    }
}
