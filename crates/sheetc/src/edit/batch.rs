//! Replaces several files of a project together.
//!
//! No system does that in one step. So every new file is first staged beside its place, a journal
//! that lists them is written, and only then are they moved. A failure undoes the moves. After a
//! kill, [`UnfinishedBatch`] makes the rest.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::refusal::Refusal;
use super::replace::{check_replaceable, flush_folder_of, replace_file, stage};
use crate::diagnostic::FileName;
use crate::output;

const JOURNAL: &str = ".sheetc-rename";
/// How the name of every staged file starts.
const STAGED_PREFIX: &str = ".sheetc-";

pub(crate) struct NewFile {
    pub(crate) name: FileName,
    /// It is replaced only if it still holds this.
    pub(crate) original: Vec<u8>,
    pub(crate) content: Vec<u8>,
}

/// The file that stopped a batch, and why.
pub(crate) type BatchFailure = (FileName, Refusal);

#[derive(Serialize, Deserialize)]
struct Journal {
    /// What the batch is for, in the user's words.
    label: String,
    moves: Vec<Move>,
}

#[derive(Serialize, Deserialize)]
struct Move {
    file: String,
    /// The name of the staged file, which is beside the file or a link's target.
    staged: String,
    old_hash: String,
    new_hash: String,
}

/// Replaces all the files or none. The caller holds the lock on `root`.
pub(crate) fn replace_files(
    root: &Path,
    label: &str,
    files: &[NewFile],
) -> Result<(), BatchFailure> {
    let batch = UnfinishedBatch::stage(root, label, files)?;
    for (done, step) in batch.journal.moves.iter().enumerate() {
        if let Err(refusal) = step.make(root) {
            // If this fails too, the journal stays, and the next run finishes the batch.
            if batch.undo(&files[..done]).is_ok() {
                batch.discard();
            }
            return Err((step.name(), refusal));
        }
    }
    batch.discard();
    Ok(())
}

/// A batch whose files are all staged, and not all in place.
pub(crate) struct UnfinishedBatch<'a> {
    root: &'a Path,
    journal: Journal,
}

impl<'a> UnfinishedBatch<'a> {
    /// The one that a killed run has left. The caller holds the lock on `root`.
    pub(crate) fn find(root: &'a Path) -> Option<Self> {
        let journal: Journal = serde_json::from_slice(&fs::read(root.join(JOURNAL)).ok()?).ok()?;
        let is_sound = journal.moves.iter().all(Move::names_a_staged_file);
        is_sound.then_some(Self { root, journal })
    }

    pub(crate) fn label(&self) -> &str {
        &self.journal.label
    }

    /// Makes the remaining moves, and returns the files that it keeps because they have changed.
    pub(crate) fn finish(self) -> Result<Vec<FileName>, BatchFailure> {
        let mut kept = Vec::new();
        for step in &self.journal.moves {
            let path = self.root.join(&step.file);
            if holds(&path, &step.new_hash) {
                continue;
            }
            let staged = step.staged_path(self.root);
            let is_staged = staged.is_ok_and(|staged| holds(&staged, &step.new_hash));
            if is_staged && holds(&path, &step.old_hash) {
                step.make(self.root).map_err(|why| (step.name(), why))?;
            } else {
                kept.push(step.name());
            }
        }
        self.discard();
        Ok(kept)
    }

    fn stage(root: &'a Path, label: &str, files: &[NewFile]) -> Result<Self, BatchFailure> {
        let journal = Journal {
            label: label.to_owned(),
            moves: Vec::new(),
        };
        let mut batch = Self { root, journal };
        match batch.stage_all(files) {
            Ok(()) => Ok(batch),
            Err(failure) => {
                batch.discard();
                Err(failure)
            }
        }
    }

    fn stage_all(&mut self, files: &[NewFile]) -> Result<(), BatchFailure> {
        for file in files {
            let step = Move::stage(self.root, file).map_err(|why| (file.name.clone(), why))?;
            self.journal.moves.push(step);
        }
        for step in &self.journal.moves {
            step.check(self.root).map_err(|why| (step.name(), why))?;
        }
        self.write_journal()
            .map_err(|error| (FileName::new(JOURNAL), error.into()))
    }

    fn write_journal(&self) -> io::Result<()> {
        let path = self.root.join(JOURNAL);
        let mut staged = output::staged_beside(&path)?;
        staged.write_all(&serde_json::to_vec_pretty(&self.journal)?)?;
        staged.as_file().sync_all()?;
        staged.persist(&path)?;
        flush_folder_of(&path);
        Ok(())
    }

    /// Each file is staged again first, so that a kill still leaves a batch that can be finished.
    fn undo(&self, moved: &[NewFile]) -> Result<(), Refusal> {
        for (file, step) in moved.iter().zip(&self.journal.moves).rev() {
            let path = self.root.join(&step.file);
            let staged = step.staged_path(self.root)?;
            if fs::hard_link(path.canonicalize()?, &staged).is_err() {
                fs::copy(&path, &staged)?;
            }
            replace_file(&path, &file.content, &file.original)?;
        }
        Ok(())
    }

    /// What cannot be removed does no harm: a journal whose moves are made has nothing to finish.
    fn discard(&self) {
        fs::remove_file(self.root.join(JOURNAL)).ok();
        for step in &self.journal.moves {
            step.staged_path(self.root).and_then(fs::remove_file).ok();
        }
    }
}

impl Move {
    fn stage(root: &Path, file: &NewFile) -> Result<Self, Refusal> {
        let target = root.join(file.name.as_str()).canonicalize()?;
        let (_, staged) = stage(&target, &file.content)?
            .keep()
            .map_err(io::Error::from)?;
        flush_folder_of(&staged);
        let staged = staged.file_name().unwrap_or_default();
        Ok(Self {
            file: file.name.to_string(),
            staged: staged.to_string_lossy().into_owned(),
            old_hash: hash(&file.original),
            new_hash: hash(&file.content),
        })
    }

    fn name(&self) -> FileName {
        FileName::new(&self.file)
    }

    fn names_a_staged_file(&self) -> bool {
        self.staged.starts_with(STAGED_PREFIX) && !self.staged.contains(['/', '\\'])
    }

    fn staged_path(&self, root: &Path) -> io::Result<PathBuf> {
        let target = root.join(&self.file).canonicalize()?;
        Ok(target.with_file_name(&self.staged))
    }

    fn check(&self, root: &Path) -> Result<(), Refusal> {
        let path = root.join(&self.file);
        check_replaceable(&path)?;
        if hash(&fs::read(&path)?) != self.old_hash {
            return Err(Refusal::ChangedMeanwhile);
        }
        Ok(())
    }

    fn make(&self, root: &Path) -> Result<(), Refusal> {
        self.check(root)?;
        let target = root.join(&self.file).canonicalize()?;
        fs::rename(self.staged_path(root)?, &target)?;
        flush_folder_of(&target);
        Ok(())
    }
}

fn holds(path: &Path, wanted_hash: &str) -> bool {
    fs::read(path).is_ok_and(|bytes| hash(&bytes) == wanted_hash)
}

fn hash(bytes: &[u8]) -> String {
    let digest = Sha256::digest(bytes);
    digest.iter().map(|byte| format!("{byte:02x}")).collect()
}

#[cfg(test)]
mod tests {
    use tempfile::TempDir;

    use super::*;

    const NAMES: [&str; 3] = ["a.csv", "b.csv", "c.csv"];

    fn project() -> (TempDir, Vec<NewFile>) {
        let folder = tempfile::tempdir().unwrap();
        let mut files = Vec::new();
        for name in NAMES {
            fs::write(folder.path().join(name), "old").unwrap();
            files.push(NewFile {
                name: FileName::new(name),
                original: b"old".to_vec(),
                content: b"new".to_vec(),
            });
        }
        (folder, files)
    }

    /// Also asserts that nothing else is left in the folder.
    fn contents(root: &Path) -> [String; 3] {
        assert_eq!(root.read_dir().unwrap().count(), NAMES.len());
        NAMES.map(|name| fs::read_to_string(root.join(name)).unwrap())
    }

    /// A batch cleans up nothing when it is dropped, so this is what a kill leaves.
    fn stop_after<'a>(moves: usize, root: &'a Path, files: &[NewFile]) -> UnfinishedBatch<'a> {
        let batch = UnfinishedBatch::stage(root, "label", files).unwrap();
        for step in &batch.journal.moves[..moves] {
            step.make(root).unwrap();
        }
        batch
    }

    #[test]
    fn a_batch_that_is_killed_after_any_move_can_be_finished() {
        for moves in 0..=NAMES.len() {
            let (folder, files) = project();
            stop_after(moves, folder.path(), &files);

            let found = UnfinishedBatch::find(folder.path()).unwrap();
            assert_eq!(found.label(), "label");
            assert_eq!(found.finish().unwrap(), []);
            assert_eq!(contents(folder.path()), ["new"; 3]);
        }
    }

    #[test]
    fn a_batch_that_is_killed_while_it_is_undone_can_be_finished() {
        let (folder, files) = project();
        stop_after(2, folder.path(), &files)
            .undo(&files[..2])
            .unwrap();

        let found = UnfinishedBatch::find(folder.path()).unwrap();
        assert_eq!(found.finish().unwrap(), []);
        assert_eq!(contents(folder.path()), ["new"; 3]);
    }

    #[test]
    fn a_file_that_was_saved_after_the_kill_is_kept() {
        let (folder, files) = project();
        stop_after(1, folder.path(), &files);
        fs::write(folder.path().join("b.csv"), "saved").unwrap();

        let kept = UnfinishedBatch::find(folder.path()).unwrap().finish();
        assert_eq!(kept.unwrap(), [FileName::new("b.csv")]);
        assert_eq!(contents(folder.path()), ["new", "saved", "new"]);
    }

    #[test]
    fn a_file_that_was_saved_meanwhile_stops_the_whole_batch() {
        let (folder, files) = project();
        fs::write(folder.path().join("c.csv"), "saved").unwrap();

        let (name, refusal) = replace_files(folder.path(), "", &files).unwrap_err();
        assert_eq!(name.as_str(), "c.csv");
        assert!(matches!(refusal, Refusal::ChangedMeanwhile));
        assert_eq!(contents(folder.path()), ["old", "old", "saved"]);
    }

    #[test]
    fn a_move_that_fails_undoes_those_before_it() {
        let (folder, mut files) = project();
        // The second move of one file finds that the first has changed it.
        files[2].name = FileName::new("a.csv");

        assert!(replace_files(folder.path(), "", &files).is_err());
        assert_eq!(contents(folder.path()), ["old"; 3]);
    }
}
