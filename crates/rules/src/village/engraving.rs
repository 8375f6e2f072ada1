//! Buying stars for a villager's slot.

use catalog::village::{EngravingStep, Slot};

use super::{Error, Village, Villager, VillagerId};

impl Villager {
    /// The next star for `slot` with its cost, or `None` once the slot has them all.
    pub fn next_engraving(&self, slot: Slot) -> Option<EngravingStep> {
        EngravingStep::get(self.stars(slot).checked_add(1)?)
    }
}

impl Village {
    /// Spends seals on one more star for a slot that holds a piece, and returns its stars.
    pub fn engrave(&mut self, id: VillagerId, slot: Slot) -> Result<u8, Error> {
        let villager = self.villager(id)?;
        if villager.worn(slot).is_none() {
            return Err(Error::EmptySlot(slot));
        }
        let step = villager
            .next_engraving(slot)
            .ok_or(Error::FullyEngraved(slot))?;
        let needed = step.seals();
        let held = self.seals;
        self.seals = held
            .checked_sub(needed)
            .ok_or(Error::NotEnoughSeals { needed, held })?;
        self.villager_mut(id)?.stars.insert(slot, step.star());
        Ok(step.star())
    }
}
