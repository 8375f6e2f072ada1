//! Replaces one file in one step.

use std::{fs, io, path::Path};

use crate::error::Error;

/// A temporary file in the folder of `path`, from where one rename can put it in place.
pub(crate) fn staged_beside(path: &Path) -> Result<tempfile::NamedTempFile, Error> {
    let folder = path
        .parent()
        .filter(|folder| *folder != Path::new(""))
        .unwrap_or(Path::new("."));
    // Unlike a usual temporary file, it gets the permissions of any other new file.
    let create = |name: &Path| fs::File::create_new(name);
    tempfile::Builder::new()
        .prefix(".sheetc-")
        .make_in(folder, create)
        .map_err(|error| Error::write(path, error))
}

/// Gives a file that the user named new content in one step, making its folder if need be.
pub(crate) fn replace(path: &Path, content: &[u8]) -> Result<(), Error> {
    let fail = |error| Error::write(path, error);
    // A link, a pipe or a device is written through, since renaming over it would remove it.
    if path.symlink_metadata().is_ok_and(|file| !file.is_file()) {
        return fs::write(path, content).map_err(fail);
    }
    path.parent()
        .map_or(Ok(()), fs::create_dir_all)
        .map_err(fail)?;
    let mut staged = staged_beside(path)?;
    io::Write::write_all(&mut staged, content)
        .and_then(|()| staged.persist(path).map(drop).map_err(|error| error.error))
        .map_err(fail)
}

/// Makes a file in one step, and fails if there is one already.
#[cfg(feature = "cli")]
pub(crate) fn create(path: &Path, content: &[u8]) -> Result<(), Error> {
    let fail = |error| Error::write(path, error);
    path.parent()
        .map_or(Ok(()), fs::create_dir_all)
        .map_err(fail)?;
    let mut staged = staged_beside(path)?;
    std::io::Write::write_all(&mut staged, content).map_err(fail)?;
    staged
        .persist_noclobber(path)
        .map(drop)
        .map_err(|error| fail(error.error))
}
