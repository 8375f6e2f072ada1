//! Finds a version's rows by the values of their columns, and by the rows that they refer to.

use super::fast_hash::FastMap;
use super::hash_table::{HashTable, RowsEntry, share};
use super::schema::{Backref, Lookup, Schema, Type};
use super::values::{RowId, Values};
use super::version::{LookupIndex, Version};
use crate::builtin::storage::Hash;

/// A value of one column of a lookup.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum KeyPart<'a> {
    /// The bytes that a column holds, extended with zeros.
    Number(u64),
    Text(&'a str),
}

impl<'a> KeyPart<'a> {
    #[inline]
    pub(crate) fn number<const N: usize>(bytes: [u8; N]) -> Self {
        let mut all = [0; size_of::<u64>()];
        all[..N].copy_from_slice(&bytes);
        Self::Number(u64::from_le_bytes(all))
    }

    #[inline]
    pub(crate) fn row(row: RowId) -> Self {
        Self::Number(row.bits())
    }

    /// A stored value, unless it is an empty option.
    #[inline]
    pub(super) fn of(ty: &Type, values: &'a Values<'a>, at: u32) -> Option<Self> {
        match ty {
            Type::Option(ty) => Some(Self::required(ty, values.part(0), values.present(at)?)),
            _ => Some(Self::required(ty, values, at)),
        }
    }

    #[inline]
    fn required(ty: &Type, values: &'a Values<'a>, at: u32) -> Self {
        match (ty, ty.width()) {
            (Type::Text, _) => Self::Text(values.text(at)),
            (_, 1) => Self::number(values.bytes::<1>(at)),
            (_, 2) => Self::number(values.bytes::<2>(at)),
            (_, 4) => Self::number(values.bytes::<4>(at)),
            _ => Self::number(values.bytes::<8>(at)),
        }
    }
}

#[inline]
fn hash_of(key: &[KeyPart<'_>]) -> u64 {
    let mut hash = Hash::START;
    for part in key {
        hash = match *part {
            KeyPart::Number(number) => hash.word(number),
            KeyPart::Text(text) => hash.text(text),
        };
    }
    hash.0
}

#[inline]
fn hash_of_label(label: u64) -> u64 {
    Hash::START.word(label).0
}

#[derive(Clone, Copy)]
pub(super) struct Indexes {
    pub(super) schema: &'static Schema,
    pub(super) version: &'static Version,
}

impl Indexes {
    #[inline]
    pub(super) fn row(self, lookup: usize, key: &[KeyPart<'_>]) -> Option<RowId> {
        let LookupIndex::Unique(index) = self.version.lookups[lookup] else {
            return None;
        };
        let lookup = &self.schema.lookups[lookup];
        let table = index.get(|previous| self.build_unique(lookup, previous));
        table.find(hash_of(key), |row| self.has_key(lookup, row, key))
    }

    #[inline]
    pub(super) fn rows(self, lookup: usize, key: &[KeyPart<'_>]) -> Option<&'static [RowId]> {
        let LookupIndex::Shared(index) = self.version.lookups[lookup] else {
            return None;
        };
        let lookup = &self.schema.lookups[lookup];
        let table = index.get(|previous| self.build_shared(lookup, previous));
        let label = hash_of(key);
        let entry = table.find(hash_of_label(label), |entry| {
            entry.label == label && self.has_key(lookup, entry.rows[0], key)
        });
        Some(entry?.rows)
    }

    #[inline]
    pub(super) fn referrers(self, backref: usize, row: RowId) -> Option<&'static [RowId]> {
        let index = self.version.backrefs[backref];
        let backref = &self.schema.backrefs[backref];
        let table = index.get(|previous| self.build_referrers(backref, previous));
        let entry = table.find(hash_of_label(row.bits()), |it| it.label == row.bits());
        Some(entry?.rows)
    }

    #[inline]
    fn cell(self, row: RowId, column: usize) -> (&'static Type, &'static Values<'static>, u32) {
        let table = &self.schema.tables[row.table as usize];
        let (values, at) = self.version.pages(table, column).known_cell(row.slot);
        (&table.columns[column].ty, values, at)
    }

    #[inline]
    fn key_part(self, row: RowId, column: usize) -> Option<KeyPart<'static>> {
        let (ty, values, at) = self.cell(row, column);
        KeyPart::of(ty, values, at)
    }

    #[inline]
    fn has_key(self, lookup: &Lookup, row: RowId, key: &[KeyPart<'_>]) -> bool {
        let mut parts = key.iter().zip(lookup.columns);
        parts.all(|(part, column)| self.key_part(row, *column) == Some(*part))
    }

    /// Calls `visit` with each row that has a value in all of a lookup's columns, and those values.
    fn each_key(self, lookup: &Lookup, mut visit: impl FnMut(RowId, &[KeyPart<'static>])) {
        let mut key = Vec::new();
        for row in self.version.families[lookup.family].iter() {
            key.clear();
            let columns = lookup.columns.iter();
            key.extend(columns.filter_map(|column| self.key_part(row, *column)));
            if key.len() == lookup.columns.len() {
                visit(row, &key);
            }
        }
    }

    #[cold]
    fn build_unique(
        self,
        lookup: &Lookup,
        previous: Option<&HashTable<RowId>>,
    ) -> HashTable<RowId> {
        let mut entries = Vec::new();
        self.each_key(lookup, |row, key| entries.push((hash_of(key), row)));
        // In the order of the slots, rows that only moved make the same pages as before.
        entries.sort_unstable_by_key(|(_, row)| row.bits());
        HashTable::new(&entries, previous)
    }

    #[cold]
    fn build_shared(
        self,
        lookup: &Lookup,
        previous: Option<&HashTable<RowsEntry>>,
    ) -> HashTable<RowsEntry> {
        let mut by_key: FastMap<Vec<KeyPart<'_>>, Vec<RowId>> = FastMap::default();
        self.each_key(lookup, |row, key| match by_key.get_mut(key) {
            Some(rows) => rows.push(row),
            None => drop(by_key.insert(key.to_vec(), vec![row])),
        });
        let lists = by_key.into_iter().map(|(key, rows)| (hash_of(&key), rows));
        table_of_lists(lists.collect(), previous)
    }

    #[cold]
    fn build_referrers(
        self,
        backref: &Backref,
        previous: Option<&HashTable<RowsEntry>>,
    ) -> HashTable<RowsEntry> {
        let mut by_target: FastMap<u64, Vec<RowId>> = FastMap::default();
        for referrer in self.version.families[backref.family].iter() {
            self.each_target(referrer, backref.column, |target| {
                // A row that refers to another twice is listed once.
                let list = by_target.entry(target.bits()).or_default();
                if list.last() != Some(&referrer) {
                    list.push(referrer);
                }
            });
        }
        table_of_lists(by_target.into_iter().collect(), previous)
    }

    fn each_target(self, row: RowId, column: usize, mut visit: impl FnMut(RowId)) {
        let (ty, values, at) = self.cell(row, column);
        values.walk(ty, at, &mut |ty, values, at| match ty {
            Type::Row(_) => visit(values.row(at)),
            Type::Group(_) => values.groups[at as usize]
                .0
                .iter()
                .for_each(|it| visit(*it)),
            _ => {}
        });
    }
}

/// A table of lists by their labels, which shares the lists that the previous one has.
fn table_of_lists(
    mut lists: Vec<(u64, Vec<RowId>)>,
    previous: Option<&HashTable<RowsEntry>>,
) -> HashTable<RowsEntry> {
    lists.sort_unstable_by_key(|(label, _)| *label);
    let mut entries = Vec::with_capacity(lists.len());
    for (label, rows) in lists {
        let hash = hash_of_label(label);
        let old = previous.and_then(|table| table.find(hash, |entry| entry.label == label));
        let rows = share(&rows, old.map(|entry| entry.rows));
        entries.push((hash, RowsEntry { label, rows }));
    }
    HashTable::new(&entries, previous)
}
