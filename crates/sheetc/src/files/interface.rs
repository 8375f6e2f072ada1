//! What every store of files offers.

use std::io;
use std::path::PathBuf;
use std::time::SystemTime;

use crate::diagnostic::FileName;

/// A tree of files. Paths start at the project's folder, whose own path is empty.
pub(crate) trait Files: Sync {
    /// What is at a path, after following links.
    fn metadata(&self, path: &FileName) -> io::Result<Metadata>;

    /// What a folder holds, in no particular order.
    fn list(&self, folder: &FileName) -> io::Result<Vec<FolderEntry>>;

    fn read(&self, file: &FileName) -> io::Result<Vec<u8>>;

    /// What all the paths to one file or folder have in common, whatever links they pass through.
    fn real_path(&self, path: &FileName) -> Option<PathBuf>;

    /// The path from the project's folder, for an absolute path that lies inside it.
    fn relative_name(&self, _absolute: &FileName) -> Option<FileName> {
        None
    }

    fn exists(&self, path: &FileName) -> bool {
        self.metadata(path).is_ok()
    }

    /// The kind of what is at a path, after following links.
    fn kind(&self, path: &FileName) -> Option<EntryKind> {
        self.metadata(path).ok().map(|metadata| metadata.kind)
    }

    /// The names in a folder; none if it cannot be listed.
    fn names_in(&self, folder: &FileName) -> Vec<String> {
        let entries = self.list(folder).unwrap_or_default();
        entries.into_iter().map(|entry| entry.name).collect()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum EntryKind {
    File,
    Folder,
    /// Only a listing has links. Everything else follows them.
    Link,
    /// A device, a pipe or a socket.
    Other,
}

pub(crate) struct FolderEntry {
    pub(crate) name: String,
    pub(crate) kind: EntryKind,
    /// The bytes of a name that is not Unicode. `name` is then only for show, and opens nothing.
    pub(crate) raw_name: Option<Vec<u8>>,
}

pub(crate) struct Metadata {
    pub(crate) kind: EntryKind,
    /// In bytes.
    pub(crate) len: u64,
    pub(crate) version: Version,
}

/// Tells one state of a file from another, so that an unchanged file need not be parsed again.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Version {
    Saved {
        changed: Option<SystemTime>,
        len: u64,
    },
    /// A hash of the content.
    Content(Box<[u8]>),
}
