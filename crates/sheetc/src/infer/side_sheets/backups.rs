//! Backup copies: a file, a folder or a tab that is named after another, and has its headers.

use std::collections::{HashMap, HashSet};
use std::sync::LazyLock;

use regex::Regex;

use crate::diagnostic::Col;
use crate::diagnostic::facts::skipped_row::NotATable;
use crate::infer::sheet_name::file_stem;
use crate::infer::sheet_table::SheetTable;
use crate::sheet::{Cell, Row};

/// What people and programs add to the name of a copy. A Latin word must be set off from the name.
const COPY_MARK: &str = r"(?ix)
    ^(?: _+ | copy\ of\  | (?:old|bak|backup)[\ _.-]+ | 사본\ -\  | 副本 )
    | (?: [\ _.(-]+ (?:copy|bak|backup|old|orig|original|temp|tmp)
        | (?-i:Copy|Bak|Backup|Old)
        | [\ _(（-]* (?:복사본|의\ 사본|사본|백업|副本|的副本|备份|旧|のコピー|コピー|バックアップ)
        | \ ?[(（]\d+
        | [\ _-]+ (?:20)?\d\d-?[01]\d-?[0-3]\d
      ) [\ _]?\d* [)）]? $";

/// What a copy may add to a name, and so may a table of its own, such as `Wave 2`.
const DOUBTFUL_MARK: &str = r"(?ix)
    ^(?:test|temp|tmp|draft|wip)[\ _.-]+
    | (?: \ \d{1,2} | [\ _.-]+ (?:test|draft|wip|scratch) \d* | [\ _-]* (?:테스트|임시|测试|临时|テスト) ) $";

/// The names of a folder of copies.
const COPY_FOLDERS: &[&str] = &["old", "bak", "backup", "backups", "archive", "백업", "备份"];

/// `Item - Copy (2)` has two marks, and no name has many more.
const MOST_MARKS: usize = 3;

/// So many of a copy's first rows are looked for in the original.
const SAMPLED_ROWS: usize = 50;

/// A record is still a copy if one of its cells in so many has changed.
const CELLS_TO_A_CHANGED_ONE: usize = 10;

/// Where a sheet is, in lower case.
#[derive(Clone, PartialEq, Eq, Hash)]
struct SheetPlace {
    folder: String,
    stem: String,
    tab: String,
}

impl SheetPlace {
    fn new(folder: &str, stem: &str, tab: &str) -> Self {
        Self {
            folder: folder.to_lowercase(),
            stem: stem.to_lowercase(),
            tab: tab.to_lowercase(),
        }
    }
}

pub(super) struct Originals<'a>(HashMap<SheetPlace, &'a SheetTable>);

impl<'a> Originals<'a> {
    pub(super) fn of(sheets: &[&'a SheetTable]) -> Self {
        let places = sheets.iter().map(|sheet| {
            let place = SheetPlace::new(folder_of(sheet), stem_of(sheet), tab_of(sheet));
            (place, *sheet)
        });
        Self(places.collect())
    }

    pub(super) fn copied_by(&self, sheet: &SheetTable) -> Option<NotATable> {
        let places = places_of_originals(sheet);
        let mut originals = places.iter().filter_map(|place| self.0.get(place));
        let original = originals
            .find(|original| is_copy_of(sheet, original))
            .or_else(|| self.with_same_rows(sheet))?;
        Some(NotATable::Backup {
            original: original.source(),
        })
    }

    /// The original of a file whose name alone does not show it to be a copy.
    fn with_same_rows(&self, sheet: &SheetTable) -> Option<&&'a SheetTable> {
        static MARK: LazyLock<Regex> =
            LazyLock::new(|| Regex::new(DOUBTFUL_MARK).expect("the pattern is a constant"));
        let stem = MARK.replace(stem_of(sheet), "");
        if stem == stem_of(sheet) {
            return None;
        }
        let place = SheetPlace::new(folder_of(sheet), &stem, tab_of(sheet));
        let original = self.0.get(&place)?;
        (is_copy_of(sheet, original) && has_rows_of(sheet, original)).then_some(original)
    }
}

/// Whether most of a sheet's first records are in the original, with at most one cell in ten changed.
fn has_rows_of(copy: &SheetTable, original: &SheetTable) -> bool {
    let theirs = original.header_cells();
    let shared = copy.headers.read.iter().filter_map(|own| {
        let same = theirs.iter().find(|header| header.name == own.name)?;
        Some((own.cols[0], same.col()))
    });
    let cols: Vec<(Col, Col)> = shared.collect();
    let keys = original.first_cells().map(|cell| cell.shown());
    let by_key: HashMap<_, Row<'_>> = keys.zip(original.records()).collect();
    let is_copied = |(key, row): &(Cell<'_>, Row<'_>)| {
        by_key.get(&key.shown()).is_some_and(|other| {
            let changed = cols
                .iter()
                .filter(|(own, its)| row.get(*own) != other.get(*its));
            changed.count() * CELLS_TO_A_CHANGED_ONE <= cols.len()
        })
    };
    let sample = || copy.first_cells().zip(copy.records()).take(SAMPLED_ROWS);
    sample().filter(is_copied).count() * 2 >= sample().count()
}

fn folder_of(sheet: &SheetTable) -> &str {
    parent(sheet.grid().file.as_str())
}

fn parent(path: &str) -> &str {
    path.rsplit_once('/').map_or("", |(parent, _)| parent)
}

fn stem_of(sheet: &SheetTable) -> &str {
    file_stem(&sheet.grid().file)
}

fn tab_of(sheet: &SheetTable) -> &str {
    sheet.grid().sheet.as_deref().unwrap_or_default()
}

/// Where its original would be, if one of its names is that of a copy.
fn places_of_originals(sheet: &SheetTable) -> Vec<SheetPlace> {
    let folder = folder_of(sheet);
    let stem = stem_of(sheet);
    let tab = tab_of(sheet);
    let mut places = Vec::new();
    for tab in without_marks(tab) {
        places.push(SheetPlace::new(folder, stem, &tab));
    }
    for stem in without_marks(stem) {
        places.push(SheetPlace::new(folder, &stem, tab));
    }
    for folder in without_marks(folder) {
        places.push(SheetPlace::new(&folder, stem, tab));
    }
    let own_name = folder.rsplit('/').next().unwrap_or_default().to_lowercase();
    if COPY_FOLDERS.contains(&own_name.trim_start_matches('_')) {
        places.push(SheetPlace::new(parent(folder), stem, tab));
    }
    places
}

/// A name without its last mark, without its last two, and so on.
fn without_marks(name: &str) -> Vec<String> {
    static MARK: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(COPY_MARK).expect("the pattern is a constant"));
    let unmarked = |name: &String| {
        MARK.is_match(name)
            .then(|| MARK.replace(name, "").into_owned())
    };
    let names = std::iter::successors(Some(name.to_owned()), unmarked);
    names.skip(1).take(MOST_MARKS).collect()
}

/// `Item (2)` may also hold further items, and `Forest_Old` another place. A copy has the same keys.
fn is_copy_of(copy: &SheetTable, original: &SheetTable) -> bool {
    let headers: HashSet<&str> = original.header_names().collect();
    let shared = copy.header_names().filter(|name| headers.contains(name));
    if shared.count() * 2 <= copy.header_names().count() {
        return false;
    }
    let keys: HashSet<_> = original.first_cells().map(|cell| cell.shown()).collect();
    let own = || copy.first_cells().take(SAMPLED_ROWS);
    own().filter(|cell| keys.contains(&cell.shown())).count() * 2 >= own().count()
}

#[cfg(test)]
mod tests {
    use super::without_marks;

    #[test]
    fn the_marks_of_copies_are_taken_off() {
        for name in [
            "Item (1)",
            "Item_old",
            "_Item",
            "ItemOld",
            "Item.bak2",
            "Item - 복사본 (2)",
            "Item의 사본",
            "Item - 副本",
            "Item のコピー",
            "Copy of Item",
            "Item_20240131",
        ] {
            assert_eq!(without_marks(name).last().unwrap(), "Item", "{name}");
        }
        for name in ["Gold", "Item2", "Stage_1", "Threshold"] {
            assert_eq!(without_marks(name), [""; 0], "{name}");
        }
    }
}
