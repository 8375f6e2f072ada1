//! The files and sheets that a path in a Luban project stands for.

use super::marked_sheet::MarkedSheet;
use crate::diagnostic::{FileName, Text};
use crate::files::{EntryKind, Files};
use crate::import::luban::wording;
use crate::notation::text_options::TextOptions;
use crate::sheet::{BookCache, BookKey, BookNeed, Tab};

const WORKBOOK_EXTENSIONS: [&str; 5] = ["xlsx", "xlsm", "xls", "xlm", "csv"];

/// In a folder, Luban passes over each name that starts with one of these.
const IGNORED_STARTS: [char; 3] = ['.', '_', '~'];

pub(super) fn is_workbook(file: &FileName) -> bool {
    WORKBOOK_EXTENSIONS.contains(&file.extension().as_str())
}

/// A file, `tab@file` or a folder.
pub(super) struct Input {
    pub(super) files: Vec<FileName>,
    pub(super) tab: Option<String>,
    pub(super) folder: Option<FileName>,
}

pub(super) struct Inputs<'a> {
    pub(super) files: &'a dyn Files,
    books: BookCache,
}

impl<'a> Inputs<'a> {
    pub(super) fn new(files: &'a dyn Files) -> Self {
        Self {
            files,
            books: BookCache::default(),
        }
    }

    /// A tab's name stands before the whole path or before the file's name.
    pub(super) fn find(&self, start: &FileName, written: &str) -> Option<Input> {
        let written = written.trim().replace('\\', "/");
        let mut tab = None;
        let mut path = written.clone();
        if let Some((before, after)) = written.split_once('@') {
            let (folder, name) = before.split_at(before.rfind('/').map_or(0, |at| at + 1));
            tab = Some(name.to_owned());
            path = format!("{folder}{after}");
        }
        let path = self.in_stored_case(&start.child(&path))?;
        let is_folder = self.files.kind(&path) == Some(EntryKind::Folder);
        Some(Input {
            files: if is_folder {
                self.files_below(&path)
            } else {
                vec![path.clone()]
            },
            tab,
            folder: is_folder.then_some(path),
        })
    }

    /// A project that is made on Windows may spell a name in another letter case than it has.
    fn in_stored_case(&self, path: &FileName) -> Option<FileName> {
        let (root, steps) = path.split_root();
        let mut found = FileName::new(root);
        for step in steps.split('/') {
            let names = self.files.names_in(&found);
            let alike = names
                .iter()
                .filter(|name| name.to_lowercase() == step.to_lowercase());
            let stored = alike.min_by_key(|name| (*name != step, *name));
            found = found.child(stored.map_or(step, String::as_str));
        }
        self.files.exists(&found).then_some(found)
    }

    fn files_below(&self, folder: &FileName) -> Vec<FileName> {
        let mut found = Vec::new();
        let mut folders = vec![folder.clone()];
        while let Some(folder) = folders.pop() {
            for entry in self.files.list(&folder).unwrap_or_default() {
                let path = folder.child(&entry.name);
                // Unity keeps a `.meta` file beside every other.
                if entry.name.starts_with(IGNORED_STARTS) || path.extension() == "meta" {
                    continue;
                }
                match entry.kind {
                    EntryKind::Folder => folders.push(path),
                    _ => found.push(path),
                }
            }
        }
        found.sort();
        found
    }

    /// The sheets of a file that Luban reads, hidden or not, or why they cannot be had.
    pub(super) fn sheets(
        &mut self,
        file: &FileName,
        only_tab: Option<&str>,
    ) -> Result<Vec<MarkedSheet>, Text> {
        let key = BookKey {
            file: file.clone(),
            text: TextOptions::default(),
        };
        let need = BookNeed {
            key: key.clone(),
            wants_tab: |_: &[Tab], _: usize| true,
        };
        self.books.refresh(self.files, vec![need]);
        let Some(book) = self.books.get(&key) else {
            return Err(wording::no_such_input(file.as_str()));
        };
        let book = book.as_ref().map_err(|finding| wording::found(finding))?;

        let mut sheets = Vec::new();
        for (tab, grid) in book.tabs.iter().zip(book.grids.iter().flatten()) {
            let source = match (tab.name.as_deref(), only_tab) {
                (Some(name), Some(wanted)) if name.trim() != wanted.trim() => continue,
                (Some(name), _) if book.tabs.len() > 1 => format!("{file}#{name}"),
                _ => file.to_string(),
            };
            let grid = grid.as_ref().map_err(|finding| wording::found(finding))?;
            let sheet =
                MarkedSheet::read(grid, source).map_err(|finding| wording::found(&finding))?;
            sheets.extend(sheet);
        }
        Ok(sheets)
    }
}
