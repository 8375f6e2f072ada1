//! Packs the indexes of lookups and back references, so that a game builds none at start-up.
//!
//! A lookup hashes its arguments in order with [`Hash`]: a text by its bytes, and anything else as
//! one word. That is 0 or 1 for a bool, an integer itself, a decimal's millionths, a date's days, a
//! time's milliseconds, a variant's number or a row's ordinal, each extended to 64 bits by its sign.

use super::buffers::{PackedBuffers, WordArray};
use crate::builtin::storage::Hash;
use crate::emit::model::{
    BackrefModel, Datum, LookupModel, Model, ModelValue, Referent, RowId, RowLists, RowNumbering,
    TableId, TableModel,
};

/// At most half of a hash table's slots are full, which keeps the walk to an empty one short.
const SLOTS_PER_ENTRY: usize = 2;
const EMPTY_SLOT: u32 = 0;

/// A hash table with linear probing. A slot holds 0, or an entry plus 1. The search for a key
/// starts at the low bits of its hash, and ends at an empty slot.
#[derive(Clone, Copy, Debug)]
pub(crate) struct HashSlots {
    pub(crate) slots: WordArray,
    /// A power of two.
    pub(crate) count: usize,
}

/// Lists of one table's rows. List `n` lies between bounds `n` and `n + 1` of `ordinals`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct PackedLists {
    pub(crate) table: TableId,
    pub(crate) bounds: WordArray,
    pub(crate) ordinals: WordArray,
}

/// The index of a lookup that can find several rows.
#[derive(Clone, Copy, Debug)]
pub(crate) struct PackedGroupLookup {
    pub(crate) groups: PackedLists,
    /// Its entries are positions among the groups.
    pub(crate) slots: HashSlots,
    /// The ordinal of each group's first row, with which a key is compared.
    pub(crate) first_rows: WordArray,
}

/// Appends the index of a key or a unique column. Its entries are the rows' ordinals.
pub(crate) fn pack_unique_lookup(
    buffers: &mut PackedBuffers,
    model: &Model<'_>,
    table: &TableModel,
    lookup: &LookupModel,
) -> HashSlots {
    let groups = model.groups(table, lookup);
    let hasher = RowHasher::new(model, lookup);
    let numbering = model.numbering(&[table.id]);
    let entries = first_rows(&groups).map(|row| (hasher.hash(row), numbering.ordinal(row)));
    pack_slots(buffers, entries)
}

/// Appends the index of columns whose values rows may share.
pub(crate) fn pack_group_lookup(
    buffers: &mut PackedBuffers,
    model: &Model<'_>,
    table: &TableModel,
    lookup: &LookupModel,
) -> PackedGroupLookup {
    let groups = model.groups(table, lookup);
    let hasher = RowHasher::new(model, lookup);
    let numbering = model.numbering(&[table.id]);
    let entries = first_rows(&groups)
        .enumerate()
        .map(|(group, row)| (hasher.hash(row), group as u32));
    PackedGroupLookup {
        groups: pack_lists(buffers, model, table.id, &groups),
        slots: pack_slots(buffers, entries),
        first_rows: buffers.words(first_rows(&groups).map(|row| numbering.ordinal(row))),
    }
}

/// Appends the groups that a `Rows` column refers to. They are found by position, with no hash.
pub(crate) fn pack_groups(
    buffers: &mut PackedBuffers,
    model: &Model<'_>,
    table: &TableModel,
    lookup: &LookupModel,
) -> PackedLists {
    pack_lists(buffers, model, table.id, &model.groups(table, lookup))
}

/// Appends a list for each row of a concrete table, of the rows that refer to it.
pub(crate) fn pack_backref(
    buffers: &mut PackedBuffers,
    model: &Model<'_>,
    table: &TableModel,
    backref: &BackrefModel,
) -> PackedLists {
    let referrers = model.referrers(table, backref);
    pack_lists(buffers, model, backref.referring_table, &referrers)
}

fn first_rows(groups: &RowLists) -> impl ExactSizeIterator<Item = RowId> {
    groups.iter().map(|rows| rows[0])
}

fn pack_lists(
    buffers: &mut PackedBuffers,
    model: &Model<'_>,
    table: TableId,
    lists: &RowLists,
) -> PackedLists {
    let numbering = model.numbering(&[table]);
    PackedLists {
        table,
        bounds: buffers.words(lists.bounds().iter().copied()),
        ordinals: buffers.words(lists.rows().iter().map(|row| numbering.ordinal(*row))),
    }
}

fn pack_slots(
    buffers: &mut PackedBuffers,
    entries: impl ExactSizeIterator<Item = (Hash, u32)>,
) -> HashSlots {
    let count = (entries.len() * SLOTS_PER_ENTRY).next_power_of_two();
    let mask = count - 1;
    let mut slots = vec![EMPTY_SLOT; count];
    for (hash, entry) in entries {
        let mut at = hash.0 as u32 as usize & mask;
        while slots[at] != EMPTY_SLOT {
            at = (at + 1) & mask;
        }
        slots[at] = entry + 1;
    }
    HashSlots {
        slots: buffers.words(slots),
        count,
    }
}

/// Hashes a row's values in a lookup's columns, as generated code hashes the lookup's arguments.
struct RowHasher<'a> {
    model: &'a Model<'a>,
    lookup: &'a LookupModel,
    /// For each column, the ordinals of the rows that it can refer to.
    numberings: Vec<RowNumbering>,
}

impl<'a> RowHasher<'a> {
    fn new(model: &'a Model<'a>, lookup: &'a LookupModel) -> Self {
        let fields = lookup.fields.iter();
        let numberings = fields
            .map(|field| model.numbering(field.ty.required().referred_tables()))
            .collect();
        Self {
            model,
            lookup,
            numberings,
        }
    }

    fn hash(&self, row: RowId) -> Hash {
        let mut hash = Hash::START;
        for (field, numbering) in self.lookup.fields.iter().zip(&self.numberings) {
            hash = mix(hash, self.model.value(row, field), numbering);
        }
        hash
    }
}

fn mix(hash: Hash, value: ModelValue<'_>, numbering: &RowNumbering) -> Hash {
    match value.get() {
        Datum::Present(inner) => mix(hash, inner, numbering),
        Datum::Text(text) => hash.text(text),
        Datum::Bool(truth) => hash.word(truth.into()),
        Datum::Int(number) => hash.word(number as u64),
        Datum::Decimal(number) => hash.word(number.millionths() as u64),
        Datum::Date(date) => hash.word(date.unix_days() as u64),
        Datum::DateTime(moment) => hash.word(moment.unix_millis() as u64),
        Datum::Variant { number, .. } => hash.word(number as u64),
        Datum::Reference {
            referent: Some(Referent::Row(row)),
            ..
        } => hash.word(numbering.ordinal(row).into()),
        _ => unreachable!("the schema allows no lookup by any other type"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::builtin::storage::{Probe, span, word};
    use crate::emit::samples;

    /// The entries that generated code would try for a row's key, in order.
    fn candidates(data: &[u8], slots: HashSlots, hash: Hash) -> impl Iterator<Item = u32> {
        let mut probe = Probe::new(data, slots.slots.offset, slots.count as u32, hash);
        std::iter::from_fn(move || probe.candidate())
    }

    /// For each row that has a key, the ordinals of the rows that the packed index gives for it.
    fn probe(
        model: &Model<'_>,
        table: &TableModel,
        lookup: &LookupModel,
        keys: &[Option<Vec<String>>],
    ) -> Vec<Vec<u32>> {
        let mut buffers = PackedBuffers::default();
        let unique = pack_unique_lookup(&mut buffers, model, table, lookup);
        let shared = pack_group_lookup(&mut buffers, model, table, lookup);
        let data = &buffers.data;
        let hasher = RowHasher::new(model, lookup);
        let mut found = Vec::new();
        for (row, key) in model.rows(table).zip(keys) {
            if key.is_none() {
                continue;
            }
            let has_key = |ordinal: u32| keys[ordinal as usize] == *key;
            let group = candidates(data, shared.slots, hasher.hash(row))
                .find(|group| has_key(word(data, shared.first_rows.offset, *group)))
                .expect("the key has a group");
            let ordinals: Vec<u32> = span(data, shared.groups.bounds.offset, group)
                .map(|at| word(data, shared.groups.ordinals.offset, at))
                .collect();
            let first = candidates(data, unique, hasher.hash(row)).find(|at| has_key(*at));
            assert_eq!(first, Some(ordinals[0]));
            found.push(ordinals);
        }
        found
    }

    /// For each row that has a key, the positions of the rows whose key is the same.
    fn scan(keys: &[Option<Vec<String>>]) -> Vec<Vec<u32>> {
        let with_key = |key| (0..keys.len() as u32).filter(move |at| keys[*at as usize] == key);
        let present = keys.iter().filter(|key| key.is_some());
        present.map(|key| with_key(key.clone()).collect()).collect()
    }

    /// A row's values in a lookup's columns, unless one is empty.
    fn key_of(model: &Model<'_>, lookup: &LookupModel, row: RowId) -> Option<Vec<String>> {
        let values = lookup.fields.iter().map(|field| model.value(row, field));
        values
            .map(|value| match value.get() {
                Datum::Absent => None,
                _ => Some(value.to_string()),
            })
            .collect()
    }

    #[test]
    fn a_hash_index_finds_the_rows_that_a_scan_finds() {
        let mut compared = 0;
        samples::each_model(|model| {
            for table in model.tables() {
                for lookup in &table.lookups {
                    let rows = model.rows(table);
                    let keys: Vec<_> = rows.map(|row| key_of(model, lookup, row)).collect();
                    let found = probe(model, table, lookup, &keys);
                    assert_eq!(found, scan(&keys), "{}", table.path);
                    compared += found.len();
                }
            }
        });
        assert!(compared > 1000, "only {compared} keys were looked up");
    }
}
