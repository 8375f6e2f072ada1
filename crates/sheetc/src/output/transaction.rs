//! Several files replaced or removed together: staged first, then moved, and undone on failure.

use std::path::{Path, PathBuf};
use std::{fs, io};

use rayon::prelude::*;

use crate::error::Error;

/// It lies inside the folder that is written, so that a rename never crosses file systems.
const STAGING_FOLDER: &str = ".sheetc-staging";

/// What is to become of one file.
pub(super) struct FileUpdate<'a> {
    /// Relative to the folder that is written.
    pub(super) path: &'a str,
    /// `None` removes the file.
    pub(super) content: Option<&'a [u8]>,
}

/// Dropping it undoes a commit that did not finish, and cleans up in any case.
#[derive(Default)]
pub(super) struct Transaction {
    moves: Vec<FileMove>,
    /// How many of the moves were made and would have to be undone.
    moves_to_undo: usize,
    staging_folders: Vec<PathBuf>,
    /// The folders that were made or lost a file. Each is removed at the end if it is empty.
    maybe_empty: Vec<PathBuf>,
    /// Held so that two runs do not share a staging folder.
    locks: Vec<fs::File>,
}

impl Transaction {
    /// Prepares the updates of one folder, and changes none of its files.
    pub(super) fn stage(&mut self, folder: &Path, updates: &[FileUpdate<'_>]) -> Result<(), Error> {
        let staging = folder.join(STAGING_FOLDER);
        // Even with nothing to write, what a killed run left behind is cleared away.
        if updates.is_empty() && !staging.exists() {
            return Ok(());
        }
        self.make_folder(folder)?;
        self.open_staging(folder, &staging)
            .map_err(|error| Error::write(folder, error))?;

        let moves: Vec<FileMove> = updates
            .par_iter()
            .enumerate()
            .map(|(number, update)| FileMove::stage(folder, &staging, number, update))
            .collect::<Result<_, _>>()?;
        self.moves.extend(moves);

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
        for step in &self.moves {
            step.apply()
                .map_err(|error| Error::write(&step.destination, error))?;
            self.moves_to_undo += 1;
        }
        self.moves_to_undo = 0;
        Ok(())
    }

    fn make_folder(&mut self, folder: &Path) -> Result<(), Error> {
        let missing = folder
            .ancestors()
            .take_while(|step| !step.as_os_str().is_empty() && !step.exists());
        self.maybe_empty.extend(missing.map(Path::to_owned));
        fs::create_dir_all(folder).map_err(|error| Error::write(folder, error))
    }

    /// Locks `folder` and gives it an empty staging folder.
    fn open_staging(&mut self, folder: &Path, staging: &Path) -> io::Result<()> {
        let real_path = staging.canonicalize().ok();
        let mut others = self.staging_folders.iter();
        if others.any(|other| other.canonicalize().ok() == real_path) {
            return Err(io::Error::other("two crates would be written to it"));
        }
        // Windows cannot open a folder as a file, and goes without the lock.
        if let Ok(handle) = fs::File::open(folder)
            && handle.lock().is_ok()
        {
            self.locks.push(handle);
        }
        fs::remove_dir_all(staging).ok();
        fs::create_dir(staging)?;
        self.staging_folders.push(staging.to_owned());
        Ok(())
    }
}

impl Drop for Transaction {
    /// Nothing more can be done about a failure here, so each is passed over.
    fn drop(&mut self) {
        for step in self.moves[..self.moves_to_undo].iter().rev() {
            step.undo().ok();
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
            staged = Some(path);
        }
        Ok(Self {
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
        let updates = updates.map(|(path, content)| FileUpdate { path, content });

        let mut transaction = Transaction::default();
        transaction.stage(folder, &updates).unwrap();
        let error = transaction.commit().unwrap_err();

        assert_eq!(error.path(), Some(&*folder.join("not there to remove")));
        assert_eq!(fs::read_dir(folder).unwrap().count(), 2);
        for name in ["replaced", "removed"] {
            assert_eq!(fs::read_to_string(folder.join(name)).unwrap(), "old");
        }
    }
}
