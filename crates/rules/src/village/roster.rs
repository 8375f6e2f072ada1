//! Hiring, finding and dismissing villagers.

use std::fmt;

use catalog::village::Role;

use super::{Error, Village, Villager};

/// Names a villager within the village that hired them. It is never reused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct VillagerId(u64);

impl fmt::Display for VillagerId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "villager {}", self.0)
    }
}

impl Village {
    /// Adds a villager with empty, unengraved slots.
    pub fn hire(&mut self, role: Role, level: u32) -> Result<VillagerId, Error> {
        self.hired = self.hired.checked_add(1).ok_or(Error::Overflow)?;
        let id = VillagerId(self.hired);
        self.villagers.insert(id, Villager::new(role, level));
        Ok(id)
    }

    /// Finds a villager.
    pub fn villager(&self, id: VillagerId) -> Result<&Villager, Error> {
        self.villagers.get(&id).ok_or(Error::NoSuchVillager(id))
    }

    /// Finds a villager, to change their level.
    pub fn villager_mut(&mut self, id: VillagerId) -> Result<&mut Villager, Error> {
        self.villagers.get_mut(&id).ok_or(Error::NoSuchVillager(id))
    }

    /// Removes a villager. Their pieces go back to the bag, and their engravings are lost.
    pub fn dismiss(&mut self, id: VillagerId) -> Result<(), Error> {
        let mut bag = self.bag.clone();
        for &piece in self.villager(id)?.worn.values() {
            bag.add(piece, 1)?;
        }
        self.bag = bag;
        self.villagers.remove(&id);
        Ok(())
    }
}
