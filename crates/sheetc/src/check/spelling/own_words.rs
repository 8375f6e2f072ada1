//! The words that a game's own texts use, such as the names of its peoples and places.

use std::collections::HashSet;

use crate::check::row_value::RowValue;
use crate::load::{LoadedCatalog, Value};
use crate::spell::lower_case_words;

/// A slip is not typed alike in this many different texts.
const FEWEST_TEXTS: usize = 2;
/// Only the top of each table is read, so that a long one costs no more than a short one.
const MOST_SAMPLED_ROWS: usize = 500;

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
                let value = RowValue::of(catalog, row, column).without_option();
                if let Value::Text(text) = value.slot.get() {
                    texts.insert(text);
                }
            }
        }
    }
    texts
}
