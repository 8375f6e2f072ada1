//! What the names of a sheet and its file say about the table in it.

use super::names::TakenTypeNames;
use super::words::words;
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
    "data",
    "main",
];

/// `WeaponSheet.csv` holds the table `Weapon`.
const DROPPED_SUFFIXES: [&str; 2] = ["Sheet", "Table"];

struct SheetName<'a> {
    /// The sheet's name or, if that says nothing, the file's.
    own: &'a str,
    /// The name of the workbook or the folder around it.
    owner: &'a str,
}

impl<'a> SheetName<'a> {
    fn of(grid: &'a Grid) -> Self {
        let base = grid.file.base();
        let file = base.rsplit_once('.').map_or(base, |(stem, _)| stem);
        match grid.sheet.as_deref() {
            Some(sheet) if !is_default_name(sheet) => Self {
                own: sheet,
                owner: file,
            },
            _ => Self {
                own: file,
                owner: grid.file.as_str().rsplit('/').nth(1).unwrap_or_default(),
            },
        }
    }

    fn short(&self) -> &'a str {
        DROPPED_SUFFIXES
            .iter()
            .find_map(|suffix| self.own.strip_suffix(suffix))
            .filter(|short| !short.is_empty())
            .unwrap_or(self.own)
    }
}

fn is_default_name(sheet: &str) -> bool {
    let unnumbered = sheet.trim_end_matches(|c: char| c.is_ascii_digit() || c == ' ');
    DEFAULT_SHEET_NAMES.contains(&unnumbered.to_lowercase().as_str())
}

/// The words that say what a sheet's rows are: `item` for `ItemData.csv`.
pub(super) fn table_words(grid: &Grid) -> Vec<String> {
    let mut words = words(SheetName::of(grid).own);
    let is_telling = |word: &String| !TABLE_WORDS.contains(&word.as_str());
    if words.iter().any(is_telling) {
        words.retain(is_telling);
    }
    words
}

/// A name for the table in each sheet, no two alike.
pub(super) fn table_names<'a>(grids: impl Iterator<Item = &'a Grid>) -> Vec<String> {
    let mut taken = TakenTypeNames::default();
    let mut names = Vec::new();
    for sheet in grids.map(SheetName::of) {
        let qualified = format!("{} {}", sheet.owner, sheet.own);
        names.push(taken.claim_first_free(&[sheet.short(), sheet.own, &qualified]));
    }
    names
}
