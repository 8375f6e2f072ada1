//! `sheetc init`.

use std::path::PathBuf;

use super::{Console, Verdict};
use crate::diagnostic::{FileName, text};
use crate::error::Failure;
use crate::presentation::counted;
use crate::schema::PROJECT_FILE;
use crate::{Error, Project};

#[derive(clap::Args)]
pub(super) struct Init {
    /// The folder of the sheets
    #[arg(default_value = ".")]
    dir: PathBuf,
}

impl Init {
    pub(super) fn run(&self, console: &Console) -> Result<Verdict, Error> {
        let (path, folder) = (self.dir.join(PROJECT_FILE), self.dir.display());
        let shown = path.display();
        if path.symlink_metadata().is_ok() {
            return Err(Failure::ProjectFileExists(&path).into());
        }
        let project = Project::bare(&self.dir)?;
        let proposal = project.pipeline().propose(project.files());
        for (place, why) in &proposal.left_out {
            console.say(&text!(
                "left out {place}: {why}",
                "제외함 {place}: {why}",
                why
            ));
        }
        if proposal.tables == 0 {
            return Err(Failure::NoTables(&self.dir).into());
        }
        crate::output::create(&path, proposal.text.as_bytes())?;
        let (count, tables) = (proposal.tables, counted(proposal.tables, "table"));
        console.say(&text!(
            "wrote {shown} with {tables}; its comments mark the doubtful guesses",
            "테이블 {count}개로 {shown} 파일을 만들었습니다. 불확실한 추측에는 주석을 달았습니다"
        ));
        console.say(&match project.report(project.pipeline().run_declared(project.files(), &FileName::new(PROJECT_FILE), proposal.text.as_bytes())).summary().errors {
            0 => text!("next: `sheetc generate {folder}` writes the Rust crate", "다음: `sheetc generate {folder}` 명령으로 Rust 크레이트를 만드세요"),
            count => {
                let errors = counted(count, "error");
                text!("next: `sheetc check {folder}` shows {errors} to mend, in the sheets or in a guess; then run `sheetc generate {folder}`", "다음: `sheetc check {folder}` 명령으로 오류 {count}개를 확인해 시트나 추측을 고친 뒤 `sheetc generate {folder}` 명령을 실행하세요")
            }
        });
        Ok(Verdict::Passed)
    }
}
