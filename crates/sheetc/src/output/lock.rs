//! Keeps two runs from writing to one folder at once.

use std::fs::File;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io;
use std::path::Path;

/// The system releases it when it is dropped, or when the process is killed.
pub(crate) struct FolderLock {
    _file: File,
}

impl FolderLock {
    /// Waits until no other run holds the folder at this canonical path. There is no lock on a system
    /// that offers none.
    pub(crate) fn wait_for(folder: &Path) -> Option<Self> {
        let on_folder = File::open(folder).and_then(Self::on);
        on_folder
            .or_else(|_| stand_in_for(folder).and_then(Self::on))
            .ok()
    }

    fn on(file: File) -> io::Result<Self> {
        file.lock()?;
        Ok(Self { _file: file })
    }
}

/// Windows and some network drives cannot lock a folder, so an empty temporary file is locked in its
/// place. It is never removed, because another run may be waiting for it.
fn stand_in_for(folder: &Path) -> io::Result<File> {
    let mut hasher = DefaultHasher::new();
    folder.hash(&mut hasher);
    let name = format!("sheetc-{:016x}.lock", hasher.finish());
    File::options()
        .write(true)
        .create(true)
        .truncate(false)
        .open(std::env::temp_dir().join(name))
}
