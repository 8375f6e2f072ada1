//! The files on the disk.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::SystemTime;
use std::{fs, io};

use super::interface::{EntryKind, Files, FolderEntry, Metadata, Version};
use crate::diagnostic::FileName;

pub(crate) struct Disk {
    root: PathBuf,
}

impl Disk {
    pub(crate) fn new(root: &Path) -> Self {
        Self {
            root: root.to_owned(),
        }
    }

    fn path(&self, name: &FileName) -> PathBuf {
        // Joining nothing would add a slash, and the root may be a file.
        if name.as_str().is_empty() {
            return self.root.clone();
        }
        self.root.join(name.as_str())
    }
}

impl Files for Disk {
    fn metadata(&self, path: &FileName) -> io::Result<Metadata> {
        let metadata = self.path(path).metadata()?;
        Ok(Metadata {
            kind: kind_of(metadata.file_type()),
            len: metadata.len(),
            version: Version::Saved {
                changed: time_of_change(&metadata),
                len: metadata.len(),
            },
        })
    }

    fn list(&self, folder: &FileName) -> io::Result<Vec<FolderEntry>> {
        let mut entries = Vec::new();
        for entry in fs::read_dir(self.path(folder))? {
            let entry = entry?;
            let name = entry.file_name();
            entries.push(FolderEntry {
                name: name.to_string_lossy().into_owned(),
                kind: entry.file_type().map_or(EntryKind::Other, kind_of),
                raw_name: name.into_string().err().map(OsString::into_encoded_bytes),
            });
        }
        Ok(entries)
    }

    fn read(&self, file: &FileName) -> io::Result<Vec<u8>> {
        fs::read(self.path(file))
    }

    fn real_path(&self, path: &FileName) -> Option<PathBuf> {
        self.path(path).canonicalize().ok()
    }

    fn relative_name(&self, absolute: &FileName) -> Option<FileName> {
        let root = FileName::new(self.root.to_str()?);
        absolute.below(&root).map(FileName::new)
    }
}

fn kind_of(file_type: fs::FileType) -> EntryKind {
    if file_type.is_file() {
        EntryKind::File
    } else if file_type.is_dir() {
        EntryKind::Folder
    } else if file_type.is_symlink() {
        EntryKind::Link
    } else {
        EntryKind::Other
    }
}

/// Copying or moving a file into place can keep its time of modification, but not of change.
#[cfg(unix)]
fn time_of_change(metadata: &fs::Metadata) -> Option<SystemTime> {
    use std::os::unix::fs::MetadataExt;

    let seconds = metadata.ctime().unsigned_abs();
    let nanoseconds = metadata.ctime_nsec() as u32;
    SystemTime::UNIX_EPOCH.checked_add(std::time::Duration::new(seconds, nanoseconds))
}

#[cfg(not(unix))]
fn time_of_change(metadata: &fs::Metadata) -> Option<SystemTime> {
    metadata.modified().ok()
}
