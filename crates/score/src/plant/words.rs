//! Slips in headers and in categories.

use std::collections::{BTreeMap, BTreeSet};

use fastrand::Rng;

use super::fault::{Fault, FaultKind, Overwrite};
use super::slip::{is_english, slip};
use crate::set::Stored;
use crate::table::{Table, Value};
use crate::text::{folded, lower_case_words, reaches, replaced, words};

/// Anything shorter reads as an abbreviation, before a slip or after it.
const MIN_LETTERS: usize = 4;

/// The same for scripts in which a character is a syllable.
const MIN_SYLLABLES: usize = 2;

/// The rows that must have a category, so that three still have it after the slip.
const MIN_REPEATS: usize = 4;

/// The share of a column's cells that must repeat another, so that a lone value stands out.
const REPEATED_SHARE: f64 = 0.9;

/// A value of more words is a sentence or a path, not a category.
const MAX_CATEGORY_WORDS: usize = 4;

/// The words of all headers, in lower case.
pub fn header_words(tables: &[Table]) -> BTreeSet<String> {
    let mut all = BTreeSet::new();
    for table in tables {
        all.extend(
            table
                .sheet
                .texts(table.header_row)
                .flat_map(lower_case_words),
        );
    }
    all
}

/// A slip in an English word that makes no other word, and no word of another header.
pub fn header_slip(
    table: &Table,
    column: usize,
    in_use: &BTreeSet<String>,
    random: &mut Rng,
) -> Option<Fault> {
    let header = table.header(column);
    let range = random.choice(words(header))?;
    let word = &header[range.clone()];
    if !is_english(word) {
        return None;
    }
    let slipped = visible_slip(word, random)?;
    if in_use.contains(&slipped.to_lowercase()) {
        return None;
    }
    let text = replaced(header, range, &slipped);
    let overwrite = Overwrite { column, text };
    Some(Fault::in_cell(
        FaultKind::HeaderSlip,
        table.id,
        table.header_row,
        overwrite,
    ))
}

/// A slip in a value that other rows repeat, in a column whose values nearly all repeat.
pub fn category_slip(table: &Table, column: usize, random: &mut Rng) -> Option<Fault> {
    let values = table.values(column);
    let mut counts: BTreeMap<&str, usize> = BTreeMap::new();
    for value in &values {
        *counts.entry(value.text).or_default() += 1;
    }
    let repeated = counts.values().filter(|&&count| count > 1).sum();
    let value = random.choice(&values)?;
    if !reaches(repeated, values.len(), REPEATED_SHARE)
        || counts[value.text] < MIN_REPEATS
        || !is_category(table, column, value)
    {
        return None;
    }
    let range = random.choice(words(value.text))?;
    let slipped = visible_slip(&value.text[range.clone()], random)?;
    let text = replaced(value.text, range, &slipped);
    if counts.keys().any(|other| folded(other) == folded(&text)) {
        return None;
    }
    let overwrite = Overwrite { column, text };
    Some(Fault::in_cell(
        FaultKind::CategorySlip,
        table.id,
        value.row,
        overwrite,
    ))
}

fn is_category(table: &Table, column: usize, value: &Value) -> bool {
    let stored = table.sheet.cell(value.row, column).map(|cell| &cell.stored);
    let is_typed_text = matches!(stored, Some(Stored::Text | Stored::Field(_)));
    let is_sentence = value.text.contains(['.', '!', '?', '。', '，', '！']);
    is_typed_text && !is_sentence && words(value.text).len() <= MAX_CATEGORY_WORDS
}

fn visible_slip(word: &str, random: &mut Rng) -> Option<String> {
    let slipped = slip(word, random)?;
    let shortest = if word.is_ascii() {
        MIN_LETTERS
    } else {
        MIN_SYLLABLES
    };
    let is_long_enough = word.chars().count().min(slipped.chars().count()) >= shortest;
    (is_long_enough && !is_english(&slipped)).then_some(slipped)
}
