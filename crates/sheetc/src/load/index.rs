//! Rows grouped by the values of some columns.

use std::hash::BuildHasher;

use foldhash::fast::RandomState;
use hashbrown::HashTable;

use super::{RowId, Slot, Value, ValueArrays};

/// Values as bytes that are equal exactly when the values are. A reference is its key.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Key(Vec<u8>);

/// Why some values make no key.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum NoKey {
    /// One could not be read.
    Invalid,
    /// One is an empty `Option`; the bytes are whole, and tell it from every value.
    Empty,
}

impl NoKey {
    /// Lets an empty `Option` count as a value like any other.
    pub(crate) fn unless_empty(self) -> Result<(), Self> {
        if self == Self::Empty {
            Ok(())
        } else {
            Err(self)
        }
    }
}

impl Key {
    pub(crate) fn set<'a>(
        &mut self,
        slots: impl IntoIterator<Item = Slot<'a>>,
    ) -> Result<(), NoKey> {
        self.0.clear();
        let mut outcome = Ok(());
        slots
            .into_iter()
            .for_each(|slot| self.push(slot, &mut outcome));
        outcome
    }

    fn push(&mut self, slot: Slot<'_>, outcome: &mut Result<(), NoKey>) {
        match (slot.get(), &slot.values.arrays) {
            (Value::Invalid, _) => *outcome = Err(NoKey::Invalid),
            (_, ValueArrays::Words(words)) => {
                self.0.push(0);
                self.0.extend(words[slot.at as usize].to_le_bytes());
            }
            (Value::Text(text), _) => {
                self.0.extend(text.as_bytes());
                // No UTF-8 text holds these bytes.
                self.0.push(0xFF);
            }
            (Value::Option(Some(inner)) | Value::Ref(_, _, inner), _) => self.push(inner, outcome),
            (Value::Record(fields), _) => {
                fields.iter().for_each(|(_, slot)| self.push(slot, outcome))
            }
            (Value::List(_, elements), _) => {
                self.0.extend(elements.len().to_le_bytes());
                elements.for_each(|slot| self.push(slot, outcome));
            }
            (Value::Choice(_, variant, payload), _) => {
                self.0.extend(variant.0.to_le_bytes());
                payload
                    .into_iter()
                    .for_each(|slot| self.push(slot, outcome));
            }
            _ => {
                self.0.push(0xFE);
                *outcome = outcome.and(Err(NoKey::Empty));
            }
        }
    }
}

#[derive(Debug, Default)]
pub(crate) struct Index {
    keys: Vec<u8>,
    /// Where each group's key starts in `keys`, and then the end.
    key_bounds: Vec<usize>,
    table: HashTable<u32>,
    hasher: RandomState,
    /// Where each group starts in `rows`, and then the end.
    bounds: Vec<u32>,
    rows: Vec<RowId>,
    /// The rows whose key could not be read.
    pub(crate) unreadable: Vec<RowId>,
}

impl Index {
    /// Groups rows in the order of their first appearance. `key_of` fills in a row's key.
    pub(crate) fn build(
        rows: impl Iterator<Item = RowId> + Clone,
        mut key_of: impl FnMut(RowId, &mut Key) -> Result<(), NoKey>,
    ) -> Self {
        let mut index = Self {
            key_bounds: vec![0],
            bounds: vec![0],
            table: HashTable::with_capacity(rows.clone().count()),
            ..Self::default()
        };
        let (mut key, mut members) = (Key::default(), Vec::new());
        for row in rows {
            match key_of(row, &mut key) {
                Ok(()) => {
                    let group = index.group_for(&key);
                    index.bounds[group as usize] += 1;
                    members.push((group, row));
                }
                Err(NoKey::Invalid) => index.unreadable.push(row),
                Err(NoKey::Empty) => {}
            }
        }
        for group in 1..index.bounds.len() {
            index.bounds[group] += index.bounds[group - 1];
        }
        index.rows = members.iter().map(|(_, row)| *row).collect();
        for (group, row) in members.into_iter().rev() {
            index.bounds[group as usize] -= 1;
            index.rows[index.bounds[group as usize] as usize] = row;
        }
        index
    }

    fn group_for(&mut self, key: &Key) -> u32 {
        let Self {
            keys,
            key_bounds,
            table,
            hasher,
            bounds,
            ..
        } = self;
        let held =
            |group: &u32| &keys[key_bounds[*group as usize]..key_bounds[*group as usize + 1]];
        let next = bounds.len() as u32 - 1;
        let group = *table
            .entry(
                hasher.hash_one(&key.0[..]),
                |group| held(group) == key.0,
                |group| hasher.hash_one(held(group)),
            )
            .or_insert(next)
            .get();
        if group == next {
            keys.extend(&key.0);
            key_bounds.push(keys.len());
            bounds.push(0);
        }
        group
    }

    /// The group that has this key.
    pub(crate) fn find(&self, key: &Key) -> Option<u32> {
        let held = |group: &u32| {
            &self.keys[self.key_bounds[*group as usize]..self.key_bounds[*group as usize + 1]]
        };
        self.table
            .find(self.hasher.hash_one(&key.0[..]), |group| {
                held(group) == key.0
            })
            .copied()
    }

    /// A group's rows, of which there is at least one.
    pub(crate) fn group(&self, group: u32) -> &[RowId] {
        &self.rows[self.bounds[group as usize] as usize..self.bounds[group as usize + 1] as usize]
    }

    pub(crate) fn groups(&self) -> impl ExactSizeIterator<Item = &[RowId]> + Clone {
        (0..self.bounds.len() as u32 - 1).map(|group| self.group(group))
    }
}
