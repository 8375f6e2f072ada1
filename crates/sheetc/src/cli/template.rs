//! `sheetc template`.

use std::path::{Path, PathBuf};

use super::command::{ProjectPath, Verdict};
use super::console::Console;
use crate::diagnostic::Rule;
use crate::error::{Error, Failure};
use crate::output;
use crate::template::{self, TemplateFile, wording};

#[derive(clap::Args)]
pub(super) struct Template {
    #[command(flatten)]
    project: ProjectPath,
    /// The folder to write into [default: the project's]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
}

impl Template {
    pub(super) fn run(&self, console: &Console) -> Result<Verdict, Error> {
        let project = self.project.open()?;
        let mut analysis = project.analyse(project.files())?;
        // Sheets that are missing or wrong are the very reason to want a template.
        analysis
            .findings
            .retain(|finding| finding.rule == Rule::InvalidSchema);
        let report = project.report(analysis);
        if report.summary().errors > 0 {
            console.findings(&report);
            return Ok(Verdict::Failed);
        }
        let files = template::workbooks(&report.analysis().catalog, console.file.language);
        let files = files.map_err(|error| Failure::Template {
            detail: error.to_string(),
        })?;
        let folder = self.out.as_deref().unwrap_or(project.root());
        for file in &files {
            write_unless_present(file, folder, console)?;
        }
        Ok(Verdict::Passed)
    }
}

fn write_unless_present(
    file: &TemplateFile,
    folder: &Path,
    console: &Console,
) -> Result<(), Error> {
    let path = folder.join(file.name.as_str());
    if path.symlink_metadata().is_ok() {
        console.say(&wording::kept_existing(&path));
    } else {
        output::create(&path, &file.bytes)?;
        console.say(&wording::wrote(&path));
        for remark in &file.remarks {
            console.say(remark);
        }
    }
    Ok(())
}
