//! `sheetc fix`.

use super::{Console, ProjectPath, Verdict};
use crate::Error;
use crate::diagnostic::{Text, text};
use crate::escape::terminal;
use crate::fix::{self, Mend, Options, Outcome};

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
        let options = Options {
            suggested: self.suggested,
            dry_run: self.dry_run,
        };
        let project = self.project.open()?;
        let Outcome { mends, report } = fix::run(&project, options)?;
        let report = project.report(report);
        let line = |mend| {
            format!(
                "{}\n",
                terminal(self.describe(mend).get(console.out.language))
            )
        };
        console.print(&mends.iter().map(line).collect::<String>())?;
        console.findings(&report);
        let left = mends.iter().filter(|mend| mend.declined.is_some()).count();
        let fixed = mends.len() - left;
        let done = match fixed {
            0 if left == 0 => text!("nothing to fix", "고칠 것이 없습니다"),
            _ if self.dry_run => text!(
                "would fix {fixed} cell(s); nothing was written",
                "셀 {fixed}개를 고칠 수 있습니다. 파일은 바꾸지 않았습니다"
            ),
            _ => text!("fixed {fixed} cell(s)", "셀 {fixed}개를 고쳤습니다"),
        };
        let rest = text!(
            "{left} must be typed by hand",
            "{left}개는 직접 입력해야 합니다"
        );
        console.say(&if left == 0 { done } else { done.then(&rest) });
        Ok(if report.summary().errors > 0 {
            Verdict::Failed
        } else {
            Verdict::Passed
        })
    }

    /// The texts are shown in full, since one of them may have to be typed.
    fn describe(
        &self,
        Mend {
            at,
            old,
            new,
            declined,
        }: &Mend,
    ) -> Text {
        match declined {
            Some(why) => text!(
                "not fixed {at}: {why}; type `{new}` in place of `{old}`",
                "고치지 않음 {at}: {why}. `{old}` 대신 `{new}` 값을 입력하세요",
                why
            ),
            None if self.dry_run => text!(
                "would fix {at}: `{old}` → `{new}`",
                "고칠 예정 {at}: `{old}` → `{new}`"
            ),
            None => text!(
                "fixed {at}: `{old}` → `{new}`",
                "고침 {at}: `{old}` → `{new}`"
            ),
        }
    }
}
