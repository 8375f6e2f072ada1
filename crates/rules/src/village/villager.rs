//! One villager: a job, a level, and what each slot holds.

use std::collections::BTreeMap;

use catalog::village::{Equipment, Role, Slot};

/// A member of a [`Village`](super::Village).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Villager {
    /// The villager's level. Gaining levels is up to the game.
    pub level: u32,
    role: Role,
    pub(super) worn: BTreeMap<Slot, Equipment>,
    /// Kept apart from the pieces, because an engraving belongs to the slot.
    pub(super) stars: BTreeMap<Slot, u8>,
}

impl Villager {
    pub(super) fn new(role: Role, level: u32) -> Self {
        Self {
            level,
            role,
            worn: BTreeMap::new(),
            stars: BTreeMap::new(),
        }
    }

    /// The villager's job.
    pub fn role(&self) -> Role {
        self.role
    }

    /// The piece worn in `slot`, if any.
    pub fn worn(&self, slot: Slot) -> Option<Equipment> {
        self.worn.get(&slot).copied()
    }

    /// The stars engraved on `slot`.
    pub fn stars(&self, slot: Slot) -> u8 {
        self.stars.get(&slot).copied().unwrap_or(0)
    }
}
