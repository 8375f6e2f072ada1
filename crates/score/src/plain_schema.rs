//! The tables, keys and references that are beyond doubt, for a set with no schema or labels.
//!
//! This only decides where faults are planted. It is never what sheetc's inference is scored against.

use std::collections::BTreeSet;

use crate::schema::Schema;
use crate::set::{self, Set, Sheet, SheetId};
use crate::table::{Table, is_row_of_types, tables};
use crate::text::{folded, is_empty_marker, is_identifier, is_number, lower_case_words, reaches};

/// How far down a sheet its headers are looked for.
const SEARCHED_ROWS: usize = 8;

/// The share of a row's cells that must be different names for it to be the headers.
const NAMED_SHARE: f64 = 0.6;

/// The share of a key's values that must differ. A few twins may be there already.
const DISTINCT_SHARE: f64 = 0.95;

/// The share of a column's values that must be found in the table that its header names.
const FOUND_SHARE: f64 = 0.9;

/// The fewest different texts or long numbers that show a reference without the header's help.
const MIN_TELLING_VALUES: usize = 5;

/// A number with fewer digits is a key of many tables by chance.
const MIN_TELLING_DIGITS: usize = 5;

/// A text of more words is a description, not a header.
const MAX_HEADER_WORDS: usize = 3;

const KEY_WORDS: [&str; 6] = ["id", "key", "index", "code", "no", "编号"];

const TABLE_SUFFIXES: [&str; 6] = ["sheet", "table", "data", "info", "config", "s"];

pub fn read(set: &Set) -> Schema {
    let mut schema = Schema::default();
    for id in set.ids().filter(|&id| !is_set_aside(set.sheet(id))) {
        let Some(row) = header_row(set.sheet(id)) else {
            continue;
        };
        let table = Table::read(set, id, row, BTreeSet::new());
        if let Some(key) = key(&table) {
            schema.keys.insert(id, BTreeSet::from([key]));
        } else if may_be_prose(set, id) && !has_numbers(&table) {
            continue;
        }
        schema.header_rows.insert(id, row);
    }
    add_references(set, &mut schema);
    schema
}

fn is_set_aside(sheet: &Sheet) -> bool {
    sheet.is_hidden
        || sheet
            .tab
            .as_ref()
            .is_some_and(|tab| tab.starts_with(['_', '#']))
}

/// The first row of names as a program spells them, or else the first of any names.
fn header_row(sheet: &Sheet) -> Option<usize> {
    let has_numbers = |row: &usize| sheet.filled(*row).any(is_number);
    let rows = || (0..SEARCHED_ROWS).take_while(|row| !has_numbers(row));
    let of_identifiers = rows().find(|&row| is_row_of(sheet, row, is_identifier));
    of_identifiers.or_else(|| rows().find(|&row| is_row_of(sheet, row, is_short_name)))
}

fn is_short_name(text: &str) -> bool {
    !text.contains('\n') && text.split_whitespace().count() <= MAX_HEADER_WORDS
}

/// A tab may be a guide, and a `.txt` file a licence.
fn may_be_prose(set: &Set, id: SheetId) -> bool {
    set.sheet(id).tab.is_some() || set.path(id).to_lowercase().ends_with(".txt")
}

fn is_row_of(sheet: &Sheet, row: usize, is_name: fn(&str) -> bool) -> bool {
    let names: BTreeSet<_> = sheet.filled(row).filter(|text| is_name(text)).collect();
    names.len() > 1
        && reaches(names.len(), sheet.filled(row).count(), NAMED_SHARE)
        && !is_row_of_types(sheet, row)
}

fn has_numbers(table: &Table) -> bool {
    let mut values = table
        .columns
        .iter()
        .flat_map(|&column| table.values(column));
    values.any(|value| is_number(value.text))
}

fn distinct<'a>(table: &Table<'a>, column: usize) -> BTreeSet<&'a str> {
    table
        .values(column)
        .iter()
        .map(|value| value.text)
        .collect()
}

/// The first column, if it is named as a key and is one.
fn key(table: &Table) -> Option<usize> {
    let column = *table.columns.first()?;
    let last_word = lower_case_words(table.header(column)).last()?;
    let count = distinct(table, column).len();
    let is_distinct = reaches(count, table.records.len(), DISTINCT_SHARE);
    (is_distinct && KEY_WORDS.contains(&last_word.as_str())).then_some(column)
}

struct Target<'a> {
    column: set::ColumnId,
    name: String,
    keys: BTreeSet<&'a str>,
}

fn add_references(set: &Set, schema: &mut Schema) {
    let tables = tables(set, schema);
    let mut targets = Vec::new();
    for table in &tables {
        if let Some(&key) = table.key.first() {
            targets.push(Target {
                column: table.column(key),
                name: table_name(set, table.id),
                keys: distinct(table, key),
            });
        }
    }
    for table in &tables {
        for &column in table
            .columns
            .iter()
            .filter(|column| !table.key.contains(column))
        {
            if let Some(target) = only_target(table, column, &targets) {
                let target = BTreeSet::from([target.column]);
                schema.references.insert(table.column(column), target);
            }
        }
    }
}

fn table_name(set: &Set, id: SheetId) -> String {
    let tab = set.sheet(id).tab.as_deref();
    let name = match tab {
        Some(tab) if !tab.starts_with("Sheet") => folded(tab),
        _ => folded(set::stem(set.path(id))),
    };
    let mut shortened = TABLE_SUFFIXES
        .iter()
        .filter_map(|suffix| name.strip_suffix(suffix));
    shortened.next().unwrap_or(&name).to_owned()
}

fn only_target<'a>(table: &Table, column: usize, all: &'a [Target]) -> Option<&'a Target<'a>> {
    let mut values = distinct(table, column);
    values.retain(|value| !is_empty_marker(value));
    let header = folded(table.header(column));
    let is_telling = |value: &&str| !is_number(value) || value.len() >= MIN_TELLING_DIGITS;
    let are_telling = values.len() >= MIN_TELLING_VALUES && values.iter().all(is_telling);
    let mut targets = all.iter().filter(|target| {
        let found = values
            .iter()
            .filter(|value| target.keys.contains(**value))
            .count();
        let is_named = header.ends_with(&format!("{}id", target.name));
        is_named && reaches(found, values.len(), FOUND_SHARE)
            || are_telling && found == values.len() && target.column.sheet != table.id
    });
    let first = targets.next()?;
    targets.next().is_none().then_some(first)
}
