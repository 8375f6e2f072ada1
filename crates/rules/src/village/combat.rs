//! Attack and maximum health.

use catalog::village::{Role, Settings};

use super::{Error, Villager};
use crate::arithmetic::PERCENT;

impl Villager {
    /// A warrior's attack: the base, a share for each level, the equipment's, and `innate`.
    pub fn attack(&self, innate: u32) -> Result<u32, Error> {
        if self.role() != Role::Warrior {
            return Err(Error::NotAWarrior(self.role()));
        }
        let settings = Settings::get();
        let from_level = settings
            .attack_per_level()
            .checked_mul(self.level)
            .ok_or(Error::Overflow)?;
        [settings.base_attack(), self.bonus().atk, innate]
            .into_iter()
            .try_fold(from_level, u32::checked_add)
            .ok_or(Error::Overflow)
    }

    /// Maximum health, given what it is without equipment.
    ///
    /// A warrior gains one percent for each point of stamina, rounded down. Other jobs gain nothing.
    pub fn max_health(&self, base: u32) -> Result<u32, Error> {
        if self.role() != Role::Warrior {
            return Ok(base);
        }
        let gain = u64::from(base) * u64::from(self.bonus().stamina) / u64::from(PERCENT);
        u32::try_from(u64::from(base) + gain).map_err(|_| Error::Overflow)
    }
}
