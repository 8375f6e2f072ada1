//! The files of a git revision, read from git's objects and never from the working tree or the index.

mod git;
mod history;
mod settings;
mod tree;

use std::collections::{BTreeSet, HashMap};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use self::git::{ObjectId, ObjectReader, Repository};
pub(crate) use self::history::{GitHistory, NoMergeBase};
pub(crate) use self::settings::GitSettings;
use self::tree::{FileTree, TreeNode};
use super::disk::Disk;
use super::interface::{EntryKind, Files, FolderEntry, Metadata, Version};
use crate::diagnostic::FileName;

/// A longer chain of links is taken for a loop.
const MOST_LINKS: usize = 8;
const LFS_POINTER_START: &[u8] = b"version https://git-lfs.github.com/spec/";

/// A file's content is fetched only when it is read or its size is asked for.
pub(crate) struct Revision {
    repository: Repository,
    tree: FileTree,
    /// The folder at which paths start, as a path from the repository's root.
    folder: FileName,
    /// An absolute path is in no revision, and is read as it is today.
    disk: Disk,
    fetcher: Mutex<Fetcher>,
}

struct Fetcher {
    objects: ObjectReader,
    /// A file is asked for more than once, and fetching it from Git LFS may be a download.
    fetched: HashMap<ObjectId, Arc<[u8]>>,
    troubles: RevisionTroubles,
}

/// What went wrong in git while files were read, which is no fault of the files.
#[derive(Default)]
pub(crate) struct RevisionTroubles {
    /// The files that were read as pointers, since git-lfs did not give their content. Their paths
    /// start at the repository's root.
    pub(crate) lfs_pointers: BTreeSet<FileName>,
    /// The first time that git could not give an object at all.
    pub(crate) failure: Option<io::Error>,
}

impl Revision {
    /// Opens a revision of the repository that `folder` is in. Paths start at that folder.
    ///
    /// The error holds what git complained of, which is nothing if there is only no such revision.
    pub(crate) fn open(folder: &Path, name: &str) -> io::Result<Self> {
        let repository = Repository::around(folder);
        let listing = repository.list_files(&repository.resolve(name)?)?;
        Ok(Self {
            tree: FileTree::parse(&listing, repository.ignores_case()),
            folder: FileName::new(&repository.path_of_folder()?),
            disk: Disk::new(Path::new("")),
            fetcher: Mutex::new(Fetcher {
                objects: repository.object_reader()?,
                fetched: HashMap::new(),
                troubles: RevisionTroubles::default(),
            }),
            repository,
        })
    }

    /// Makes paths start somewhere else, as `cd` does.
    pub(crate) fn enter(&mut self, path: &str) {
        self.folder = self.folder.child(path);
    }

    pub(crate) fn finish(self) -> RevisionTroubles {
        std::mem::take(&mut self.fetcher().troubles)
    }

    fn in_repository(&self, path: &FileName) -> FileName {
        self.folder.child(path.as_str())
    }

    /// The file or the folder at a path. A link is followed only within the revision.
    fn find(&self, path: &FileName) -> io::Result<&TreeNode> {
        let node = self.tree.get(&self.without_links(path)?);
        node.ok_or_else(|| io::ErrorKind::NotFound.into())
    }

    /// The path from the repository's root, with each link in it replaced by its target.
    fn without_links(&self, path: &FileName) -> io::Result<FileName> {
        let mut path = self.in_repository(path);
        for _ in 0..=MOST_LINKS {
            let Some(link) = self.tree.first_link(&path) else {
                return Ok(path);
            };
            let target = self.fetch(link.target)?;
            let target = link.path.sibling(&String::from_utf8_lossy(&target));
            path = target.child(path.below(&link.path).unwrap_or_default());
        }
        Err(io::ErrorKind::NotFound.into())
    }

    fn content(&self, file: &FileName, object: &ObjectId) -> io::Result<Arc<[u8]>> {
        let content = self.fetch(object)?;
        if content.starts_with(LFS_POINTER_START) {
            let file = self.in_repository(file);
            self.fetcher().troubles.lfs_pointers.insert(file);
        }
        Ok(content)
    }

    /// An object's content or, if it is a pointer that git-lfs can follow, what it points to.
    fn fetch(&self, object: &ObjectId) -> io::Result<Arc<[u8]>> {
        let mut fetcher = self.fetcher();
        if let Some(content) = fetcher.fetched.get(object) {
            return Ok(content.clone());
        }
        let mut content = match fetcher.objects.read(object) {
            Ok(content) => content,
            Err(error) => {
                fetcher.troubles.failure.get_or_insert(error);
                return Err(io::ErrorKind::Other.into());
            }
        };
        if content.starts_with(LFS_POINTER_START)
            && let Ok(pointed_to) = self.repository.lfs_smudge(&content)
        {
            content = pointed_to;
        }
        let content: Arc<[u8]> = content.into();
        fetcher.fetched.insert(object.clone(), content.clone());
        Ok(content)
    }

    fn fetcher(&self) -> MutexGuard<'_, Fetcher> {
        self.fetcher.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

fn is_absolute(path: &FileName) -> bool {
    Path::new(path.as_str()).has_root()
}

impl Files for Revision {
    fn metadata(&self, path: &FileName) -> io::Result<Metadata> {
        if is_absolute(path) {
            return self.disk.metadata(path);
        }
        let TreeNode::File(object) = self.find(path)? else {
            return Ok(Metadata {
                kind: EntryKind::Folder,
                len: 0,
                version: Version::Content(Box::default()),
            });
        };
        Ok(Metadata {
            kind: EntryKind::File,
            len: self.content(path, object)?.len() as u64,
            version: Version::Content(object.0.as_bytes().into()),
        })
    }

    fn list(&self, folder: &FileName) -> io::Result<Vec<FolderEntry>> {
        if is_absolute(folder) {
            return self.disk.list(folder);
        }
        let TreeNode::Folder(children) = self.find(folder)? else {
            return Err(io::ErrorKind::NotADirectory.into());
        };
        let entries = children.iter().map(|(name, child)| FolderEntry {
            name: String::from_utf8_lossy(name).into_owned(),
            kind: child.kind(),
            raw_name: str::from_utf8(name).is_err().then(|| name.clone()),
        });
        Ok(entries.collect())
    }

    fn read(&self, file: &FileName) -> io::Result<Vec<u8>> {
        if is_absolute(file) {
            return self.disk.read(file);
        }
        let TreeNode::File(object) = self.find(file)? else {
            return Err(io::ErrorKind::IsADirectory.into());
        };
        Ok(self.content(file, object)?.to_vec())
    }

    fn real_path(&self, path: &FileName) -> Option<PathBuf> {
        if is_absolute(path) {
            return self.disk.real_path(path);
        }
        Some(self.without_links(path).ok()?.as_str().into())
    }

    // These two are answered from the tree, since `metadata` would fetch the content for its size.

    fn exists(&self, path: &FileName) -> bool {
        self.kind(path).is_some()
    }

    fn kind(&self, path: &FileName) -> Option<EntryKind> {
        if is_absolute(path) {
            return self.disk.kind(path);
        }
        self.find(path).ok().map(TreeNode::kind)
    }
}
