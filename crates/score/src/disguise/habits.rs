//! Rewrites a set in another studio's habits, and keeps its data.

use serde::Serialize;

use crate::schema::Schema;
use crate::set::{Cell, Set};
use crate::table::{Table, tables};
use crate::text::{folded, is_identifier, is_number, lower_case_words};

/// Headers that say no more than "this is the key".
const PLAIN_KEY_NAMES: [&str; 4] = ["id", "index", "key", "no"];

const OTHER_KEY_NAME: &str = "DataId";

/// Each separator of a list, and the one that takes its place.
const SEPARATORS: [(char, &str); 3] = [('|', ";"), (';', "|"), (',', "|")];

/// The fewest cells that make a marker or a separator a column's habit rather than a slip.
const MIN_CELLS: usize = 3;

/// Excel allows no longer name for a tab.
const MAX_TAB_LENGTH: usize = 31;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Disguise {
    KeyNames,
    Separators,
    DashForEmpty,
    WordForEmpty,
    RowsAbove,
    RowsBelow,
    TableSuffixes,
}

impl Disguise {
    pub const ALL: [Self; 7] = [
        Self::KeyNames,
        Self::Separators,
        Self::DashForEmpty,
        Self::WordForEmpty,
        Self::RowsAbove,
        Self::RowsBelow,
        Self::TableSuffixes,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Self::KeyNames => "keys named DataId",
            Self::Separators => "other separators",
            Self::DashForEmpty => "- for empty",
            Self::WordForEmpty => "nil for empty",
            Self::RowsAbove => "rows above headers",
            Self::RowsBelow => "rows below headers",
            Self::TableSuffixes => "table suffixes",
        }
    }

    /// Gives nothing if the set has nothing to disguise in this way.
    pub fn apply(self, set: &Set, schema: &Schema) -> Option<Set> {
        let mut disguised = set.clone();
        if self == Self::TableSuffixes {
            disguised.rename_files(with_suffix);
        }
        for table in tables(set, schema) {
            if set.is_editable(table.id) {
                self.apply_to(&table, schema, &mut disguised);
            }
        }
        let is_changed =
            |id| set.sheet(id) != disguised.sheet(id) || set.path(id) != disguised.path(id);
        let has_changes = set.ids().any(is_changed);
        has_changes.then_some(disguised)
    }

    fn apply_to(self, table: &Table, schema: &Schema, set: &mut Set) {
        match self {
            Self::KeyNames => rename_key(table, set),
            Self::Separators => change_separators(table, set),
            Self::DashForEmpty => mark_empty_cells(table, schema, "-", set),
            Self::WordForEmpty => mark_empty_cells(table, schema, "nil", set),
            Self::RowsAbove if table.has_only_headers_above() => {
                set.edit(table.id).insert(0, descriptions(table));
                set.edit(table.id).insert(1, types(table));
            }
            Self::RowsBelow if table.has_only_headers_above() => {
                set.edit(table.id).insert(1, types(table));
                set.edit(table.id).insert(2, descriptions(table));
            }
            Self::RowsAbove | Self::RowsBelow => {}
            Self::TableSuffixes => rename_tab(table, set),
        }
    }
}

fn rename_key(table: &Table, set: &mut Set) {
    let mut headers = table.sheet.texts(table.header_row);
    if table.key.len() != 1 || headers.any(|header| folded(header) == folded(OTHER_KEY_NAME)) {
        return;
    }
    for &column in &table.key {
        if PLAIN_KEY_NAMES.contains(&table.header(column).to_lowercase().as_str()) {
            set.edit(table.id)
                .set(table.header_row, column, OTHER_KEY_NAME);
        }
    }
}

fn change_separators(table: &Table, set: &mut Set) {
    for &column in &table.columns {
        let Some((old, new)) = list_separator(table, column) else {
            continue;
        };
        for value in table
            .values(column)
            .iter()
            .filter(|value| value.text.contains(old))
        {
            set.edit(table.id)
                .set(value.row, column, &value.text.replace(old, new));
        }
    }
}

/// The entry of `SEPARATORS` for a column of plain lists of names or numbers.
fn list_separator(table: &Table, column: usize) -> Option<(char, &'static str)> {
    let values = table.values(column);
    SEPARATORS.into_iter().find(|&(separator, _)| {
        let lists = values
            .iter()
            .filter(|value| value.text.contains(separator))
            .count();
        let mut elements = values.iter().flat_map(|value| value.text.split(separator));
        lists >= MIN_CELLS && elements.all(is_element)
    })
}

/// The `000` of `1,000` is no element.
fn is_element(text: &str) -> bool {
    is_identifier(text.trim()) || is_number(text.trim()) && !text.starts_with("00")
}

/// In a column of free text a marker could be meant as text, so only numbers and references get one.
fn mark_empty_cells(table: &Table, schema: &Schema, marker: &str, set: &mut Set) {
    for &column in table
        .columns
        .iter()
        .filter(|column| !table.key.contains(column))
    {
        let values = table.values(column);
        let is_reference = schema.references.contains_key(&table.column(column));
        let is_suited = is_reference || values.iter().all(|value| is_number(value.text));
        if !is_suited || values.is_empty() || table.records.len() - values.len() < MIN_CELLS {
            continue;
        }
        for &row in &table.records {
            if table.sheet.text(row, column).is_empty() {
                set.edit(table.id).set(row, column, marker);
            }
        }
    }
}

/// A cell for each header that is filled.
fn row_for_headers(table: &Table, text: impl Fn(usize) -> String) -> Vec<Cell> {
    let headers = table.sheet.texts(table.header_row).enumerate();
    let cells = headers.map(|(column, header)| match header {
        "" => Cell::default(),
        _ => Cell::from_text(text(column)),
    });
    cells.collect()
}

fn descriptions(table: &Table) -> Vec<Cell> {
    row_for_headers(table, |column| {
        let words: Vec<_> = lower_case_words(table.header(column)).collect();
        format!("The {} of this entry", words.join(" "))
    })
}

fn types(table: &Table) -> Vec<Cell> {
    row_for_headers(table, |column| type_name(table, column))
}

fn type_name(table: &Table, column: usize) -> String {
    let separator = list_separator(table, column).map(|(separator, _)| separator);
    let values = table.values(column).into_iter();
    let elements = values.flat_map(|value| value.text.split(move |sign| Some(sign) == separator));
    let elements: Vec<_> = elements.map(str::trim).collect();
    let is_bool = |text: &&str| text.to_lowercase().parse::<bool>().is_ok();
    let element = if elements.is_empty() {
        "string"
    } else if elements.iter().all(|text| text.parse::<i32>().is_ok()) {
        "int"
    } else if elements.iter().all(|text| text.parse::<i64>().is_ok()) {
        "long"
    } else if elements.iter().all(|text| is_number(text)) {
        "float"
    } else if elements.iter().all(is_bool) {
        "bool"
    } else {
        "string"
    };
    match separator {
        Some(_) => format!("{element}[]"),
        None => element.to_owned(),
    }
}

fn rename_tab(table: &Table, set: &mut Set) {
    let Some(tab) = &table.sheet.tab else {
        return;
    };
    let name = with_suffix(tab);
    let is_taken = set.find(set.path(table.id), Some(&name)).is_some();
    if !tab.starts_with("Sheet") && !is_taken && name.chars().count() <= MAX_TAB_LENGTH {
        set.edit(table.id).tab = Some(name);
    }
}

fn with_suffix(name: &str) -> String {
    if name.contains(char::is_uppercase) {
        format!("{name}Table")
    } else {
        format!("{name}_table")
    }
}
