//! `sheetc fix`.

use super::command::{ProjectPath, Verdict};
use super::console::Console;
use crate::error::Error;
use crate::escape::terminal;
use crate::fix::{self, FixOptions, FixOutcome, FixScope, WriteMode, wording};

#[derive(clap::Args)]
pub(super) struct Fix {
    #[command(flatten)]
    project: ProjectPath,
    /// Say what would change, and write nothing
    #[arg(long)]
    dry_run: bool,
    /// Also apply the "did you mean" suggestions for headers and cells
    #[arg(long)]
    suggested: bool,
}

impl Fix {
    pub(super) fn run(&self, console: &Console) -> Result<Verdict, Error> {
        let options = self.options();
        let project = self.project.open()?;
        let FixOutcome {
            fixes,
            remaining,
            write_error,
        } = fix::run(&project, options)?;

        let mut lines = String::new();
        for fix in &fixes {
            let line = wording::describe(fix, options.mode);
            lines += &terminal(line.get(console.out.language));
            lines.push('\n');
        }
        console.print(&lines)?;
        let report = project.report(remaining);
        console.findings(&report);
        console.say(&wording::summary(&fixes, options.mode));
        if let Some(error) = write_error {
            return Err(error);
        }
        if report.summary().errors > 0 {
            return Ok(Verdict::Failed);
        }
        Ok(Verdict::Passed)
    }

    fn options(&self) -> FixOptions {
        let scope = if self.suggested {
            FixScope::Suggested
        } else {
            FixScope::Safe
        };
        let mode = if self.dry_run {
            WriteMode::DryRun
        } else {
            WriteMode::Write
        };
        FixOptions { scope, mode }
    }
}
