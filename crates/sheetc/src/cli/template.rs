//! `sheetc template`.

use std::path::PathBuf;

use super::command::{ProjectPath, Verdict};
use super::console::Console;
use crate::diagnostic::{Rule, text};
use crate::error::{Error, Failure};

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
        let books = crate::template::workbooks(&report.analysis().catalog, console.file.language);
        let books = books.map_err(|error| Failure::Template {
            detail: error.to_string(),
        })?;
        for (file, content) in books {
            let path = self
                .out
                .as_deref()
                .unwrap_or(project.root())
                .join(file.as_str());
            let shown = path.display();
            if path.symlink_metadata().is_ok() {
                console.say(&text!(
                    "kept {shown}, which exists already",
                    "{shown} 파일은 이미 있어 그대로 두었습니다"
                ));
                continue;
            }
            crate::output::create(&path, &content)?;
            console.say(&text!("wrote {shown}", "{shown} 파일을 만들었습니다"));
        }
        Ok(Verdict::Passed)
    }
}
