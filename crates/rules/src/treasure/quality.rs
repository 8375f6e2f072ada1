//! The roll against a level's difficulty, and the chest quality that follows from it.

use catalog::treasure::{Level, Quality, Settings};
use rand_core::Rng;

use crate::dice;

/// Whether a roll from 0 to the difficulty less one is at most `skill`.
pub(super) fn passes(rng: &mut impl Rng, level: Level, skill: u64) -> bool {
    dice::below(rng, level.difficulty().into()) <= skill
}

/// Gold if one roll passes, or else Standard if a second and easier one does.
pub fn roll_quality(rng: &mut impl Rng, level: Level, cartography: u16) -> Quality {
    let skill = u64::from(cartography);
    let eased_skill = skill * u64::from(Settings::get().standard_factor());
    if passes(rng, level, skill) {
        Quality::Gold
    } else if passes(rng, level, eased_skill) {
        Quality::Standard
    } else {
        Quality::Rusty
    }
}
