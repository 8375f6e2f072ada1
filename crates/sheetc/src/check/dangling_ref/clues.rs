//! Looks for what became of a key that no row has, and for the key that was meant.

use std::borrow::Cow;
use std::collections::{HashMap, HashSet};
use std::mem::discriminant;

use foldhash::fast::RandomState;
use indexmap::IndexMap;
use rayon::prelude::*;

use crate::diagnostic::Location;
use crate::diagnostic::facts::dangling_ref::WhyNoRow;
use crate::load::{Key, LoadedCatalog, RowId, Slot, Value};
use crate::notation::WildcardSet;
use crate::schema::{FieldId, LookupColumns, Table, TableId, Type};
use crate::structure::RowRole;
use crate::suggest::Suggester;

/// A smaller number is the key of some row of nearly every table, so finding it there is no clue.
const LEAST_TELLING_NUMBER: i128 = 1000;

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
) -> Vec<Clues> {
    let Some((_, first)) = keys.first() else {
        return Vec::new();
    };
    // Nothing about one number says which other number was meant.
    let has_text = first.ty.all().iter().any(|ty| ty.is_text());
    let search = ClueSearch {
        catalog,
        commented_out: commented_keys(catalog, destinations),
        retired: WildcardSet::new(retired_patterns(catalog, destinations)),
        other_tables: other_tables(catalog, destinations, first.ty),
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
    retired: WildcardSet<'a>,
    other_tables: Vec<LookupColumns>,
    suggester: Option<Suggester<'a>>,
}

impl ClueSearch<'_> {
    fn clues(&self, key: &str, slot: Slot<'_>) -> Clues {
        let mut clues = Clues::default();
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
    fn in_other_table(&self, key: Slot<'_>) -> Option<(TableId, Location)> {
        let mut holders = self
            .other_tables
            .iter()
            .filter_map(|lookup| Some((lookup.table, key_cell(self.catalog, lookup, key)?)));
        match key.get() {
            Value::Int(..LEAST_TELLING_NUMBER) => None,
            // A number that two tables have may belong to either.
            Value::Int(_) => {
                let first = holders.next()?;
                holders.next().is_none().then_some(first)
            }
            _ => holders.next(),
        }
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

/// The keys of the tables, besides the destinations, that could hold a key of this type.
fn other_tables(
    catalog: &LoadedCatalog,
    destinations: &[LookupColumns],
    key_type: &Type,
) -> Vec<LookupColumns> {
    let members: HashSet<TableId> = destinations
        .iter()
        .flat_map(|lookup| catalog.schema.table(lookup.table).members.iter().copied())
        .collect();
    catalog
        .concrete()
        .filter(|table| !members.contains(&table.id) && has_key_like(table, key_type))
        .map(|table| table.lookup_columns(&table.key))
        .collect()
}

/// Whether a table's key is one text or one integer, as this type is.
fn has_key_like(table: &Table, key_type: &Type) -> bool {
    let [column] = table.key[..] else {
        return false;
    };
    let ty = &table.column(column).ty;
    discriminant(ty) == discriminant(key_type) && (ty.is_text() || matches!(ty, Type::Int(_)))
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
