//! What a chest holds.

use catalog::treasure::{
    Facet, Gear, Level, Material, Package, Prize, Quality, Reagents, Regional, ScrollKind,
    Settings, Skill,
};
use rand_core::Rng;

use super::{Map, drops::next_map};
use crate::dice;

/// A scroll for one of the package's skills.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Scroll {
    /// What it does.
    pub kind: ScrollKind,
    /// The skill that it is for.
    pub skill: Skill,
    /// The skill cap that it grants, if it is a power scroll.
    pub cap: Option<u16>,
}

/// The contents of a chest.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Loot {
    /// Gold coins.
    pub gold: u32,
    /// How many gems.
    pub gems: u16,
    /// How many reagents.
    pub reagents: u16,
    /// A crafting resource, and how much of it.
    pub material: Option<(Material, u16)>,
    /// Weapons, armour and jewellery of the package's theme.
    pub magic_items: Vec<Gear>,
    /// At most one scroll of each kind.
    pub scrolls: Vec<Scroll>,
    /// At most one prize of each kind.
    pub prizes: Vec<Prize>,
    /// A map of the next level.
    pub map: Option<Map>,
}

impl Loot {
    /// Fills the chest of a map.
    pub fn roll(rng: &mut impl Rng, map: &Map, quality: Quality) -> Self {
        let Map {
            level,
            package,
            facet,
            ..
        } = *map;
        let materials = package
            .materials()
            .iter()
            .filter(|&material| found_in(material, facet));
        Self {
            // The draw lies between two `u32`s, so it is one too.
            gold: dice::between(rng, level.min_gold().into(), level.max_gold().into()) as u32,
            gems: level.gems().get(quality).unwrap_or(0),
            reagents: Reagents::get(level, package)
                .and_then(|row| row.counts().get(quality))
                .unwrap_or(0),
            material: dice::pick(rng, materials).zip(Settings::get().materials().get(quality)),
            magic_items: (0..magic_item_count(level, package))
                .filter_map(|_| dice::pick(rng, package.gear()))
                .collect(),
            scrolls: scrolls(rng, map),
            prizes: prizes(rng, map),
            map: next_map(rng, map),
        }
    }
}

/// How many magic items a chest holds.
pub fn magic_item_count(level: Level, package: Package) -> u8 {
    level
        .magic_items_for()
        .get(package)
        .unwrap_or(level.magic_items())
}

/// Whether a scroll or material can be found in a facet.
pub fn found_in(loot: impl Into<Regional>, facet: Facet) -> bool {
    let loot = loot.into();
    (loot.only_in().is_empty() || loot.only_in().contains(facet)) && !loot.not_in().contains(facet)
}

fn scrolls(rng: &mut impl Rng, map: &Map) -> Vec<Scroll> {
    let mut scrolls = Vec::new();
    for row in map.level.scrolls() {
        if found_in(row, map.facet) && dice::chance(rng, row.chance()) {
            let cap = (row.kind() == ScrollKind::Power).then(|| Settings::get().power_scroll_cap());
            scrolls.extend(dice::pick(rng, map.package.skills()).map(|skill| Scroll {
                kind: row.kind(),
                skill,
                cap,
            }));
        }
    }
    scrolls
}

fn prizes(rng: &mut impl Rng, map: &Map) -> Vec<Prize> {
    let mut prizes = Vec::new();
    for (kind, chance) in map.level.prize_chances() {
        if dice::chance(rng, chance) {
            prizes.extend(dice::pick(
                rng,
                map.package
                    .prizes()
                    .iter()
                    .filter(|prize| prize.kind() == kind),
            ));
        }
    }
    prizes
}
