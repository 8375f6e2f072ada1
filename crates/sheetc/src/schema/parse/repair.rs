//! Takes a mistake out of parsed TOML, so that the next attempt to read it gets further.

use std::ops::Range;

use toml::Spanned;
use toml::de::{DeTable, DeValue};

/// Gives the innermost entry at `span` the key `new_key`, or removes it if there is no such key or
/// the table has it already. Returns whether there was an entry.
pub(super) fn repair(table: &mut DeTable<'_>, span: &Range<usize>, new_key: Option<&str>) -> bool {
    for (_, value) in table.iter_mut() {
        if repair_inside(value.get_mut(), span, new_key) {
            return true;
        }
    }
    let holds = |outer: Range<usize>| outer.start <= span.start && span.end <= outer.end;
    let Some(faulty) = table
        .iter()
        .position(|(key, value)| holds(key.span()) || holds(value.span()))
    else {
        return false;
    };
    let new_key = new_key.filter(|key| !table.contains_key(*key));
    // The table is built anew so that the entry keeps its position.
    for (at, (key, value)) in std::mem::take(table).into_iter().enumerate() {
        if at != faulty {
            table.insert(key, value);
        } else if let Some(new_key) = new_key {
            table.insert(Spanned::new(key.span(), new_key.to_owned().into()), value);
        }
    }
    true
}

fn repair_inside(value: &mut DeValue<'_>, span: &Range<usize>, new_key: Option<&str>) -> bool {
    match value {
        DeValue::Table(table) => repair(table, span, new_key),
        DeValue::Array(list) => list
            .iter_mut()
            .any(|element| repair_inside(element.get_mut(), span, new_key)),
        _ => false,
    }
}
