//! `sheetc check`.

use super::{Console, ProjectPath, Verdict};
use crate::{Error, Format};

#[derive(clap::Args)]
pub(super) struct Check {
    #[command(flatten)]
    project: ProjectPath,
    /// The format of the report on standard output
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    /// Fail on warnings too
    #[arg(long)]
    deny_warnings: bool,
}

impl Check {
    pub(super) fn run(&self, console: &Console) -> Result<Verdict, Error> {
        let report = self.project.open()?.check()?;
        console.print(&report.render(self.format, console.out))?;
        let summary = report.summary();
        Ok(if summary.errors > 0 || (self.deny_warnings && summary.warnings > 0) {
            Verdict::Failed
        } else {
            Verdict::Passed
        })
    }
}
