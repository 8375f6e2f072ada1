//! Rolling the drop of a monster, a chest group or an item group.

use catalog::items::{ChestGroup, ChestKind, DropTier, Item, ItemGroup, Weapon};
use rand_core::Rng;

use super::{Kind, Pool, Source, Stack, filled_slots, roll_affixes, stack_limit};
use crate::dice;

/// What one drop gives.
#[derive(Clone, Debug, PartialEq)]
pub struct Loot {
    /// Weapons, then armors, then misc items.
    pub stacks: Vec<Stack>,
    /// Money, in pun.
    pub money: u32,
}

/// What a monster leaves.
#[derive(Clone, Debug, PartialEq)]
pub struct MonsterDrop {
    /// The chest that it comes in.
    pub chest: ChestKind,
    /// The chest's contents.
    pub loot: Loot,
}

/// The drop of a monster of this tier.
pub fn monster_drop(tier: DropTier, rng: &mut impl Rng) -> MonsterDrop {
    // The schema requires a positive weight, so the fallback is never used.
    let chest = dice::weighted(rng, tier.chest_kinds()).unwrap_or(ChestKind::Wood);
    MonsterDrop {
        chest,
        loot: loot(Source::monster(tier), rng),
    }
}

/// The contents of each of the group's chests, rolled separately.
pub fn chest_group_drop(group: ChestGroup, rng: &mut impl Rng) -> Vec<Loot> {
    (0..group.count())
        .map(|_| loot(Source::group(group), rng))
        .collect()
}

/// The drop of an item group.
pub fn item_group_drop(group: ItemGroup, rng: &mut impl Rng) -> Loot {
    loot(Source::group(group), rng)
}

fn loot(source: Source, rng: &mut impl Rng) -> Loot {
    let counts = [
        (Kind::Weapon, count(&source.equipment.weapon_kinds(), rng)),
        (Kind::Armor, count(&source.equipment.armor_kinds(), rng)),
        (Kind::Misc, count(&source.misc.misc_kinds(), rng)),
    ];
    let mut stacks = Vec::new();
    for (kind, count) in counts {
        // Making a pool goes through every item, so it is skipped when nothing is drawn.
        if count == 0 {
            continue;
        }
        let pool = source.pool(kind);
        for _ in 0..count {
            stacks.extend(stack(source, &pool, rng));
        }
    }
    Loot {
        stacks,
        money: money(source.money, rng),
    }
}

/// A number from 0 up, where `weights[n]` is the weight of `n`.
fn count(weights: &[u32], rng: &mut impl Rng) -> usize {
    dice::weighted(rng, weights.iter().copied().enumerate()).unwrap_or(0)
}

fn stack(source: Source, pool: &Pool, rng: &mut impl Rng) -> Option<Stack> {
    let item = pool.draw(rng)?;
    let (least, most) = source.stack_sizes().into_inner();
    let size = dice::between(rng, least, most);
    let count = size.min(stack_limit(item).into()).max(1) as u32;
    let affixes = roll_affixes(item, rng);
    let parts = match item {
        Item::Weapon(weapon) => parts(source, weapon, rng),
        _ => Vec::new(),
    };
    Some(Stack {
        item,
        count,
        affixes,
        parts,
    })
}

fn parts(source: Source, weapon: Weapon, rng: &mut impl Rng) -> Vec<Stack> {
    let percent_filled = dice::weighted(rng, source.parts.parts_rate()).unwrap_or(0);
    let mut parts = Vec::new();
    for slot in filled_slots(weapon, percent_filled) {
        let pool = source.pool(Kind::Part(weapon, slot));
        parts.extend(stack(source, &pool, rng));
    }
    parts
}

fn money(tier: DropTier, rng: &mut impl Rng) -> u32 {
    if dice::unit(rng) < f64::from(tier.none_money_rate()) {
        return 0;
    }
    dice::within(rng, tier.min_money(), tier.max_money())
}
