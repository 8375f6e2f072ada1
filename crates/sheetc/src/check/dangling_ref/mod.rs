//! `dangling-ref`: a reference names no row, or a row in each of two tables.

mod clues;
mod key_holders;
mod unreadable_keys;

use std::sync::Arc;

use foldhash::fast::RandomState;
use indexmap::IndexMap;
use rayon::prelude::*;

use self::clues::{Clues, DistinctKeys, find_clues, key_cell};
use self::key_holders::KeyHolders;
use self::unreadable_keys::UnreadableKeys;
use super::blame::blame;
use super::input::CheckInput;
use super::keys::column_names;
use super::row_value::RowValue;
use crate::diagnostic::facts::dangling_ref::{DanglingRef, SearchedTables, WhyNoRow};
use crate::diagnostic::{Finding, MOST_FINDINGS, Relation};
use crate::load::{Key, Link, LoadedCatalog, Value};
use crate::schema::LookupColumns;

/// Some of them get no finding, so more are gathered than can be reported.
const MOST_UNLINKED: usize = 2 * MOST_FINDINGS;

/// A reference whose key could be read, but that is linked to no row.
struct UnlinkedRef<'a> {
    key: RowValue<'a>,
    is_in_several_tables: bool,
}

/// The references that look in the same tables and columns are explained together.
type ByDestinations<'a> = IndexMap<&'a [LookupColumns], Vec<UnlinkedRef<'a>>, RandomState>;

pub(super) fn check(CheckInput { catalog, .. }: CheckInput<'_>) -> Vec<Finding> {
    let mut by_destinations = unlinked_references(catalog);
    by_destinations.retain(|destinations, _| are_all_keys_known(catalog, destinations));
    let references = by_destinations.values().flatten();
    let holders = KeyHolders::find(catalog, references.map(|reference| reference.key.slot));
    by_destinations
        .iter()
        .flat_map(|(destinations, unlinked)| findings(catalog, destinations, unlinked, &holders))
        .collect()
}

fn unlinked_references(catalog: &LoadedCatalog) -> ByDestinations<'_> {
    let mut unlinked = ByDestinations::default();
    let mut count = 0;
    let mut scratch = Key::default();
    for table in catalog.concrete() {
        for (column, field) in table.fields() {
            if field.ty.references().is_empty() {
                continue;
            }
            for row in catalog.rows(table.id) {
                let whole = RowValue::of(catalog, row, column);
                whole.slot.walk(None, &mut |_, slot| {
                    if let Value::Ref(reference, link @ (Link::Nothing | Link::Both), key) =
                        slot.get()
                        && count < MOST_UNLINKED
                        && scratch.set([key]).is_ok()
                    {
                        count += 1;
                        let siblings = unlinked.entry(&reference.destinations).or_default();
                        siblings.push(UnlinkedRef {
                            key: whole.part(key),
                            is_in_several_tables: link == Link::Both,
                        });
                    }
                });
            }
        }
    }
    unlinked
}

/// If a table could not be read to its end, the row may be in the rest of it.
fn are_all_keys_known(catalog: &LoadedCatalog, destinations: &[LookupColumns]) -> bool {
    destinations
        .iter()
        .all(|lookup| catalog.is_complete(lookup.table) && catalog.has_index(lookup))
}

fn findings(
    catalog: &LoadedCatalog,
    destinations: &[LookupColumns],
    unlinked: &[UnlinkedRef<'_>],
    holders: &KeyHolders<'_>,
) -> Vec<Finding> {
    let keys: Vec<String> = unlinked
        .par_iter()
        .map(|reference| reference.key.slot.to_string())
        .collect();
    // Many cells often hold the same wrong key, and each key is looked into once.
    let slots = unlinked.iter().map(|reference| reference.key.slot);
    let distinct: DistinctKeys<'_> = keys.iter().map(String::as_str).zip(slots).collect();
    let clues = find_clues(catalog, destinations, &distinct, holders);
    let is_excused = UnreadableKeys::of(catalog, destinations).may_be(&distinct, &clues);
    let reporter = DanglingReporter {
        catalog,
        destinations,
        searched: Arc::new(searched_tables(catalog, destinations)),
    };
    unlinked
        .par_iter()
        .zip(&keys)
        .filter_map(|(reference, key)| {
            if reference.is_in_several_tables {
                return Some(reporter.in_several_tables(reference.key, key));
            }
            let position = distinct.get_index_of(key.as_str())?;
            let clues = &clues[position];
            let is_due = !is_excused[position] && !clues.is_reported;
            is_due.then(|| reporter.no_row(reference.key, key, clues))
        })
        .collect()
}

fn searched_tables(catalog: &LoadedCatalog, destinations: &[LookupColumns]) -> SearchedTables {
    let table = |lookup: &LookupColumns| catalog.schema.table(lookup.table);
    let names = destinations
        .iter()
        .map(|lookup| table(lookup).item.name.clone());
    let first = &destinations[0];
    SearchedTables {
        tables: names.collect(),
        columns: column_names(table(first), &first.columns),
    }
}

/// Makes the findings of the references that have the same destinations.
struct DanglingReporter<'a> {
    catalog: &'a LoadedCatalog,
    destinations: &'a [LookupColumns],
    searched: Arc<SearchedTables>,
}

impl DanglingReporter<'_> {
    fn no_row(&self, value: RowValue<'_>, key: &str, clues: &Clues) -> Finding {
        let fact = DanglingRef::NoRow {
            key: key.to_owned(),
            searched: self.searched.clone(),
            why: clues.why.clone(),
        };
        let finding = blame(self.catalog, value, fact)
            .with_value(key)
            .suggesting(clues.suggestion.as_deref());
        let relation = match clues.why {
            Some(WhyNoRow::RemovedByOverlay) => Relation::RemovedHere,
            _ => Relation::RowMeant,
        };
        match &clues.row_meant {
            Some(cell) => finding.with_related(cell.clone(), relation),
            None => finding,
        }
    }

    fn in_several_tables(&self, value: RowValue<'_>, key: &str) -> Finding {
        let fact = DanglingRef::RowInSeveralTables {
            key: key.to_owned(),
            searched: self.searched.clone(),
        };
        let mut finding = blame(self.catalog, value, fact).with_value(key);
        for lookup in self.destinations {
            if let Some(cell) = key_cell(self.catalog, lookup, value.slot) {
                finding = finding.with_related(cell, Relation::RowMeant);
            }
        }
        finding
    }
}
