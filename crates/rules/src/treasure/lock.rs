//! The skill that a chest's lock and trap call for.

use catalog::treasure::{Level, Settings};
use rand_core::Rng;

use crate::dice;

/// The range of skill over which the chance of success climbs evenly.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Lock {
    /// At this skill or below, every try fails.
    pub level: i64,
    /// At this skill or above, every try succeeds.
    pub max: i64,
}

impl Lock {
    /// The lock on chests of a level.
    pub fn of(level: Level) -> Self {
        let skill = i64::from(level.chest_skill());
        let settings = Settings::get();
        Self {
            level: skill - i64::from(settings.lock_below()),
            max: skill + i64::from(settings.lock_above()),
        }
    }

    pub(super) fn yields(self, rng: &mut impl Rng, skill: u16) -> bool {
        dice::between(rng, self.level, self.max - 1) < i64::from(skill)
    }
}
