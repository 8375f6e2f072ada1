//! Finds the sheet files in a folder and in those below it.

use super::locks::is_lock_file;
use super::sniff::is_sheet_file;
use crate::diagnostic::FileName;
use crate::files::{EntryKind, Files};

/// Folders that build tools fill.
const BUILD_FOLDERS: [&str; 2] = ["target", "node_modules"];

/// Every sheet file, in a fixed order. Links to folders are not followed.
pub(crate) fn sheet_files(files: &dyn Files) -> Vec<FileName> {
    let mut sheets = Vec::new();
    let mut folders = vec![FileName::new("")];
    while let Some(folder) = folders.pop() {
        for entry in files.list(&folder).unwrap_or_default() {
            let path = folder.child(&entry.name);
            let is_hidden = entry.name.starts_with('.');
            if is_hidden || BUILD_FOLDERS.contains(&entry.name.as_str()) || is_lock_file(&path) {
                continue;
            }
            if entry.kind == EntryKind::Folder {
                folders.push(path);
            } else if is_sheet_file(&path) {
                sheets.push(path);
            }
        }
    }
    sheets.sort();
    sheets
}
