//! Looks for what became of a key that no row has, and for the key that was meant.

use std::borrow::Cow;
use std::collections::HashMap;

use foldhash::fast::RandomState;
use indexmap::IndexMap;
use rayon::prelude::*;

use super::key_holders::KeyHolders;
use crate::diagnostic::Location;
use crate::diagnostic::facts::dangling_ref::WhyNoRow;
use crate::load::{Key, LoadedCatalog, RowId, Slot, Value};
use crate::notation::WildcardSet;
use crate::schema::{FieldId, LookupColumns, TableId};
use crate::structure::RowRole;
use crate::suggest::Suggester;

/// Keys as they print, each with a value that holds it.
pub(super) type DistinctKeys<'a> = IndexMap<&'a str, Slot<'a>, RandomState>;

/// What can be said about a key that no row has.
#[derive(Default)]
pub(super) struct Clues {
    /// A key that is nearly the same.
    pub(super) suggestion: Option<String>,
    pub(super) why: Option<WhyNoRow>,
    /// The row that `why` speaks of.
    pub(super) row_meant: Option<Location>,
    /// Whether an overlay has a record with the key, which has a finding of its own.
    pub(super) is_reported: bool,
}

impl Clues {
    pub(super) fn is_empty(&self) -> bool {
        self.suggestion.is_none() && self.why.is_none()
    }
}

/// The clues about each of some keys that the `destinations` do not have.
pub(super) fn find_clues(
    catalog: &LoadedCatalog,
    destinations: &[LookupColumns],
    keys: &DistinctKeys<'_>,
    holders: &KeyHolders<'_>,
) -> Vec<Clues> {
    let Some((_, first)) = keys.first() else {
        return Vec::new();
    };
    // Nothing about one number says which other number was meant.
    let has_text = first.ty.all().iter().any(|ty| ty.is_text());
    let search = ClueSearch {
        catalog,
        commented_out: commented_keys(catalog, destinations),
        absent: absent_keys(catalog, destinations),
        retired: WildcardSet::new(retired_patterns(catalog, destinations)),
        destinations,
        holders,
        suggester: has_text.then(|| Suggester::new(known_keys(catalog, destinations), keys.len())),
    };
    let keys: Vec<(&&str, &Slot<'_>)> = keys.iter().collect();
    keys.into_par_iter()
        .map(|(key, slot)| search.clues(key, *slot))
        .collect()
}

/// The key cell of the row that has this key in these columns.
pub(super) fn key_cell(
    catalog: &LoadedCatalog,
    lookup: &LookupColumns,
    slot: Slot<'_>,
) -> Option<Location> {
    let mut key = Key::default();
    key.set([slot]).ok()?;
    let index = catalog.index(lookup);
    let row = index.group(index.find(&key)?)[0];
    Some(catalog.locate_column(row, lookup.columns[0]))
}

/// The places in which a missing key is looked for.
struct ClueSearch<'a> {
    catalog: &'a LoadedCatalog,
    commented_out: HashMap<String, Location>,
    absent: HashMap<&'a str, Option<&'a Location>>,
    retired: WildcardSet<'a>,
    destinations: &'a [LookupColumns],
    holders: &'a KeyHolders<'a>,
    suggester: Option<Suggester<'a>>,
}

impl<'a> ClueSearch<'a> {
    fn clues(&self, key: &str, slot: Slot<'a>) -> Clues {
        let mut clues = Clues::default();
        if let Some(removed_at) = self.absent.get(key) {
            clues.why = Some(WhyNoRow::RemovedByOverlay);
            clues.row_meant = removed_at.cloned();
            clues.is_reported = removed_at.is_none();
            return clues;
        }
        if let Some(cell) = self.commented_out.get(key) {
            clues.why = Some(WhyNoRow::CommentedOut);
            clues.row_meant = Some(cell.clone());
            return clues;
        }
        if self.retired.first_fit(key).is_some() {
            clues.why = Some(WhyNoRow::Retired);
            return clues;
        }
        if let Some((table, cell)) = self.in_other_table(slot) {
            let table = self.catalog.schema.table(table).item.name.clone();
            clues.why = Some(WhyNoRow::InOtherTable { table });
            clues.row_meant = Some(cell);
        }
        if let Some(suggester) = &self.suggester {
            clues.suggestion = suggester.suggest(key).map(str::to_owned);
        }
        clues
    }

    /// Another table that has the key, with its cell, unless that is likely to be chance.
    fn in_other_table(&self, key: Slot<'a>) -> Option<(TableId, Location)> {
        let holders = self.holders.of(key).iter();
        let mut others = holders.filter(|row| !self.is_destination(row.table));
        let row = *others.next()?;
        // A number that two tables have may belong to either.
        if matches!(key.get(), Value::Int(_)) && others.next().is_some() {
            return None;
        }
        let column = self.catalog.schema.table(row.table).key[0];
        Some((row.table, self.catalog.locate_column(row, column)))
    }

    fn is_destination(&self, table: TableId) -> bool {
        let mut destinations = self.destinations.iter();
        destinations.any(|lookup| self.catalog.schema.descends_from(table, lookup.table))
    }
}

fn known_keys<'a>(
    catalog: &'a LoadedCatalog,
    destinations: &'a [LookupColumns],
) -> impl Iterator<Item = Cow<'a, str>> {
    destinations.iter().flat_map(|lookup| {
        let groups = catalog.index(lookup).groups();
        groups.map(|rows| printed_key(catalog, rows[0], &lookup.columns))
    })
}

fn printed_key<'a>(catalog: &'a LoadedCatalog, row: RowId, columns: &[FieldId]) -> Cow<'a, str> {
    match (columns, catalog.slot(row, columns[0]).get()) {
        ([_], Value::Text(text)) => Cow::Borrowed(text),
        _ => Cow::Owned(catalog.spell(row, columns)),
    }
}

/// What `retired` lists in the destinations that are looked up by their key, and in their children.
fn retired_patterns<'a>(
    catalog: &'a LoadedCatalog,
    destinations: &[LookupColumns],
) -> Vec<&'a str> {
    let mut patterns = Vec::new();
    for lookup in destinations {
        let table = catalog.schema.table(lookup.table);
        if table.key != lookup.columns {
            continue;
        }
        for id in table.members.iter().chain([&table.id]) {
            patterns.extend(catalog.schema.table(*id).retired.iter().map(String::as_str));
        }
    }
    patterns
}

/// The keys that overlays name and the destinations lack, each with the cell that removed its row.
fn absent_keys<'a>(
    catalog: &'a LoadedCatalog,
    destinations: &[LookupColumns],
) -> HashMap<&'a str, Option<&'a Location>> {
    let mut keys = HashMap::new();
    for lookup in destinations {
        let table = catalog.schema.table(lookup.table);
        let members = table.members.iter().filter(|_| table.key == lookup.columns);
        let rows = members.flat_map(|id| catalog.data(*id).absent_rows());
        keys.extend(rows.map(|row| (row.key.as_str(), row.removed_at.as_ref())));
    }
    keys
}

/// The keys in the destinations' comment rows, with their cells.
fn commented_keys(
    catalog: &LoadedCatalog,
    destinations: &[LookupColumns],
) -> HashMap<String, Location> {
    let mut keys = HashMap::new();
    for lookup in destinations {
        let members = &catalog.schema.table(lookup.table).members;
        for part in members.iter().flat_map(|id| &catalog.data(*id).parts) {
            let cols: Vec<_> = lookup
                .columns
                .iter()
                .flat_map(|id| part.cols(*id))
                .collect();
            let Some(first_col) = cols.first() else {
                continue;
            };
            for row in part.region.skipped_rows(RowRole::Comment) {
                let marker = part.region.outline.comment_marker(row).unwrap_or_default();
                let key: Vec<String> = cols
                    .iter()
                    .map(|col| uncommented(&row.get(*col).shown(), marker))
                    .collect();
                keys.insert(key.join(", "), row.locate(*first_col));
            }
        }
    }
    keys
}

fn uncommented(cell: &str, marker: &str) -> String {
    cell.trim().trim_start_matches(marker).trim().to_owned()
}
