//! Files in memory, alone or in front of others.

use std::collections::BTreeMap;
use std::io;
use std::path::PathBuf;
use std::sync::Arc;

use sha2::{Digest, Sha256};

use super::interface::{EntryKind, Files, FolderEntry, Metadata, Version};
use crate::diagnostic::FileName;

pub(crate) struct Drafts<'a> {
    drafts: BTreeMap<FileName, DraftFile>,
    /// Where a file that has no draft is looked for.
    behind: Option<&'a dyn Files>,
}

struct DraftFile {
    bytes: Arc<[u8]>,
    version: Version,
}

impl<'a> Drafts<'a> {
    /// No files at all.
    pub(crate) fn alone() -> Self {
        Self {
            drafts: BTreeMap::new(),
            behind: None,
        }
    }

    /// No drafts yet, in front of some files.
    #[cfg(any(test, feature = "cli"))]
    pub(crate) fn over(files: &'a dyn Files) -> Self {
        Self {
            drafts: BTreeMap::new(),
            behind: Some(files),
        }
    }

    /// These files and no others, each given as its path and its text.
    #[cfg(test)]
    pub(crate) fn of(files: &[(&str, &str)]) -> Self {
        let mut drafts = Self::alone();
        for (path, text) in files {
            drafts.set(&FileName::new(path), text.as_bytes().into());
        }
        drafts
    }

    pub(crate) fn set(&mut self, file: &FileName, bytes: Arc<[u8]>) {
        let version = Version::Content(Sha256::digest(&bytes).as_slice().into());
        self.drafts
            .insert(file.clone(), DraftFile { bytes, version });
    }

    fn behind(&self) -> io::Result<&dyn Files> {
        self.behind.ok_or_else(|| io::ErrorKind::NotFound.into())
    }

    /// The drafts in a folder, and the folders in it that lead to drafts.
    fn drafted_in(&self, folder: &FileName) -> BTreeMap<String, EntryKind> {
        let paths = self.drafts.keys().filter_map(|file| file.below(folder));
        paths
            .map(|path| match path.split_once('/') {
                Some((name, _)) => (name.to_owned(), EntryKind::Folder),
                None => (path.to_owned(), EntryKind::File),
            })
            .collect()
    }
}

impl Files for Drafts<'_> {
    fn metadata(&self, path: &FileName) -> io::Result<Metadata> {
        if let Some(draft) = self.drafts.get(path) {
            return Ok(Metadata {
                kind: EntryKind::File,
                len: draft.bytes.len() as u64,
                version: draft.version.clone(),
            });
        }
        if self.drafted_in(path).is_empty() {
            return self.behind()?.metadata(path);
        }
        Ok(Metadata {
            kind: EntryKind::Folder,
            len: 0,
            version: Version::Content(Box::default()),
        })
    }

    fn list(&self, folder: &FileName) -> io::Result<Vec<FolderEntry>> {
        let mut drafted = self.drafted_in(folder);
        let mut entries = match self.behind().and_then(|files| files.list(folder)) {
            Ok(entries) => entries,
            Err(error) if drafted.is_empty() => return Err(error),
            Err(_) => Vec::new(),
        };
        for entry in &entries {
            drafted.remove(&entry.name);
        }
        entries.extend(drafted.into_iter().map(|(name, kind)| FolderEntry {
            name,
            kind,
            raw_name: None,
        }));
        Ok(entries)
    }

    fn real_path(&self, path: &FileName) -> Option<PathBuf> {
        self.behind?.real_path(path)
    }

    fn relative_name(&self, absolute: &FileName) -> Option<FileName> {
        self.behind?.relative_name(absolute)
    }

    fn read(&self, file: &FileName) -> io::Result<Vec<u8>> {
        match self.drafts.get(file) {
            Some(draft) => Ok(draft.bytes.to_vec()),
            None => self.behind()?.read(file),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_draft_hides_the_file_behind_it_and_no_other() {
        let saved = Drafts::of(&[("a.csv", "saved"), ("items/b.csv", "kept")]);
        let edited = FileName::new("a.csv");
        let mut drafts = Drafts::over(&saved);
        drafts.set(&edited, b"drafted".as_slice().into());
        drafts.set(&FileName::new("items/c.csv"), b"new".as_slice().into());

        assert_eq!(drafts.read(&edited).unwrap(), b"drafted");
        assert_eq!(drafts.read(&FileName::new("items/b.csv")).unwrap(), b"kept");
        assert_eq!(drafts.names_in(&FileName::new("")), ["a.csv", "items"]);
        assert_eq!(drafts.names_in(&FileName::new("items")), ["b.csv", "c.csv"]);
        assert_eq!(
            drafts.kind(&FileName::new("items")),
            Some(EntryKind::Folder)
        );
        assert!(!drafts.exists(&FileName::new("item")));
        assert_ne!(
            drafts.metadata(&edited).unwrap().version,
            saved.metadata(&edited).unwrap().version
        );
    }
}
