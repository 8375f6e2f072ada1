//! Gives each row of a pack the slot that its key has had, or else a new one.

use super::fast_hash::FastMap;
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
        let old_keys = self.old_keys(&candidates);
        let mut first_free = FastMap::default();
        first_free.reserve(candidates.len());
        let mut next_alike = vec![None; candidates.len()];
        for candidate in (0..candidates.len()).rev() {
            next_alike[candidate] = first_free
                .insert(old_keys.get(candidate), Some(candidate))
                .flatten();
        }

        let keys = self.keys();
        let mut new_slot = self.old_slots.count;
        let mut slots = Vec::with_capacity(self.rows.row_count as usize);
        for position in 0..self.rows.row_count as usize {
            let free = first_free.get_mut(keys.get(position));
            if let Some((Some(candidate), free)) = free.map(|free| (*free, free)) {
                slots.push(candidates[candidate]);
                *free = next_alike[candidate];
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

/// Some slots, and then all the others.
fn with_removed(mut slots: Vec<u32>, count: u32) -> Vec<u32> {
    let mut is_removed = vec![true; count as usize];
    for slot in &slots {
        is_removed[*slot as usize] = false;
    }
    slots.extend((0..count).filter(|slot| is_removed[*slot as usize]));
    slots
}
