//! What a folder is to hold, and which of the files that are there already are sheetc's.

use std::collections::BTreeSet;
use std::fs;
use std::io::Read;
use std::path::{Component, Path, PathBuf};

use crate::generated_file::{GeneratedFile, signature};

/// How much of a file is searched for its signature, which is in its first line.
const HEAD_BYTES: u64 = 1024;

/// The one folder that is searched for signed files which the manifest does not list.
const CODE_FOLDER: &str = "src";
/// Code lies in that folder itself, or in a module's folder directly below it.
const CODE_FOLDER_DEPTH: usize = 1;

/// What a folder is to hold.
pub(crate) struct Delivery {
    pub(crate) folder: PathBuf,
    /// The file that lists the others. It proves them sheetc's even when their content is ruined,
    /// or cannot carry a signature.
    pub(crate) manifest: &'static str,
    pub(crate) files: Vec<GeneratedFile>,
    /// What shows that the folder is unfinished, for as long as it is. It either takes the place of a
    /// file that every reader needs, or is a notice beside the files.
    pub(crate) guard: GeneratedFile,
}

impl Delivery {
    pub(super) fn paths(&self) -> BTreeSet<&str> {
        self.files.iter().map(|file| file.path.as_str()).collect()
    }

    /// What belongs at the guard's path once the folder is finished, if anything does.
    pub(super) fn behind_guard(&self) -> Option<&[u8]> {
        let file = self
            .files
            .iter()
            .find(|file| file.path == self.guard.path)?;
        Some(&file.bytes)
    }

    /// The content of a manifest that lists these paths.
    pub(super) fn manifest_of(&self, paths: &BTreeSet<&str>) -> Vec<u8> {
        let mut text = format!("# {}\n", signature(self.manifest));
        for path in paths {
            text.extend([path, "\n"]);
        }
        text.into_bytes()
    }

    /// The files in the folder that sheetc wrote: those that are listed, and those that are signed.
    pub(super) fn owned_files(&self) -> BTreeSet<String> {
        let mut owned = self.listed_files();
        for path in self.possibly_signed_files() {
            if !owned.contains(&path) && self.is_signed(&path) {
                owned.insert(path);
            }
        }
        owned
    }

    fn listed_files(&self) -> BTreeSet<String> {
        if !self.is_signed(self.manifest) {
            return BTreeSet::new();
        }
        let manifest = fs::read_to_string(self.folder.join(self.manifest)).unwrap_or_default();
        let after_signature = manifest.lines().skip(1);
        after_signature
            .filter(|path| self.is_file_inside(Path::new(path)))
            .map(str::to_owned)
            .collect()
    }

    /// Anyone can edit a manifest, so a path in it must not lead out of the folder.
    fn is_file_inside(&self, path: &Path) -> bool {
        let mut steps = path.components();
        let only_descends = steps.all(|step| matches!(step, Component::Normal(_)));
        only_descends && !self.passes_through_link(path) && self.folder.join(path).is_file()
    }

    fn passes_through_link(&self, path: &Path) -> bool {
        path.ancestors()
            .filter(|step| !step.as_os_str().is_empty())
            .any(|step| self.folder.join(step).is_symlink())
    }

    fn possibly_signed_files(&self) -> Vec<String> {
        let mut paths: Vec<String> = self.files.iter().map(|file| file.path.clone()).collect();
        let code_prefix = format!("{CODE_FOLDER}/");
        if paths.iter().any(|path| path.starts_with(&code_prefix)) {
            self.collect_files(CODE_FOLDER, CODE_FOLDER_DEPTH, &mut paths);
        }
        paths.push(self.manifest.to_owned());
        paths.push(self.guard.path.clone());
        paths
    }

    /// Adds the files in `subfolder` and up to `depth` folders below it, without following links.
    fn collect_files(&self, subfolder: &str, depth: usize, paths: &mut Vec<String>) {
        let Ok(entries) = fs::read_dir(self.folder.join(subfolder)) else {
            return;
        };
        for entry in entries.flatten() {
            let path = format!("{subfolder}/{}", entry.file_name().to_string_lossy());
            match entry.file_type() {
                Ok(kind) if kind.is_dir() && depth > 0 => {
                    self.collect_files(&path, depth - 1, paths)
                }
                Ok(kind) if kind.is_file() => paths.push(path),
                _ => {}
            }
        }
    }

    fn is_signed(&self, path: &str) -> bool {
        let Ok(file) = fs::File::open(self.folder.join(path)) else {
            return false;
        };
        let mut head = Vec::new();
        if file.take(HEAD_BYTES).read_to_end(&mut head).is_err() {
            return false;
        }
        let head = String::from_utf8_lossy(&head);
        let first_line = head.lines().next().unwrap_or_default();
        first_line.contains(&signature(path))
    }
}
