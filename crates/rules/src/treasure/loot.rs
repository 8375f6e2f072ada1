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
        let level = map.level;
        Self {
            gold: dice::within(rng, level.min_gold(), level.max_gold()),
            gems: level.gems().get(quality).unwrap_or(0),
            reagents: reagents(map, quality).unwrap_or(0),
            material: material(rng, map, quality),
            magic_items: magic_items(rng, map),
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
    let is_allowed = loot.only_in().is_empty() || loot.only_in().contains(facet);
    is_allowed && !loot.not_in().contains(facet)
}

fn reagents(map: &Map, quality: Quality) -> Option<u16> {
    Reagents::get(map.level, map.package)?.counts().get(quality)
}

fn material(rng: &mut impl Rng, map: &Map, quality: Quality) -> Option<(Material, u16)> {
    let materials = map.package.materials().iter();
    let material = dice::pick(rng, materials.filter(|&it| found_in(it, map.facet)))?;
    let amount = Settings::get().materials().get(quality)?;
    Some((material, amount))
}

fn magic_items(rng: &mut impl Rng, map: &Map) -> Vec<Gear> {
    (0..magic_item_count(map.level, map.package))
        .filter_map(|_| dice::pick(rng, map.package.gear()))
        .collect()
}

fn scrolls(rng: &mut impl Rng, map: &Map) -> Vec<Scroll> {
    let mut scrolls = Vec::new();
    for row in map.level.scrolls() {
        if found_in(row, map.facet)
            && dice::chance(rng, row.chance())
            && let Some(skill) = dice::pick(rng, map.package.skills())
        {
            let kind = row.kind();
            let cap = (kind == ScrollKind::Power).then(|| Settings::get().power_scroll_cap());
            scrolls.push(Scroll { kind, skill, cap });
        }
    }
    scrolls
}

fn prizes(rng: &mut impl Rng, map: &Map) -> Vec<Prize> {
    let mut prizes = Vec::new();
    for (kind, chance) in map.level.prize_chances() {
        if dice::chance(rng, chance) {
            let all = map.package.prizes().iter();
            prizes.extend(dice::pick(rng, all.filter(|prize| prize.kind() == kind)));
        }
    }
    prizes
}
