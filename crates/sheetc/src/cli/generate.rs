//! `sheetc generate` and `sheetc export`.

use std::path::PathBuf;

use super::{Console, ProjectPath, Verdict};
use crate::diagnostic::{Text, text};
use crate::presentation::counted;
use crate::{Catalog, Change, Difference, Error, GenerateOptions, Project};

#[derive(clap::Args)]
pub(super) struct Generate {
    #[command(flatten)]
    project: ProjectPath,
    /// Write one crate into this folder, in place of those that the project file names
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
pub(super) struct Export {
    #[command(flatten)]
    project: ProjectPath,
    /// Write a file for each table into this folder, in place of printing
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Export only what this target gets
    #[arg(long, value_name = "NAME")]
    target: Option<String>,
}

/// Checks a project and shows what was found.
pub(super) fn checked(project: &Project, console: &Console) -> Result<Option<Catalog>, Error> {
    let report = project.check()?;
    console.findings(&report);
    Ok(report.catalog())
}

pub(super) fn written(changes: &[Change]) -> Text {
    let common = |first: &Change| {
        first
            .path
            .ancestors()
            .skip(1)
            .find(|folder| changes.iter().all(|change| change.path.starts_with(folder)))
            .map(PathBuf::from)
    };
    let Some(folder) = changes.first().and_then(common) else {
        return text!("everything is up to date", "모두 최신 상태입니다");
    };
    let (count, files, folder) = (
        changes.len(),
        counted(changes.len(), "file"),
        folder.display(),
    );
    text!(
        "updated {files} in {folder}",
        "{folder}에서 파일 {count}개를 갱신했습니다"
    )
}

impl Generate {
    pub(super) fn run(&self, console: &Console) -> Result<Verdict, Error> {
        let Some(catalog) = checked(&self.project.open()?, console)? else {
            return Ok(Verdict::Failed);
        };
        let options = self
            .out
            .iter()
            .fold(GenerateOptions::default(), GenerateOptions::out);
        let options = self.target.iter().fold(options, GenerateOptions::target);
        let changes = if self.check {
            catalog.stale_files(&options)?
        } else {
            catalog.generate(&options)?
        };
        if !self.check || changes.is_empty() {
            console.say(&written(&changes));
            return Ok(Verdict::Passed);
        }
        for change in &changes {
            let path = change.path.display();
            console.say(&match change.difference {
                Difference::Missing => text!("missing: {path}", "없음: {path}"),
                Difference::Stale => text!("out of date: {path}", "오래됨: {path}"),
                Difference::LeftOver => text!("left over: {path}", "남은 파일: {path}"),
            });
        }
        let words = std::env::args_os()
            .skip(1)
            .map(|word| word.to_string_lossy().into_owned())
            .filter(|word| word != "--check");
        let command = words
            .map(|word| {
                if word.contains(' ') {
                    format!("\"{word}\"")
                } else {
                    word
                }
            })
            .collect::<Vec<_>>()
            .join(" ");
        console.say(&text!(
            "error: the generated code does not match the sheets; run `sheetc {command}`",
            "오류: 생성된 코드가 시트와 다릅니다. `sheetc {command}` 명령을 실행하세요"
        ));
        Ok(Verdict::Failed)
    }
}

impl Export {
    pub(super) fn run(&self, console: &Console) -> Result<Verdict, Error> {
        let Some(catalog) = checked(&self.project.open()?, console)? else {
            return Ok(Verdict::Failed);
        };
        match &self.out {
            Some(folder) => console.say(&written(&catalog.export(folder, self.target.as_deref())?)),
            None => console.print(&catalog.to_json(self.target.as_deref())?)?,
        }
        Ok(Verdict::Passed)
    }
}
