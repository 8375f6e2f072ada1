//! `sheetc git-setup`: has git merge sheets with `merge`, and show workbooks with `cat`.

use std::path::{Path, PathBuf};
use std::{fs, io};

use super::command::Verdict;
use super::console::Console;
use super::wording;
use crate::diagnostic::Language;
use crate::error::{Error, Failure};
use crate::files::GitSettings;
use crate::merge::{DIFF_DRIVER, MERGE_DRIVER, with_sheet_attributes};
use crate::output;

#[derive(clap::Args)]
pub(super) struct GitSetupCommand {
    /// A folder of the repository; the sheets in it and below it are set up [default: its top folder]
    dir: Option<PathBuf>,
}

impl GitSetupCommand {
    pub(super) fn run(&self, console: &Console) -> Result<Verdict, Error> {
        let folder = self.dir.as_deref().unwrap_or(Path::new("."));
        let refused = |error: io::Error| Failure::Git {
            folder,
            git_said: error.to_string(),
        };
        let git = GitSettings::around(folder);
        let top = git.top_folder().map_err(refused)?;
        let path = self.dir.as_ref().unwrap_or(&top).join(".gitattributes");
        let existing = match fs::read(&path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Vec::new(),
            read => read.map_err(|error| Error::read(&path, error))?,
        };
        for (name, value) in settings(console.file.language) {
            git.set(&name, &value).map_err(refused)?;
        }
        let attributes = with_sheet_attributes(&existing);
        if attributes != existing {
            output::replace(&path, &attributes)?;
            console.say(&wording::attributes_written(&path));
        }
        console.say(&wording::git_is_set_up());
        Ok(Verdict::Passed)
    }
}

/// A git client with windows is no terminal, so the driver is told a language that was asked for.
fn settings(language: Language) -> [(String, String); 3] {
    let mut driver = "sheetc merge %O %A %B --path=%P".to_owned();
    if language != Language::default() {
        driver += &format!(" --lang {}", language.tag());
    }
    [
        (
            format!("merge.{MERGE_DRIVER}.name"),
            "sheets, by key and column".to_owned(),
        ),
        (format!("merge.{MERGE_DRIVER}.driver"), driver),
        (
            format!("diff.{DIFF_DRIVER}.textconv"),
            "sheetc cat".to_owned(),
        ),
    ]
}
