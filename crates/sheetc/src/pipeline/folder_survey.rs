//! Lists the sheet files that a project's folder holds, without opening any.

use std::collections::VecDeque;

use crate::diagnostic::FileName;
use crate::files::{EntryKind, Files};
use crate::schema::{PROJECT_FILE, Schema};
use crate::sheet::{is_never_searched, is_sheet_file, is_side_file, may_be_plain_text};

/// A project file may stand at the root of a whole game. The search goes through the nearest
/// folders first, and ends once it has seen this many names.
const MOST_ENTRIES: usize = 20_000;

/// The files that could be a table's source, less those that the project skips.
pub(super) fn sheet_files_of_project(files: &dyn Files, schema: &Schema) -> Vec<FileName> {
    let mut found = Vec::new();
    let mut folders = VecDeque::from([FileName::new("")]);
    let mut seen = 0;
    while seen < MOST_ENTRIES
        && let Some(folder) = folders.pop_front()
    {
        let mut entries = files.list(&folder).unwrap_or_default();
        seen += entries.len();
        let is_root = folder.as_str().is_empty();
        if !is_root && entries.iter().any(|entry| entry.name == PROJECT_FILE) {
            continue;
        }
        entries.retain(|entry| entry.raw_name.is_none() && !is_never_searched(&entry.name));
        entries.sort_unstable_by(|a, b| a.name.cmp(&b.name));
        for entry in entries {
            let path = folder.child(&entry.name);
            if entry.kind == EntryKind::Folder {
                if !is_output_folder(schema, &path) && !schema.skip.covers(&path, None) {
                    folders.push_back(path);
                }
            } else if is_surely_a_sheet(&path) && !schema.skip.covers(&path, None) {
                found.push(path);
            }
        }
    }
    found
}

fn is_output_folder(schema: &Schema, folder: &FileName) -> bool {
    let mut outputs = schema.outputs.iter();
    outputs.any(|output| output.out.as_ref() == Some(folder))
}

fn is_surely_a_sheet(file: &FileName) -> bool {
    is_sheet_file(file) && !is_side_file(file) && !may_be_plain_text(file)
}
