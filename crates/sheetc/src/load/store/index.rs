//! Rows grouped by the values of some columns.
//!
//! It is a map from a key to a list of rows, kept in a few flat arrays so that no key and no group
//! needs an allocation of its own. Groups are numbered in the order in which they first appear.

use std::hash::BuildHasher;

use foldhash::fast::RandomState;
use hashbrown::HashTable;
use hashbrown::hash_table::Entry;

use super::key::{Key, NoKey};
use super::row_id::RowId;

#[derive(Debug, Default)]
pub(crate) struct Index {
    keys: GroupKeys,
    /// Each group's number, by the hash of its key.
    table: HashTable<u32>,
    hasher: RandomState,
    /// The rows of all groups, one group after another.
    rows: Vec<RowId>,
    /// Where each group ends in `rows`.
    ends: Vec<u32>,
    /// The rows whose key could not be read.
    pub(crate) unreadable: Vec<RowId>,
}

/// The key of each group, one after another.
#[derive(Debug, Default)]
struct GroupKeys {
    bytes: Vec<u8>,
    ends: Vec<usize>,
}

struct Member {
    group: u32,
    row: RowId,
}

impl Index {
    /// Groups rows in the order of their first appearance. `key_of` fills in a row's key.
    pub(crate) fn build(
        rows: impl Iterator<Item = RowId> + Clone,
        mut key_of: impl FnMut(RowId, &mut Key) -> Result<(), NoKey>,
    ) -> Self {
        let count = rows.clone().count();
        let mut index = Self {
            table: HashTable::with_capacity(count),
            ..Self::default()
        };
        index.keys.ends.reserve_exact(count);
        let mut key = Key::default();
        let mut members = Vec::with_capacity(count);
        for row in rows {
            match key_of(row, &mut key) {
                Ok(()) => {
                    let group = index.find_or_add(&key);
                    members.push(Member { group, row });
                }
                Err(NoKey::Invalid) => index.unreadable.push(row),
                Err(NoKey::Empty) => {}
            }
        }
        index.sort_into_groups(&members);
        index
    }

    /// The group that has this key.
    pub(crate) fn find(&self, key: &Key) -> Option<u32> {
        let hash = self.hasher.hash_one(key.bytes());
        let has_key = |group: &u32| self.keys.get(*group) == key.bytes();
        self.table.find(hash, has_key).copied()
    }

    /// A group's rows, of which there is at least one.
    pub(crate) fn group(&self, group: u32) -> &[RowId] {
        let group = group as usize;
        let start = self.ends[..group].last().copied().unwrap_or(0);
        &self.rows[start as usize..self.ends[group] as usize]
    }

    pub(crate) fn groups(&self) -> impl ExactSizeIterator<Item = &[RowId]> + Clone {
        (0..self.ends.len() as u32).map(|group| self.group(group))
    }

    fn find_or_add(&mut self, key: &Key) -> u32 {
        let hash = self.hasher.hash_one(key.bytes());
        let has_key = |group: &u32| self.keys.get(*group) == key.bytes();
        let rehash = |group: &u32| self.hasher.hash_one(self.keys.get(*group));
        match self.table.entry(hash, has_key, rehash) {
            Entry::Occupied(known) => *known.get(),
            Entry::Vacant(free) => *free.insert(self.keys.push(key)).get(),
        }
    }

    /// A counting sort, which keeps the order of the rows in each group.
    fn sort_into_groups(&mut self, members: &[Member]) {
        self.rows = members.iter().map(|member| member.row).collect();
        // Most indexes are of keys, where each row is a group of its own and so is in its place.
        if self.table.len() == members.len() {
            self.ends.extend(1..=members.len() as u32);
            return;
        }
        let mut sizes = vec![0_u32; self.table.len()];
        for member in members {
            sizes[member.group as usize] += 1;
        }
        // Each group starts out empty, and its end moves on as its rows are put in.
        let mut start = 0;
        self.ends.reserve_exact(sizes.len());
        for size in sizes {
            self.ends.push(start);
            start += size;
        }
        for member in members {
            let end = &mut self.ends[member.group as usize];
            self.rows[*end as usize] = member.row;
            *end += 1;
        }
    }
}

impl GroupKeys {
    #[inline]
    fn get(&self, group: u32) -> &[u8] {
        let group = group as usize;
        let start = self.ends[..group].last().copied().unwrap_or(0);
        &self.bytes[start..self.ends[group]]
    }

    /// Adds a group, and returns its number.
    fn push(&mut self, key: &Key) -> u32 {
        self.bytes.extend_from_slice(key.bytes());
        self.ends.push(self.bytes.len());
        self.ends.len() as u32 - 1
    }
}
