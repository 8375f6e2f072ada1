//! Where maps come from: slain monsters and other chests.

use catalog::Decimal;
use catalog::treasure::{Facet, Monster, Package, Settings};
use rand_core::Rng;

use super::Map;
use crate::dice;

/// The chance that a monster drops a map.
pub fn map_chance(monster: Monster) -> Decimal {
    monster.map_chance().unwrap_or(Settings::get().map_chance())
}

/// The map, if any, that a monster slain in `facet` drops. Its package is random.
pub fn drop_map(rng: &mut impl Rng, monster: Monster, facet: Facet) -> Option<Map> {
    if !dice::chance(rng, map_chance(monster)) {
        return None;
    }
    let package = dice::pick(rng, Package::all())?;
    Some(Map::new(monster.map_level(), package, facet))
}

/// The higher map, if any, in the chest of `map`. It keeps the package and facet.
pub(super) fn next_map(rng: &mut impl Rng, map: &Map) -> Option<Map> {
    let level = map.level.next()?;
    if !dice::chance(rng, Settings::get().next_map_chance()) {
        return None;
    }
    Some(Map::new(level, map.package, map.facet))
}
