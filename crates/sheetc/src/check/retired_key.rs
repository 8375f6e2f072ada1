//! `retired-key`: a row has a key that must never come back.

use super::blame::blame;
use super::input::CheckInput;
use super::keys::key_of;
use super::row_value::RowValue;
use crate::diagnostic::Finding;
use crate::diagnostic::facts::retired_key::RetiredKey;
use crate::load::LoadedCatalog;
use crate::notation::WildcardSet;
use crate::schema::Table;

pub(super) fn check(CheckInput { catalog, .. }: CheckInput<'_>) -> Vec<Finding> {
    catalog
        .concrete()
        .filter(|table| !table.retired.is_empty())
        .flat_map(|table| check_table(catalog, table))
        .collect()
}

fn check_table(catalog: &LoadedCatalog, table: &Table) -> Vec<Finding> {
    let patterns: Vec<String> = table
        .retired
        .iter()
        .map(|pattern| spelt_as_a_key(table, pattern))
        .collect();
    let patterns = WildcardSet::new(patterns.iter().map(String::as_str));
    let mut findings = Vec::new();
    for row in catalog.rows(table.id) {
        if let Some(key) = key_of(catalog, table, row)
            && let Some(position) = patterns.first_fit(&key)
        {
            let fact = RetiredKey {
                key: key.clone(),
                pattern: table.retired[position].clone(),
            };
            let value = RowValue::of(catalog, row, table.key[0]);
            findings.push(blame(catalog, value, fact).with_value(key));
        }
    }
    findings
}

/// The entry of a table's `retired` that a key fits.
#[cfg(feature = "cli")]
pub(crate) fn retired_entry<'t>(table: &'t Table, key: &str) -> Option<&'t str> {
    let mut entries = table.retired.iter().map(String::as_str);
    entries.find(|entry| {
        let pattern = spelt_as_a_key(table, entry);
        let patterns = WildcardSet::new([pattern.as_str()]);
        patterns.first_fit(key).is_some()
    })
}

/// A composite key may be written as a list, so `["north",1]` becomes `north, 1`.
fn spelt_as_a_key(table: &Table, pattern: &str) -> String {
    if table.key.len() <= 1 {
        return pattern.to_owned();
    }
    let parts = pattern.trim_matches(['[', ']']).split(',');
    let parts: Vec<&str> = parts.map(|part| part.trim().trim_matches('"')).collect();
    parts.join(", ")
}
