//! The dense indexes of a family's rows, which no load changes.
//!
//! The rows that a version adds follow all earlier ones, member by member. Every version is kept
//! and knows how many slots each table had, so the indexes need no memory of their own.

use super::store::Store;
use super::values::RowId;
use super::version::Version;

pub(super) struct Numbering {
    pub(super) store: &'static Store,
    /// The tables of the family.
    pub(super) members: &'static [usize],
}

impl Numbering {
    pub(super) fn count(&self, version: &Version) -> usize {
        let members = self.members.iter();
        members.map(|it| version.slots(*it).count as usize).sum()
    }

    pub(super) fn index(&self, row: RowId) -> usize {
        let table = row.table as usize;
        let growth = self.store.first_with(|it| row.slot < it.slots(table).count);
        let earlier = self.members.iter().take_while(|member| **member != table);
        let added_earlier: usize = earlier.map(|it| growth.new_slots(*it).len()).sum();
        let among_added = row.slot - growth.new_slots(table).start;
        self.count(growth.before) + added_earlier + among_added as usize
    }

    /// The row at an index, if `version` has ever had it.
    pub(super) fn row(&self, version: &Version, index: usize) -> Option<RowId> {
        if index >= self.count(version) {
            return None;
        }
        let growth = self.store.first_with(|it| index < self.count(it));
        let mut left = index - self.count(growth.before);
        for &member in self.members {
            let slots = growth.new_slots(member);
            if left < slots.len() {
                return Some(RowId::new(member as u32, slots.start + left as u32));
            }
            left -= slots.len();
        }
        None
    }
}
