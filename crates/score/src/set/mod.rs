//! A folder of sheets in memory, from which edited copies are written.

mod sheet;
mod text_file;
mod workbook;

use std::cell::OnceCell;
use std::fs;
use std::path::Path;
use std::rc::Rc;

use tempfile::TempDir;
use walkdir::{DirEntry, WalkDir};

pub use self::sheet::{Cell, Sheet, Stored};
use self::text_file::Dialect;
use crate::Outcome;

/// The workbooks in which Luban keeps its definitions, which are hidden with the rest of a schema.
const LUBAN_DEFINITIONS: [&str; 3] = ["__tables__", "__beans__", "__enums__"];

/// A sheet's position in its set, which no edit or renaming changes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct SheetId {
    file: usize,
    tab: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct ColumnId {
    pub sheet: SheetId,
    pub index: usize,
}

impl SheetId {
    pub fn column(self, index: usize) -> ColumnId {
        ColumnId { sheet: self, index }
    }
}

/// A cell, by the row that it had before any edit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Place {
    pub column: ColumnId,
    /// A cell of a row that was added has none.
    pub row: Option<usize>,
}

impl ColumnId {
    pub fn at(self, row: usize) -> Place {
        Place {
            column: self,
            row: Some(row),
        }
    }
}

#[derive(Clone)]
enum Format {
    Text(Dialect),
    Xlsx,
    /// A file that can only be copied.
    Other,
}

#[derive(Clone)]
struct File {
    /// Relative to the folder, with `/` between its parts.
    path: String,
    format: Format,
    sheets: Vec<Sheet>,
    /// What is written for it. An edit clears this.
    bytes: OnceCell<Vec<u8>>,
}

impl File {
    /// Gives nothing for a file that is not a sheet file.
    fn read(path: String, location: &Path) -> Outcome<Option<Self>> {
        let extension = location.extension().unwrap_or_default();
        let extension = extension.to_string_lossy().to_lowercase();
        let mut file = Self {
            path,
            format: Format::Other,
            sheets: Vec::new(),
            bytes: OnceCell::new(),
        };
        match extension.as_str() {
            "csv" | "tsv" | "txt" => file.read_text(fs::read(location)?, &extension),
            "xlsx" | "xlsm" => file.read_workbook(fs::read(location)?, Format::Xlsx),
            "xls" | "xlsb" | "ods" => file.read_workbook(fs::read(location)?, Format::Other),
            _ => return Ok(None),
        }
        Ok(Some(file))
    }

    fn read_text(&mut self, bytes: Vec<u8>, extension: &str) {
        let dialect = Dialect::of(&bytes, extension);
        self.sheets = vec![dialect.read(&bytes)];
        self.format = Format::Text(dialect);
        self.bytes = bytes.into();
    }

    /// A damaged workbook is copied as it is, since sheetc must cope with it.
    fn read_workbook(&mut self, bytes: Vec<u8>, format: Format) {
        if let Ok(sheets) = workbook::read(&bytes) {
            self.sheets = sheets;
            self.format = format;
        }
        self.bytes = bytes.into();
    }

    fn bytes(&self) -> Outcome<&[u8]> {
        if let Some(bytes) = self.bytes.get() {
            return Ok(bytes);
        }
        let bytes = match &self.format {
            Format::Text(dialect) => dialect.write(&self.sheets[0]),
            Format::Xlsx => workbook::write(&self.sheets)?,
            Format::Other => return Err(format!("{} cannot be edited", self.path).into()),
        };
        Ok(self.bytes.get_or_init(|| bytes))
    }
}

/// The sheet files of a folder, without its schema. A clone shares the files that it does not edit.
#[derive(Clone)]
pub struct Set {
    files: Vec<Rc<File>>,
}

impl Set {
    pub fn read(folder: &Path) -> Outcome<Self> {
        let mut files = Vec::new();
        for path in paths_in(folder)? {
            if LUBAN_DEFINITIONS.contains(&stem(&path)) {
                continue;
            }
            let location = folder.join(&path);
            files.extend(File::read(path, &location)?.map(Rc::new));
        }
        Ok(Self { files })
    }

    /// The set with every workbook written anew. That loses styles and formulas, so an edited set is
    /// compared with this one, and differs from it only by the edit.
    pub fn rewritten(&self) -> Self {
        let mut set = self.clone();
        for file in &mut set.files {
            if matches!(file.format, Format::Xlsx) {
                let file = Rc::make_mut(file);
                match workbook::write(&file.sheets) {
                    Ok(bytes) => file.bytes = bytes.into(),
                    Err(_) => file.format = Format::Other,
                }
            }
        }
        set
    }

    pub fn write(&self) -> Outcome<TempDir> {
        let folder = temporary_folder()?;
        for file in &self.files {
            write_file(&folder.path().join(&file.path), file.bytes()?)?;
        }
        Ok(folder)
    }

    pub fn ids(&self) -> impl Iterator<Item = SheetId> {
        let files = self.files.iter().enumerate();
        files.flat_map(|(file, held)| (0..held.sheets.len()).map(move |tab| SheetId { file, tab }))
    }

    pub fn find(&self, path: &str, tab: Option<&str>) -> Option<SheetId> {
        let mut in_file = self.ids().filter(|&id| self.path(id) == path);
        in_file.find(|&id| tab.is_none() || self.sheet(id).tab.as_deref() == tab)
    }

    pub fn sheet(&self, id: SheetId) -> &Sheet {
        &self.files[id.file].sheets[id.tab]
    }

    pub fn path(&self, id: SheetId) -> &str {
        &self.files[id.file].path
    }

    pub fn is_editable(&self, id: SheetId) -> bool {
        !matches!(self.files[id.file].format, Format::Other)
    }

    pub fn edit(&mut self, id: SheetId) -> &mut Sheet {
        let file = Rc::make_mut(&mut self.files[id.file]);
        file.bytes.take();
        &mut file.sheets[id.tab]
    }

    /// Gives every file the name that `rename` makes of its name without the extension.
    pub fn rename_files(&mut self, rename: impl Fn(&str) -> String) {
        for file in &mut self.files {
            let path = &mut Rc::make_mut(file).path;
            let start = path.rfind('/').map_or(0, |slash| slash + 1);
            let old = stem(path).to_owned();
            path.replace_range(start..start + old.len(), &rename(&old));
        }
    }

    /// `file`, or `file#tab`.
    pub fn sheet_name(&self, id: SheetId) -> String {
        match &self.sheet(id).tab {
            Some(tab) => format!("{}#{tab}", self.path(id)),
            None => self.path(id).to_owned(),
        }
    }

    /// The sheet and the cell, as in `items.csv B7`.
    pub fn place_name(&self, place: Place) -> String {
        let sheet = self.sheet_name(place.column.sheet);
        let letters = letters(place.column.index);
        match place.row {
            Some(row) => format!("{sheet} {letters}{}", row + 1),
            None => format!("{sheet} {letters} of an added row"),
        }
    }
}

/// A file's name without its folders and its extension.
pub fn stem(path: &str) -> &str {
    let name = path.rsplit('/').next().unwrap_or(path);
    name.rsplit_once('.').map_or(name, |(stem, _)| stem)
}

fn letters(column: usize) -> String {
    rust_xlsxwriter::column_number_to_name(column.try_into().unwrap_or(u16::MAX - 1))
}

/// Copies a folder whole, with its schema.
pub fn copy_folder(folder: &Path) -> Outcome<TempDir> {
    let copy = temporary_folder()?;
    for path in paths_in(folder)? {
        write_file(&copy.path().join(&path), &fs::read(folder.join(&path))?)?;
    }
    Ok(copy)
}

/// The usual name starts with a dot, and a hidden folder may be treated differently.
fn temporary_folder() -> Outcome<TempDir> {
    Ok(TempDir::with_prefix("score-")?)
}

fn write_file(path: &Path, bytes: &[u8]) -> Outcome<()> {
    if let Some(parent) = path.parent() {
        fs::create_dir_all(parent)?;
    }
    Ok(fs::write(path, bytes)?)
}

fn paths_in(folder: &Path) -> Outcome<Vec<String>> {
    let mut paths = Vec::new();
    let walk = WalkDir::new(folder).sort_by_file_name().into_iter();
    for entry in walk.filter_entry(|entry| entry.depth() == 0 || !is_left_out(entry)) {
        let entry = entry?;
        if entry.path().is_file() {
            let relative = entry.path().strip_prefix(folder)?;
            paths.push(relative.to_string_lossy().replace('\\', "/"));
        }
    }
    Ok(paths)
}

fn is_left_out(entry: &DirEntry) -> bool {
    let name = entry.file_name().to_string_lossy();
    name.starts_with('.') || name == "target" || name == "node_modules"
}
