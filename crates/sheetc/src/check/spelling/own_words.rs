//! The words that a game's own texts use, such as the names of its peoples and places.

use std::collections::HashSet;

use crate::check::row_value::RowValue;
use crate::load::{LoadedCatalog, Value};
use crate::spell::{Correction, Slip, is_well_known, lower_case_words};

/// A slip is not typed alike in this many different texts.
const FEWEST_TEXTS: usize = 2;
/// Only the top of each table is read, so that a long one costs no more than a short one.
const MOST_SAMPLED_ROWS: usize = 500;
/// An invented name is seldom by chance one letter from a word of this length.
const LONG_WORD: usize = 8;

/// Those of some lower-case words that several texts use. A text that only quotes a header is no use.
pub(super) fn among<'w>(
    catalog: &LoadedCatalog,
    suspects: &HashSet<&'w str>,
    headers: &HashSet<&str>,
) -> HashSet<&'w str> {
    if suspects.is_empty() {
        return HashSet::new();
    }
    let mut texts = sampled_texts(catalog);
    texts.retain(|text| !headers.contains(text));
    let mut uses = Vec::new();
    for text in texts {
        let words = lower_case_words(text);
        let found = words.iter().filter_map(|word| suspects.get(word.as_str()));
        uses.extend(found.copied().collect::<HashSet<&str>>());
    }
    let mut own = suspects.clone();
    own.retain(|word| uses.iter().filter(|used| *used == word).count() >= FEWEST_TEXTS);
    own
}

fn sampled_texts(catalog: &LoadedCatalog) -> HashSet<&str> {
    let mut texts = HashSet::new();
    for table in catalog.concrete() {
        for row in catalog.rows(table.id).take(MOST_SAMPLED_ROWS) {
            for (column, _) in table.fields() {
                add_texts(RowValue::of(catalog, row, column), &mut texts);
            }
        }
    }
    texts
}

/// Numbered columns such as `text1, text2` are one list.
fn add_texts<'a>(value: RowValue<'a>, texts: &mut HashSet<&'a str>) {
    let value = value.without_option();
    match value.slot.get() {
        Value::Text(text) => {
            texts.insert(text);
        }
        Value::List(_, elements) => {
            for element in elements {
                add_texts(value.part(element), texts);
            }
        }
        _ => {}
    }
}

/// Whether nobody would coin a name so: a well-known word is long, or has letters swapped or doubled.
pub(super) fn is_no_coinage(correction: &Correction) -> bool {
    let meant = lower_case_words(&correction.name);
    let mut known = meant.iter().filter(|word| is_well_known(word));
    known.any(|word| {
        let typed = correction.misspelt.iter();
        let mut slips = typed.filter_map(|typed| Slip::between(typed, word));
        slips.any(|slip| word.len() >= LONG_WORD || matches!(slip, Slip::Swapped | Slip::Doubled))
    })
}
