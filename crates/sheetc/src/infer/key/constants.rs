//! Whether each of a table's text keys can have a constant in the generated code.

use std::collections::HashSet;

use crate::infer::hypothesis::{ColumnPosition, InferredTable};
use crate::infer::id_value::{IdSet, IdValue};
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
    let mut names: HashSet<String> = ids.iter().map(constant_name).collect();
    // In a script with no capitals, a constant can have the very name of an accessor.
    for column in &table.columns {
        names.remove(&snake(&column.header));
    }
    names.len() == ids.len()
}

fn constant_name(id: &IdValue<'_>) -> String {
    match id {
        IdValue::Text(text) => screaming(text),
        IdValue::Number(number) => screaming(&number.to_string()),
    }
}
