//! Several files replaced or removed together: staged first, then moved, and undone on failure.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::time::SystemTime;
use std::{fs, io};

use rayon::prelude::*;

use super::lock::FolderLock;
use crate::error::Error;

/// It lies inside the folder that is written, so that a rename never crosses file systems.
const STAGING_FOLDER: &str = ".sheetc-staging";

/// When an update is made. Each phase ends in all the folders before the next starts in any.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum WritePhase {
    /// The manifest gains the new files, so that the next run knows them if this one is killed.
    Announce,
    /// The folder is marked as unfinished.
    Guard,
    Remove,
    Write,
    Unguard,
}

/// What is to become of one file.
pub(super) struct FileUpdate<'a> {
    phase: WritePhase,
    /// Relative to the folder that is written.
    path: &'a str,
    /// `None` removes the file.
    content: Option<&'a [u8]>,
    /// The time that the file is to show, if not the present.
    pub(super) modified: Option<SystemTime>,
}

impl<'a> FileUpdate<'a> {
    pub(super) fn new(phase: WritePhase, path: &'a str, content: Option<&'a [u8]>) -> Self {
        Self {
            phase,
            path,
            content,
            modified: None,
        }
    }
}

/// Dropping it undoes a commit that did not finish, and cleans up in any case.
#[derive(Default)]
pub(super) struct Transaction {
    /// In the order in which they are made.
    moves: Vec<FileMove>,
    /// How many of the moves were made and would have to be undone.
    moves_to_undo: usize,
    staging_folders: Vec<PathBuf>,
    /// The folders that were made or lost a file. Each is removed at the end if it is empty.
    maybe_empty: Vec<PathBuf>,
    locks: Vec<FolderLock>,
}

impl Transaction {
    /// Makes the folders if need be, and waits until no other run is writing to them.
    pub(super) fn begin<'a>(folders: impl Iterator<Item = &'a Path>) -> Result<Self, Error> {
        let mut transaction = Self::default();
        let mut real_paths = BTreeSet::new();
        for folder in folders {
            transaction.make_folder(folder)?;
            // An empty path is the working directory.
            let real_path = folder
                .join(".")
                .canonicalize()
                .or_else(|_| std::path::absolute(folder));
            let real_path = real_path.map_err(|error| Error::write(folder, error))?;
            if !real_paths.insert(real_path) {
                let error = io::Error::other("two crates would be written to it");
                return Err(Error::write(folder, error));
            }
        }
        // All runs lock in the same order, so that no two wait for each other.
        for folder in &real_paths {
            transaction.locks.extend(FolderLock::wait_for(folder));
        }
        Ok(transaction)
    }

    /// Prepares the updates of one folder, and changes none of its files.
    pub(super) fn stage(&mut self, folder: &Path, updates: &[FileUpdate<'_>]) -> Result<(), Error> {
        let staging = folder.join(STAGING_FOLDER);
        // Even with nothing to write, what a killed run left behind is cleared away.
        fs::remove_dir_all(&staging).ok();
        if updates.is_empty() {
            return Ok(());
        }
        fs::create_dir(&staging).map_err(|error| Error::write(folder, error))?;
        self.staging_folders.push(staging.clone());

        let moves: Vec<FileMove> = updates
            .par_iter()
            .enumerate()
            .map(|(number, update)| FileMove::stage(folder, &staging, number, update))
            .collect::<Result<_, _>>()?;
        self.moves.extend(moves);
        self.moves.sort_by_key(|step| step.phase);

        for update in updates {
            let Some((subfolder, _)) = update.path.rsplit_once('/') else {
                continue;
            };
            match update.content {
                Some(_) => self.make_folder(&folder.join(subfolder))?,
                None => self.maybe_empty.push(folder.join(subfolder)),
            }
        }
        Ok(())
    }

    /// Puts every staged file in place.
    pub(super) fn commit(mut self) -> Result<(), Error> {
        while !self.is_done() {
            self.make_next_move()?;
        }
        self.moves_to_undo = 0;
        Ok(())
    }

    pub(super) fn is_done(&self) -> bool {
        self.moves_to_undo == self.moves.len()
    }

    pub(super) fn make_next_move(&mut self) -> Result<(), Error> {
        let step = &self.moves[self.moves_to_undo];
        step.apply()
            .map_err(|error| Error::write(&step.destination, error))?;
        self.moves_to_undo += 1;
        Ok(())
    }

    fn make_folder(&mut self, folder: &Path) -> Result<(), Error> {
        let missing = folder
            .ancestors()
            .take_while(|step| !step.as_os_str().is_empty() && !step.exists());
        self.maybe_empty.extend(missing.map(Path::to_owned));
        fs::create_dir_all(folder).map_err(|error| Error::write(folder, error))
    }
}

impl Drop for Transaction {
    /// Nothing more can be done about a failure here, so none is reported.
    fn drop(&mut self) {
        for step in self.moves[..self.moves_to_undo].iter().rev() {
            // Going on would take the guard off a mix of old and new files.
            if step.undo().is_err() {
                break;
            }
        }
        for staging in &self.staging_folders {
            fs::remove_dir_all(staging).ok();
        }
        // In this order a folder comes before the one that holds it. Only an empty one is removed.
        self.maybe_empty.sort();
        for folder in self.maybe_empty.iter().rev() {
            fs::remove_dir(folder).ok();
        }
    }
}

struct FileMove {
    phase: WritePhase,
    /// The new content. `None` removes the file.
    staged: Option<PathBuf>,
    destination: PathBuf,
    /// Where the old file is kept until all moves are done.
    backup: PathBuf,
}

impl FileMove {
    /// Writes an update's content into `staging`, under a `number` that no other update has.
    fn stage(
        folder: &Path,
        staging: &Path,
        number: usize,
        update: &FileUpdate<'_>,
    ) -> Result<Self, Error> {
        let destination = folder.join(update.path);
        let mut staged = None;
        if let Some(content) = update.content {
            let path = staging.join(format!("{number}.new"));
            fs::write(&path, content).map_err(|error| Error::write(&destination, error))?;
            if let Some(time) = update.modified {
                // The wrong time costs at most a needless rebuild.
                let file = fs::File::options().write(true).open(&path);
                file.and_then(|file| file.set_modified(time)).ok();
            }
            staged = Some(path);
        }
        Ok(Self {
            phase: update.phase,
            staged,
            destination,
            backup: staging.join(format!("{number}.old")),
        })
    }

    fn apply(&self) -> io::Result<()> {
        let Some(staged) = &self.staged else {
            return fs::rename(&self.destination, &self.backup);
        };
        // A link or a copy keeps the old content, so that the rename can replace it in one step.
        if self.destination.exists() && fs::hard_link(&self.destination, &self.backup).is_err() {
            fs::copy(&self.destination, &self.backup)?;
        }
        fs::rename(staged, &self.destination)
    }

    fn undo(&self) -> io::Result<()> {
        if self.backup.exists() {
            fs::rename(&self.backup, &self.destination)
        } else {
            fs::remove_file(&self.destination)
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_commit_that_fails_half_way_is_undone() {
        let folder = tempfile::tempdir().unwrap();
        let folder = folder.path();
        fs::write(folder.join("replaced"), "old").unwrap();
        fs::write(folder.join("removed"), "old").unwrap();
        let new = Some(&b"new"[..]);
        let updates = [
            ("replaced", new),
            ("removed", None),
            ("made/file", new),
            ("not there to remove", None),
        ];
        let updates =
            updates.map(|(path, content)| FileUpdate::new(WritePhase::Write, path, content));

        let mut transaction = Transaction::begin([folder].into_iter()).unwrap();
        transaction.stage(folder, &updates).unwrap();
        let error = transaction.commit().unwrap_err();

        assert_eq!(error.path(), Some(&*folder.join("not there to remove")));
        assert_eq!(fs::read_dir(folder).unwrap().count(), 2);
        for name in ["replaced", "removed"] {
            assert_eq!(fs::read_to_string(folder.join(name)).unwrap(), "old");
        }
    }
}
