//! Whether each of a table's text keys can have a constant in the generated code.

use std::borrow::Cow;
use std::collections::HashSet;

use crate::infer::hypothesis::{ColumnPosition, InferredTable};
use crate::infer::id_value::{IdSet, IdValue};
use crate::schema::key_names::KeyNames;
use crate::schema::limits::MOST_CONSTANTS;
use crate::schema::naming::{screaming, snake};

/// Only a key of one text column gets constants, so any other has nothing to forbid.
pub(super) fn are_allowed(table: &InferredTable, key: &[ColumnPosition]) -> bool {
    match key {
        [only] if table.column(*only).holds_text() => {
            let rows = table.records.len();
            rows <= MOST_CONSTANTS as usize && have_distinct_names(table, *only)
        }
        _ => true,
    }
}

fn have_distinct_names(table: &InferredTable, key: ColumnPosition) -> bool {
    let ids: IdSet<'_> = table.ids(key).collect();
    let texts: Vec<Cow<'_, str>> = ids.iter().map(key_text).collect();
    let keys: Vec<&str> = texts.iter().map(AsRef::as_ref).collect();
    let key_names = KeyNames::new(&keys);
    let constants = keys.iter().map(|key| screaming(&key_names.text(key)));
    let mut names: HashSet<String> = constants.collect();
    // In a script with no capitals, a constant can have the very name of an accessor.
    for column in &table.columns {
        names.remove(&snake(&column.header));
    }
    names.len() == ids.len()
}

fn key_text<'a>(id: &'a IdValue<'_>) -> Cow<'a, str> {
    match id {
        IdValue::Text(text) => Cow::Borrowed(text),
        IdValue::Number(number) => Cow::Owned(number.to_string()),
    }
}
