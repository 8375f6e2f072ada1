//! Finds the sheet files in a folder and in those below it.

use std::io;

use super::locks::is_side_file;
use super::sniff::is_sheet_file;
use super::text_habits::may_be_plain_text;
use crate::diagnostic::FileName;
use crate::diagnostic::facts::unreachable_path::PathObstacle;
use crate::files::{EntryKind, Files, FoundFiles};

/// Folders that build tools fill.
const BUILD_FOLDERS: [&str; 2] = ["target", "node_modules"];

/// Every sheet file, in a fixed order. Links to folders are not followed.
pub(crate) fn sheet_files(files: &dyn Files) -> FoundFiles {
    let mut found = FoundFiles::default();
    let mut folders = vec![FileName::new("")];
    while let Some(folder) = folders.pop() {
        let entries = match files.list(&folder) {
            Ok(entries) => entries,
            Err(error) if error.kind() == io::ErrorKind::NotFound => continue,
            Err(error) if error.kind() == io::ErrorKind::NotADirectory => continue,
            Err(error) => {
                found.skip(folder, PathObstacle::UnreadableFolder, &error);
                continue;
            }
        };
        for entry in entries {
            let path = folder.child(&entry.name);
            let is_folder = entry.kind == EntryKind::Folder;
            if is_never_searched(&entry.name) || is_side_file(&path) {
                continue;
            }
            if entry.raw_name.is_some() {
                if is_folder || (is_sheet_file(&path) && !may_be_plain_text(&path)) {
                    found.skip_misnamed(path);
                }
            } else if is_folder {
                folders.push(path);
            } else if is_sheet_file(&path) {
                add_sheet(files, path, entry.kind, &mut found);
            }
        }
    }
    found.files.sort();
    found
}

/// Whether a name is that of something hidden, or of a folder that a build tool fills.
pub(crate) fn is_never_searched(name: &str) -> bool {
    name.starts_with('.') || BUILD_FOLDERS.contains(&name)
}

fn add_sheet(files: &dyn Files, path: FileName, kind: EntryKind, found: &mut FoundFiles) {
    if kind == EntryKind::Link
        && !may_be_plain_text(&path)
        && let Err(error) = files.metadata(&path)
    {
        found.skip(path, PathObstacle::BrokenLink, &error);
    } else {
        found.files.push(path);
    }
}
