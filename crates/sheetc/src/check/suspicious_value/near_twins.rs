//! A rare value that is nearly a common one, such as one `Waepon` among many `Weapon`s.

use std::collections::HashMap;

use foldhash::fast::RandomState;
use rayon::prelude::*;

use super::slip::is_slip;
use crate::check::blame::blame;
use crate::check::row_value::RowValue;
use crate::diagnostic::Finding;
use crate::diagnostic::facts::suspicious_value::NearTwin;
use crate::load::{LoadedCatalog, RowId, Value};
use crate::schema::{FieldId, Table};
use crate::suggest::closest;

/// A column with more different values than this does not hold categories.
const MOST_CATEGORIES: usize = 100;
/// Nor does one whose average value is in fewer rows than this.
const LEAST_ROWS_PER_CATEGORY: usize = 3;
/// Nor does one in which more than one row in this many has a value of its own.
const ROWS_PER_UNIQUE_VALUE: usize = 10;
/// A slip may be copied once. A value in more rows than this was probably meant.
const MOST_RARE_ROWS: usize = 2;
/// A common value is in at least this many times as many rows as its rare twin.
const COMMON_TO_RARE_RATIO: usize = 5;
/// Text with more bytes or more words than these is a phrase, and not the name of a category.
const LONGEST_LABEL: usize = 40;
const MOST_WORDS_IN_LABEL: usize = 2;

/// The rows that have one value.
#[derive(Default)]
struct Occurrences {
    count: usize,
    /// The first of them, which are all of them if the value is rare.
    first_rows: Vec<RowId>,
}

type Categories<'a> = HashMap<&'a str, Occurrences, RandomState>;

pub(super) fn find(catalog: &LoadedCatalog) -> Vec<Finding> {
    let mut columns = Vec::new();
    for table in catalog.concrete() {
        for (id, column) in table.fields() {
            if column.ty.required().is_text() && table.key != [id] {
                columns.push((table, id));
            }
        }
    }
    columns
        .into_par_iter()
        .flat_map_iter(|(table, column)| find_in_column(catalog, table, column))
        .collect()
}

fn find_in_column(catalog: &LoadedCatalog, table: &Table, column: FieldId) -> Vec<Finding> {
    let Some(mut categories) = categories(catalog, table, column) else {
        return Vec::new();
    };
    categories.retain(|text, _| is_label(text));
    let mut findings = Vec::new();
    for (rare, occurrences) in &categories {
        let Some(common) = common_twin(&categories, rare) else {
            continue;
        };
        for row in &occurrences.first_rows {
            let value = RowValue::of(catalog, *row, column).without_option();
            let fact = NearTwin {
                rare: (*rare).to_owned(),
                common: common.to_owned(),
                common_rows: categories[common].count,
            };
            let finding = blame(catalog, value, fact)
                .with_value(value.slot.to_string())
                .suggesting(Some(common));
            findings.push(finding);
        }
    }
    findings
}

/// The values of a column, if they repeat as categories do.
fn categories<'a>(
    catalog: &'a LoadedCatalog,
    table: &Table,
    column: FieldId,
) -> Option<Categories<'a>> {
    let mut categories = Categories::default();
    for row in catalog.rows(table.id) {
        let value = RowValue::of(catalog, row, column).without_option();
        let Value::Text(text) = value.slot.get() else {
            continue;
        };
        let text = text.trim();
        if text.is_empty() {
            continue;
        }
        let occurrences = categories.entry(text).or_default();
        occurrences.count += 1;
        if occurrences.count <= MOST_RARE_ROWS {
            occurrences.first_rows.push(row);
        }
        if categories.len() > MOST_CATEGORIES {
            return None;
        }
    }
    mostly_repeat(&categories).then_some(categories)
}

fn mostly_repeat(categories: &Categories<'_>) -> bool {
    let counts = categories.values().map(|occurrences| occurrences.count);
    let filled: usize = counts.clone().sum();
    let unique = counts.filter(|count| *count == 1).count();
    // One unique value is always allowed, since it may be the slip.
    filled >= categories.len() * LEAST_ROWS_PER_CATEGORY
        && (unique <= 1 || unique * ROWS_PER_UNIQUE_VALUE <= filled)
}

/// Whether a text could name a category, which a sentence, a list or a formula does not.
fn is_label(text: &str) -> bool {
    text.len() <= LONGEST_LABEL
        && text.split_whitespace().count() <= MOST_WORDS_IN_LABEL
        && text.contains(char::is_alphabetic)
        && !text.contains(|c: char| c.is_ascii_punctuation() && !"_-/".contains(c))
}

/// The common value that a value is a slip for, if it is rare.
fn common_twin<'a>(categories: &Categories<'a>, value: &str) -> Option<&'a str> {
    let count = categories[value].count;
    if count > MOST_RARE_ROWS {
        return None;
    }
    let common = categories
        .iter()
        .filter(|(_, other)| other.count >= count * COMMON_TO_RARE_RATIO)
        .map(|(text, _)| *text);
    closest(value, common).filter(|common| is_slip(value, common))
}
