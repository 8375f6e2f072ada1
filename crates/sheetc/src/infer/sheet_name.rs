//! What the names of a sheet and its file say about the table in it.

use super::names::TakenTypeNames;
use super::words::words;
use crate::diagnostic::FileName;
use crate::sheet::Grid;

/// Words that say that a file holds a table, and not of what.
const TABLE_WORDS: &[&str] = &[
    "sheet",
    "table",
    "tb",
    "tbl",
    "data",
    "config",
    "cfg",
    "master",
    "db",
    "def",
    "info",
    "list",
    "v",
    "테이블",
];

/// What spreadsheet programs call a new sheet, less its number, and other names that say nothing.
const DEFAULT_SHEET_NAMES: &[&str] = &[
    "sheet",
    "시트",
    "工作表",
    "シート",
    "tabelle",
    "feuil",
    "hoja",
    "table",
    "표",
    "data",
    "main",
];

/// `WeaponSheet.csv` holds the table `Weapon`.
const DROPPED_SUFFIXES: [&str; 2] = ["Sheet", "Table"];

/// What a table is called after.
pub(super) struct TableTitle {
    /// The sheet's name or, if that says nothing, the file's.
    pub(super) own: String,
    /// The name of the workbook or the folder around it.
    pub(super) owner: String,
}

impl TableTitle {
    pub(super) fn of(grid: &Grid) -> Self {
        let file = file_stem(&grid.file).to_owned();
        match grid.sheet.as_deref() {
            Some(sheet) if !is_default_name(sheet) => Self {
                own: sheet.to_owned(),
                owner: file,
            },
            _ => Self {
                own: file,
                owner: folder_name(&grid.file).to_owned(),
            },
        }
    }

    /// The words that say what the rows are: `item` for `ItemData.csv`.
    pub(super) fn words(&self) -> Vec<String> {
        let mut words = words(&self.own);
        let is_telling = |word: &String| !TABLE_WORDS.contains(&word.as_str());
        if words.iter().any(is_telling) {
            words.retain(is_telling);
        }
        words
    }

    fn short(&self) -> &str {
        DROPPED_SUFFIXES
            .iter()
            .find_map(|suffix| self.own.strip_suffix(suffix))
            .filter(|short| !short.is_empty())
            .unwrap_or(&self.own)
    }
}

pub(super) fn file_stem(file: &FileName) -> &str {
    let base = file.base();
    base.rsplit_once('.').map_or(base, |(stem, _)| stem)
}

/// It is empty for a file in the project's own folder.
pub(super) fn folder_name(file: &FileName) -> &str {
    file.as_str().rsplit('/').nth(1).unwrap_or_default()
}

pub(super) fn is_default_name(sheet: &str) -> bool {
    let unnumbered = sheet.trim_end_matches(|c: char| c.is_ascii_digit() || c == ' ');
    DEFAULT_SHEET_NAMES.contains(&unnumbered.to_lowercase().as_str())
}

/// A name for each table, no two alike.
pub(super) fn table_names<'a>(titles: impl Iterator<Item = &'a TableTitle>) -> Vec<String> {
    let mut taken = TakenTypeNames::default();
    let mut names = Vec::new();
    for title in titles {
        let qualified = format!("{} {}", title.owner, title.own);
        names.push(taken.claim_first_free(&[title.short(), &title.own, &qualified]));
    }
    names
}
