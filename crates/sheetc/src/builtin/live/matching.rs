//! Gives each row of a pack the slot that its key has had, or else a new one.

use std::hash::Hasher;

use super::fast_hash::FastHasher;
use super::pages::{DraftColumn, PageLayout};
use super::parse::PackTable;
use super::row_keys::RowKeys;
use super::schema::Table;
use super::version::{TableSlots, Version};

/// The rows of one table of a pack, and the version that they follow.
pub(super) struct Matcher<'a> {
    pub(super) table: &'a Table,
    /// The columns of its identity are linked.
    pub(super) rows: &'a PackTable<'a>,
    pub(super) old: &'a Version,
    pub(super) old_slots: TableSlots,
}

impl Matcher<'_> {
    /// The slot of each row.
    pub(super) fn slots(&self) -> Vec<u32> {
        if self.old_slots.count == 0 {
            return (0..self.rows.row_count).collect();
        }
        let in_old_order: Vec<u32> = self.old_slots.order.iter().map(|row| row.slot).collect();
        if self.has_keys_of(&in_old_order) {
            return in_old_order;
        }
        self.by_key(in_old_order)
    }

    /// Whether the rows have the keys of these slots. Most loads change only other columns, and this
    /// finds that out with no hashing.
    fn has_keys_of(&self, slots: &[u32]) -> bool {
        if slots.len() != self.rows.row_count as usize {
            return false;
        }
        let layout = PageLayout::new(slots, self.old_slots.count);
        self.table.identity.iter().all(|&column| {
            let ty = &self.table.columns[column].ty;
            let old = self.old.pages(self.table, column);
            !DraftColumn::new(ty, &self.rows.columns[column], &layout, old).is_changed()
        })
    }

    /// Rows of a table with no key can be alike. They take the slots that have their values in order.
    fn by_key(&self, in_old_order: Vec<u32>) -> Vec<u32> {
        let candidates = with_removed(in_old_order, self.old_slots.count);
        let mut free = FreeKeys::new(self.old_keys(&candidates), candidates.len());
        let keys = self.keys();
        let mut new_slot = self.old_slots.count;
        let mut slots = Vec::with_capacity(self.rows.row_count as usize);
        for position in 0..self.rows.row_count as usize {
            if let Some(candidate) = free.take(keys.get(position)) {
                slots.push(candidates[candidate]);
            } else {
                slots.push(new_slot);
                new_slot += 1;
            }
        }
        slots
    }

    fn old_keys(&self, slots: &[u32]) -> RowKeys {
        let mut keys = RowKeys::default();
        for slot in slots {
            for &column in self.table.identity {
                let (values, at) = self.old.pages(self.table, column).known_cell(*slot);
                keys.write(&self.table.columns[column].ty, values, at);
            }
            keys.end_row();
        }
        keys
    }

    fn keys(&self) -> RowKeys {
        let mut keys = RowKeys::default();
        for position in 0..self.rows.row_count {
            for &column in self.table.identity {
                let ty = &self.table.columns[column].ty;
                keys.write(ty, &self.rows.columns[column], position);
            }
            keys.end_row();
        }
        keys
    }
}

/// The old keys that no row has taken yet. Chains of positions take less memory than a map.
struct FreeKeys {
    keys: RowKeys,
    /// What follows each key in its chain, and then the first key of each chain.
    links: Vec<u32>,
    key_count: usize,
    /// The number of chains, less one.
    mask: usize,
}

impl FreeKeys {
    const END: u32 = u32::MAX;

    fn new(keys: RowKeys, key_count: usize) -> Self {
        let chain_count = key_count.next_power_of_two();
        let mut free = Self {
            keys,
            links: vec![Self::END; key_count + chain_count],
            key_count,
            mask: chain_count - 1,
        };
        for position in (0..key_count).rev() {
            let head = free.head(free.keys.get(position));
            free.links[position] = free.links[head];
            free.links[head] = position as u32;
        }
        free
    }

    /// The link with which a key's chain starts.
    fn head(&self, key: &[u8]) -> usize {
        let mut hasher = FastHasher::default();
        hasher.write(key);
        self.key_count + (hasher.finish() as usize & self.mask)
    }

    /// Removes the first that equals `key`, and gives its position.
    fn take(&mut self, key: &[u8]) -> Option<usize> {
        let mut link = self.head(key);
        while self.links[link] != Self::END {
            let position = self.links[link] as usize;
            if self.keys.get(position) == key {
                self.links[link] = self.links[position];
                return Some(position);
            }
            link = position;
        }
        None
    }
}

/// Some slots, and then all the others.
fn with_removed(mut slots: Vec<u32>, count: u32) -> Vec<u32> {
    let mut is_removed = vec![true; count as usize];
    for slot in &slots {
        is_removed[*slot as usize] = false;
    }
    slots.extend((0..count).filter(|slot| is_removed[*slot as usize]));
    slots
}
