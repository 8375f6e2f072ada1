//! Which folders and files can change the result of a check.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use notify::RecursiveMode;

use crate::api::Report;
use crate::diagnostic::FileName;
use crate::sheet::{is_lock_file, is_never_searched, is_sheet_file};

#[derive(PartialEq)]
pub(super) struct WatchScope {
    /// The root, and the folders that watching it does not cover. Some may not exist yet.
    pub(super) folders: BTreeMap<PathBuf, RecursiveMode>,
    /// The files that were read, or looked for.
    inputs: BTreeSet<PathBuf>,
    /// The folders in which globs and `file` columns look.
    searched: BTreeSet<PathBuf>,
    /// The extensions of the assets that `file` columns name.
    asset_extensions: BTreeSet<String>,
}

impl WatchScope {
    /// What is known before the first check.
    pub(super) fn of_root(root: &Path) -> Self {
        Self {
            folders: BTreeMap::from([(root.to_owned(), RecursiveMode::Recursive)]),
            inputs: BTreeSet::new(),
            searched: BTreeSet::new(),
            asset_extensions: BTreeSet::new(),
        }
    }

    pub(super) fn of_report(root: &Path, report: &Report) -> Self {
        let analysis = report.analysis();
        let searched = analysis.searched_folders().into_iter();
        let mut scope = Self {
            inputs: report.inputs().collect(),
            searched: searched.map(|folder| root.join(folder)).collect(),
            asset_extensions: analysis.asset_patterns().map(FileName::extension).collect(),
            ..Self::of_root(root)
        };

        let real_root = real_path(root);
        let is_covered = |folder: &Path| folder.is_dir() && folder.starts_with(&real_root);
        for folder in scope.searched.iter().map(|folder| real_path(folder)) {
            if !is_covered(&folder) {
                scope.folders.insert(folder, RecursiveMode::Recursive);
            }
        }
        for input in scope.inputs.iter().map(|input| real_path(input)) {
            if let Some(folder) = input.parent().map(real_path)
                && !is_covered(&folder)
            {
                scope
                    .folders
                    .entry(folder)
                    .or_insert(RecursiveMode::NonRecursive);
            }
        }
        scope
    }

    /// Whether a file's name says that it may be a sheet, a project file or an asset.
    pub(super) fn may_be_input(&self, path: &Path) -> bool {
        let name = name_of(path);
        let extension = name.extension();
        let is_schema = extension == "toml" && name.base() != "Cargo.toml";
        let is_asset = self.asset_extensions.contains(&extension);
        (is_sheet_file(&name) || is_schema || is_asset) && !is_lock_file(&name)
    }

    /// The files that exist and may be inputs. A folder that comes or goes whole has no events for
    /// its files, so only a change in this list tells whether it mattered.
    pub(super) fn present_files(&self) -> BTreeSet<PathBuf> {
        // With a pattern such as `art/{}`, the cell gives the extension.
        let mut extensions = self.asset_extensions.iter();
        let any_may_be_asset = extensions.any(|it| it.is_empty() || it.contains('{'));

        let mut present = self.inputs.clone();
        present.retain(|input| input.exists());
        let mut folders = Vec::from_iter(self.searched.iter().cloned());
        while let Some(folder) = folders.pop() {
            for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
                let path = entry.path();
                if is_never_searched(name_of(&path).as_str()) {
                    continue;
                }
                if entry.file_type().is_ok_and(|kind| kind.is_dir()) {
                    folders.push(path);
                } else if any_may_be_asset || self.may_be_input(&path) {
                    present.insert(path);
                }
            }
        }
        present
    }
}

fn name_of(path: &Path) -> FileName {
    FileName::new(&path.file_name().unwrap_or_default().to_string_lossy())
}

/// A path after following links, if there is anything at it.
pub(super) fn real_path(path: &Path) -> PathBuf {
    path.canonicalize().unwrap_or_else(|_| path.to_owned())
}
