//! Replaces or makes one file in one step.

use std::io::{self, Write};
use std::{fs, path::Path};

use tempfile::NamedTempFile;

use crate::error::Error;

/// A temporary file in the folder of `path`, from where one rename can put it in place.
pub(crate) fn staged_beside(path: &Path) -> io::Result<NamedTempFile> {
    let folder = match path.parent() {
        Some(folder) if !folder.as_os_str().is_empty() => folder,
        _ => Path::new("."),
    };
    // Unlike a usual temporary file, it gets the permissions of any other new file.
    tempfile::Builder::new()
        .prefix(".sheetc-")
        .make_in(folder, |name| fs::File::create_new(name))
}

/// Gives a file that the user named new content in one step, making its folder if need be.
pub(crate) fn replace(path: &Path, content: &[u8]) -> Result<(), Error> {
    // A link, a pipe or a device is written through, since renaming over it would remove it.
    if path.symlink_metadata().is_ok_and(|file| !file.is_file()) {
        return fs::write(path, content).map_err(|error| Error::write(path, error));
    }
    staged_with(path, content)?
        .persist(path)
        .map_err(|failure| Error::write(path, failure.error))?;
    Ok(())
}

/// Makes a file in one step, and fails if there is one already.
#[cfg(feature = "cli")]
pub(crate) fn create(path: &Path, content: &[u8]) -> Result<(), Error> {
    staged_with(path, content)?
        .persist_noclobber(path)
        .map_err(|failure| Error::write(path, failure.error))?;
    Ok(())
}

/// A temporary file beside `path` that holds `content`. The folder is made if need be.
fn staged_with(path: &Path, content: &[u8]) -> Result<NamedTempFile, Error> {
    let cannot_write = |error| Error::write(path, error);
    if let Some(folder) = path.parent() {
        fs::create_dir_all(folder).map_err(cannot_write)?;
    }
    let mut staged = staged_beside(path).map_err(cannot_write)?;
    staged.write_all(content).map_err(cannot_write)?;
    Ok(staged)
}
