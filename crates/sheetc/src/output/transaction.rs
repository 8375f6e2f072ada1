//! Several files replaced or removed together: staged first, then moved, and undone on failure.

use std::{
    fs, io,
    path::{Path, PathBuf},
};

use rayon::prelude::*;

use crate::error::Error;

const STAGING: &str = ".sheetc-staging";

struct Move {
    /// `None` removes the file.
    staged: Option<PathBuf>,
    to: PathBuf,
    /// Where the old file is kept until all moves are done.
    kept: PathBuf,
}

#[derive(Default)]
pub(super) struct Transaction {
    moves: Vec<Move>,
    done: usize,
    staging: Vec<PathBuf>,
    /// The folders that were made, or may be left empty.
    folders: Vec<PathBuf>,
    /// Held so that two runs do not share a staging folder.
    locks: Vec<fs::File>,
}

impl Transaction {
    fn make_folder(&mut self, folder: &Path) -> Result<(), Error> {
        let missing = folder
            .ancestors()
            .take_while(|step| *step != Path::new("") && !step.exists());
        self.folders.extend(missing.map(Path::to_owned));
        fs::create_dir_all(folder).map_err(|error| Error::write(folder, error))
    }

    /// Prepares to give each path below `folder` its content, or to remove it.
    pub(super) fn stage(
        &mut self,
        folder: &Path,
        files: &[(&str, Option<&[u8]>)],
    ) -> Result<(), Error> {
        let staging = folder.join(STAGING);
        if files.is_empty() && !staging.exists() {
            return Ok(());
        }
        self.make_folder(folder)?;
        if self
            .staging
            .iter()
            .any(|other| other.canonicalize().ok() == staging.canonicalize().ok())
        {
            return Err(Error::write(
                folder,
                io::Error::other("two crates would be written to it"),
            ));
        }
        // Windows cannot open a folder as a file, and goes without the lock.
        self.locks.extend(
            fs::File::open(folder)
                .ok()
                .filter(|handle| handle.lock().is_ok()),
        );
        fs::remove_dir_all(&staging).ok();
        fs::create_dir(&staging).map_err(|error| Error::write(folder, error))?;
        self.staging.push(staging.clone());
        let prepare = |(at, (path, bytes)): (usize, &(&str, Option<&[u8]>))| {
            let (staged, to) = (staging.join(format!("{at}.new")), folder.join(path));
            bytes
                .map_or(Ok(()), |bytes| fs::write(&staged, bytes))
                .map_err(|error| Error::write(&to, error))?;
            Ok(Move {
                staged: bytes.map(|_| staged),
                to,
                kept: staging.join(format!("{at}.old")),
            })
        };
        self.moves.extend(
            files
                .par_iter()
                .enumerate()
                .map(prepare)
                .collect::<Result<Vec<_>, Error>>()?,
        );
        for (path, bytes) in files {
            let Some(parent) = Path::new(path)
                .parent()
                .filter(|parent| *parent != Path::new(""))
                .map(|parent| folder.join(parent))
            else {
                continue;
            };
            if bytes.is_some() {
                self.make_folder(&parent)?
            } else {
                self.folders.push(parent)
            }
        }
        Ok(())
    }

    pub(super) fn commit(mut self) -> Result<(), Error> {
        for Move { staged, to, kept } in &self.moves {
            let moved = match staged {
                None => fs::rename(to, kept),
                // A link keeps the old content while the rename replaces it in one step.
                Some(staged) if to.exists() => fs::hard_link(to, kept)
                    .or_else(|_| fs::copy(to, kept).map(drop))
                    .and_then(|()| fs::rename(staged, to)),
                Some(staged) => fs::rename(staged, to),
            };
            moved.map_err(|error| Error::write(to, error))?;
            self.done += 1;
        }
        self.done = 0;
        Ok(())
    }
}

impl Drop for Transaction {
    /// Undoes an unfinished commit. Nothing more can be done about a failure here.
    fn drop(&mut self) {
        for Move { to, kept, .. } in self.moves[..self.done].iter().rev() {
            if kept.exists() {
                fs::rename(kept, to)
            } else {
                fs::remove_file(to)
            }
            .ok();
        }
        self.staging
            .iter()
            .for_each(|staging| drop(fs::remove_dir_all(staging)));
        self.folders.sort();
        // Only an empty folder can be removed this way.
        self.folders
            .iter()
            .rev()
            .for_each(|folder| drop(fs::remove_dir(folder)));
    }
}
