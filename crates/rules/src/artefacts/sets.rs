//! The part of an item set that one game generates.

use catalog::artefacts::ItemSet;
use rand_core::Rng;

use crate::dice;

/// Chooses the members of a set that a new game has, all equally likely.
pub fn choose_members(set: ItemSet, rng: &mut impl Rng) -> Vec<&'static str> {
    let mut left: Vec<&str> = set.members().iter().collect();
    let mut chosen = Vec::new();
    for _ in 0..set.generated() {
        if let Some(at) = dice::pick(rng, 0..left.len()) {
            chosen.push(left.remove(at));
        }
    }
    chosen
}
