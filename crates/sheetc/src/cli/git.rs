//! Reads a revision's files from git's objects, never through the working tree or the index.

use std::{
    collections::BTreeMap,
    io::{self, Seek, Write},
    path::{Component, Path, PathBuf},
    process::{Command, Stdio},
};

use crate::diagnostic::FileName;
use crate::error::{Error, Failure};

pub(super) struct Revision {
    folder: PathBuf,
    /// The path of the folder in which it was opened, from the repository's root.
    pub(super) prefix: String,
    /// Each file's object, and whether it is a link, by its path from the root.
    files: BTreeMap<FileName, (String, bool)>,
}

/// Runs git, and gives what it printed or what it complained of.
fn git(folder: &Path, arguments: &[&str], input: &[u8]) -> io::Result<Vec<u8>> {
    // Input from a file cannot block while git waits for its output to be read.
    let mut stdin = tempfile::tempfile()?;
    stdin.write_all(input)?;
    stdin.rewind()?;
    let mut command = Command::new("git");
    // A hook's relative GIT_DIR would be wrong in another folder, so git finds the repository itself.
    command.env_remove("GIT_DIR").env_remove("GIT_WORK_TREE");
    let output = command
        .args(arguments)
        .current_dir(folder)
        .stdin(Stdio::from(stdin))
        .output()?;
    match output.status.success() {
        true => Ok(output.stdout),
        false => Err(io::Error::other(
            String::from_utf8_lossy(&output.stderr).trim().to_owned(),
        )),
    }
}

impl Revision {
    pub(super) fn open(folder: &Path, name: &str) -> Result<Self, Error> {
        let unknown = |git_said| Error::from(Failure::UnknownRevision { name, git_said });
        if name.starts_with('-') {
            return Err(unknown(String::new()));
        }
        let failed = |error: io::Error| unknown(error.to_string());
        let ask = |arguments: &[&str]| {
            let said = git(folder, arguments, b"").map_err(failed)?;
            Ok::<_, Error>(
                String::from_utf8_lossy(&said)
                    .trim_end_matches('\n')
                    .to_owned(),
            )
        };
        let object = ask(&["rev-parse", "--verify", "--quiet", name])?;
        let listing = ask(&["ls-tree", "-r", "-z", "--full-tree", &object])?;
        let files = listing.split('\0').filter_map(|entry| {
            let (about, path) = entry.split_once('\t')?;
            let (mode, object) = about.split_once(" blob ")?;
            let path = FileName::new(path);
            let stays_inside = Path::new(path.as_str())
                .components()
                .all(|step| matches!(step, Component::Normal(_)));
            stays_inside.then(|| (path, (object.to_owned(), mode == "120000")))
        });
        Ok(Self {
            folder: folder.to_owned(),
            prefix: ask(&["rev-parse", "--show-prefix"])?,
            files: files.collect(),
        })
    }

    pub(super) fn files(&self) -> impl Iterator<Item = &FileName> {
        self.files.keys()
    }

    /// The contents of some of its files. A link gives those of its target, if that is in the revision.
    pub(super) fn read(&self, files: &[&FileName]) -> io::Result<Vec<Option<Vec<u8>>>> {
        let targets = files
            .iter()
            .map(|file| self.follow(file))
            .collect::<io::Result<Vec<_>>>()?;
        let mut blobs = self
            .blobs(&targets.iter().flatten().copied().collect::<Vec<_>>())?
            .into_iter();
        Ok(targets
            .iter()
            .map(|target| target.and_then(|_| blobs.next()))
            .collect())
    }

    fn follow(&self, file: &FileName) -> io::Result<Option<&str>> {
        const MOST_LINKS: usize = 8;
        let mut file = file.clone();
        for _ in 0..MOST_LINKS {
            match self.files.get(&file) {
                Some((object, true)) => {
                    file = file.sibling(&String::from_utf8_lossy(&self.blobs(&[object])?.concat()))
                }
                found => return Ok(found.map(|(object, _)| object.as_str())),
            }
        }
        Ok(None)
    }

    fn blobs(&self, objects: &[&str]) -> io::Result<Vec<Vec<u8>>> {
        let request: String = objects.iter().flat_map(|object| [object, "\n"]).collect();
        let answer = git(&self.folder, &["cat-file", "--batch"], request.as_bytes())?;
        let mut rest = &answer[..];
        let mut next = || {
            let (header, after) = rest.split_at(memchr::memchr(b'\n', rest)? + 1);
            let size: usize = str::from_utf8(header)
                .ok()?
                .trim_end()
                .rsplit(' ')
                .next()?
                .parse()
                .ok()?;
            rest = after.get(size + 1..)?;
            Some(after[..size].to_vec())
        };
        objects
            .iter()
            .map(|object| {
                next().ok_or_else(|| io::Error::other(format!("git has no object {object}")))
            })
            .collect()
    }

    /// The file that a Git LFS pointer stands for, if git-lfs can get it.
    pub(super) fn smudge(&self, pointer: &[u8]) -> Option<Vec<u8>> {
        git(&self.folder, &["lfs", "smudge"], pointer)
            .ok()
            .filter(|bytes| !is_pointer(bytes))
    }
}

pub(super) fn is_pointer(bytes: &[u8]) -> bool {
    bytes.starts_with(b"version https://git-lfs.github.com/spec/")
}
