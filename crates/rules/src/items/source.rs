//! What a drop draws from: the rows that hold its weights, and the items that it admits.

use std::ops::RangeInclusive;

use catalog::items::{DropGroup, DropTier, Item, Weapon};

use super::{PartSlot, Pool, fits};

/// What a draw is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// A weapon.
    Weapon,
    /// A piece of armor or a shield.
    Armor,
    /// An accessory, bag, belt, utility or material.
    Misc,
    /// A part for a slot of this weapon.
    Part(Weapon, PartSlot),
}

impl Kind {
    fn includes(self, item: Item) -> bool {
        match item {
            Item::Weapon(_) => self == Self::Weapon,
            Item::Armor(_) => self == Self::Armor,
            Item::Accessory(_)
            | Item::Bag(_)
            | Item::Belt(_)
            | Item::Utility(_)
            | Item::Material(_) => self == Self::Misc,
            Item::Parts(part) => match self {
                Self::Part(weapon, slot) => slot == PartSlot::of(part) && fits(weapon, part),
                _ => false,
            },
            Item::Money(_) => false,
        }
    }
}

/// The `DropTier` row that each draw of a drop uses.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Source {
    /// Decides the numbers of weapons and armors.
    pub equipment: DropTier,
    /// Decides how full a weapon's part slots are.
    pub parts: DropTier,
    /// Decides the number of misc items.
    pub misc: DropTier,
    /// Decides each item's grade.
    pub grades: DropTier,
    /// Decides the money.
    pub money: DropTier,
    group: Option<DropGroup>,
}

impl Source {
    /// A monster's: one row for every draw, no filter, and single items.
    pub fn monster(tier: DropTier) -> Self {
        Self {
            equipment: tier,
            parts: tier,
            misc: tier,
            grades: tier,
            money: tier,
            group: None,
        }
    }

    /// A group's: the rows of its five drop keys, with its filters and stack sizes.
    pub fn group(group: impl Into<DropGroup>) -> Self {
        let group = group.into();
        Self {
            equipment: group.drop_equip_kinds_value(),
            parts: group.drop_parts_rate_value(),
            misc: group.drop_misc_kinds_value(),
            grades: group.drop_grade_value(),
            money: group.drop_money_value(),
            group: Some(group),
        }
    }

    /// The candidates for a draw. An item whose `worthRarity` is 0 is never one.
    pub fn pool(self, kind: Kind) -> Pool {
        let items = Item::all().filter(|&item| kind.includes(item) && item.worth_rarity() > 0);
        let items = items.filter(|&item| self.group.is_none_or(|group| admits(group, kind, item)));
        Pool {
            items: items.collect(),
            grades: self.grades,
        }
    }

    /// The equally likely sizes of a stack, before it is kept between 1 and the item's limit.
    pub fn stack_sizes(self) -> RangeInclusive<i64> {
        let Some(group) = self.group else {
            return 1..=1;
        };
        let usual = i64::from(group.drop_stack_count_value());
        let spread = i64::from(group.drop_stack_count_alpha());
        usual - spread..=usual + spread
    }
}

/// Whether an item passes a group's cap on price and its tags. A cap of 0 or no tag lets all pass.
fn admits(group: DropGroup, kind: Kind, item: Item) -> bool {
    let filter = match kind {
        Kind::Weapon => group.weapon_query_tags(),
        Kind::Armor => group.armor_query_tags(),
        Kind::Misc => group.misc_query_tags(),
        Kind::Part(_, PartSlot::Main) => group.main_parts_query_tags(),
        Kind::Part(_, PartSlot::Sub) => group.sub_parts_query_tags(),
    };
    let cap = group.drop_worth_value();
    let is_cheap_enough = cap == 0 || item.price() <= cap;
    let has_a_tag = filter.is_empty() || filter.iter().any(|tag| item.entity_tags().contains(tag));
    is_cheap_enough && has_a_tag
}
