//! Moving pieces between the bag and a villager's slots.

use catalog::village::{Equipment, Slot};

use super::{Error, Village, VillagerId};

impl Village {
    /// Puts a piece from the bag on a villager of the piece's job.
    ///
    /// Returns the piece that it replaced, which is now in the bag. The slot keeps its stars.
    pub fn equip(&mut self, id: VillagerId, piece: Equipment) -> Result<Option<Equipment>, Error> {
        let villager = self.villager(id)?;
        let role = villager.role();
        if piece.role() != role {
            return Err(Error::WrongJob { piece, role });
        }

        // The swap is made on a copy, so that a failure half way leaves the bag alone.
        let mut bag = self.bag.clone();
        bag.take(piece, 1).ok_or(Error::NotInBag(piece))?;
        if let Some(replaced) = villager.worn(piece.slot()) {
            bag.add(replaced, 1)?;
        }
        self.bag = bag;
        Ok(self.villager_mut(id)?.worn.insert(piece.slot(), piece))
    }

    /// Moves the piece in `slot` to the bag and returns it. The slot keeps its stars.
    pub fn unequip(&mut self, id: VillagerId, slot: Slot) -> Result<Equipment, Error> {
        let piece = self
            .villager(id)?
            .worn(slot)
            .ok_or(Error::EmptySlot(slot))?;
        self.bag.add(piece, 1)?;
        self.villager_mut(id)?.worn.remove(&slot);
        Ok(piece)
    }
}
