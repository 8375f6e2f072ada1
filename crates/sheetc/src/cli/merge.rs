//! `sheetc merge`: a merge driver for git.

use std::fs;
use std::path::{Path, PathBuf};

use super::command::Verdict;
use super::console::Console;
use crate::api::Project;
use crate::diagnostic::FileName;
use crate::edit::combine::{Side, Three};
use crate::edit::replace_file;
use crate::error::{Error, Failure};
use crate::merge::{self, MergeOptions, MergeOutcome, wording};
use crate::{output, sheet};

#[derive(clap::Args)]
pub(super) struct MergeCommand {
    /// The version that both sides started from; it may be empty
    #[arg(value_name = "BASE")]
    base_file: PathBuf,
    /// Our version, which is replaced by the result
    #[arg(value_name = "OURS")]
    our_file: PathBuf,
    /// Their version
    #[arg(value_name = "THEIRS")]
    their_file: PathBuf,
    /// Where the file belongs, which tells its format and its project [default: OURS]
    #[arg(long)]
    path: Option<PathBuf>,
    /// Settle conflicts for our side
    #[arg(long, conflicts_with = "theirs")]
    ours: bool,
    /// Settle conflicts for their side
    #[arg(long)]
    theirs: bool,
}

impl MergeCommand {
    pub(super) fn run(&self, console: &Console) -> Result<Verdict, Error> {
        let read = |path: &Path| fs::read(path).map_err(|error| Error::read(path, error));
        let bytes = Three {
            base: read(&self.base_file)?,
            ours: read(&self.our_file)?,
            theirs: read(&self.their_file)?,
        };
        let path = self.path.as_ref().unwrap_or(&self.our_file);
        let absolute = std::path::absolute(path).map_err(|error| Error::read(path, error))?;
        let project = absolute
            .parent()
            .and_then(|folder| Project::find(folder).ok());
        let file = name_in_project(&absolute, project.as_ref());
        let options = MergeOptions {
            file: &with_known_extension(file, &bytes.ours),
            project: project.as_ref().map(Project::files),
            winner: self.winner(),
            language: console.file.language,
        };
        let outcome = merge::merge(bytes.map(Vec::as_slice), options);

        if outcome.needs_copy {
            keep_copy(
                &absolute.with_file_name(sheet::conflict_copy_of(options.file).base()),
                &bytes.theirs,
            )?;
        }
        if outcome.bytes != bytes.ours {
            let path = &self.our_file;
            replace_file(path, &bytes.ours, &outcome.bytes).map_err(|why| {
                Failure::ProjectFileNotReplaced {
                    path,
                    why: why.text(),
                }
            })?;
        }
        Ok(tell(
            &outcome,
            &FileName::new(&path.to_string_lossy()),
            console,
        ))
    }

    fn winner(&self) -> Option<Side> {
        let ours = self.ours.then_some(Side::Ours);
        ours.or(self.theirs.then_some(Side::Theirs))
    }
}

fn tell(outcome: &MergeOutcome, file: &FileName, console: &Console) -> Verdict {
    for conflict in &outcome.conflicts {
        console.say(&wording::conflict(file, conflict));
    }
    for remark in &outcome.remarks {
        console.say(&wording::remark(file, remark));
    }
    let open = outcome.conflicts.iter().filter(|it| it.winner.is_none());
    match open.count() {
        0 => Verdict::Passed,
        open => {
            console.say(&wording::summary(file, open));
            Verdict::Failed
        }
    }
}

/// The path from the project's folder, which may lead up out of it.
fn name_in_project(path: &Path, project: Option<&Project>) -> FileName {
    let file = FileName::new(&path.to_string_lossy());
    let folders = project
        .into_iter()
        .flat_map(|project| project.root().ancestors());
    for (steps_up, folder) in folders.enumerate() {
        if let Some(below) = file.below(&FileName::new(&folder.to_string_lossy())) {
            return FileName::new(&("../".repeat(steps_up) + below));
        }
    }
    FileName::new(file.base())
}

/// Git's temporary files have no extension, and a text sheet is known by nothing else.
fn with_known_extension(file: FileName, content: &[u8]) -> FileName {
    if sheet::is_sheet_file(&file) {
        return file;
    }
    let extension = if content.starts_with(b"PK\x03\x04") {
        "xlsx"
    } else {
        "csv"
    };
    file.sibling(&format!(
        "{}.{extension}",
        file.base().trim_start_matches('.')
    ))
}

/// A copy with other content is from an earlier merge, and holds changes that nobody has settled.
fn keep_copy(path: &Path, content: &[u8]) -> Result<(), Error> {
    match fs::read(path) {
        Ok(existing) if existing == content => Ok(()),
        Ok(_) => Err(Failure::EarlierConflict(path).into()),
        Err(_) => output::create(path, content),
    }
}
