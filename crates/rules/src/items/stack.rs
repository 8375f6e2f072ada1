//! Items as they are dropped and carried, money included.

use std::cmp::Reverse;

use catalog::items::{Item, Money};

use super::{Affix, Error};

/// Some number of one item, with what was rolled for it.
#[derive(Clone, Debug, PartialEq)]
pub struct Stack {
    /// The item's row.
    pub item: Item,
    /// How many there are.
    pub count: u32,
    /// Its bonuses.
    pub affixes: Vec<Affix>,
    /// The parts attached to a weapon, each with its own affixes.
    pub parts: Vec<Stack>,
}

impl Stack {
    /// A stack with no affix and no part.
    pub fn plain(item: impl Into<Item>, count: u32) -> Self {
        Self {
            item: item.into(),
            count,
            affixes: Vec::new(),
            parts: Vec::new(),
        }
    }

    /// The same item, affixes and parts in another number.
    pub(super) fn with_count(&self, count: u32) -> Self {
        Self {
            count,
            ..self.clone()
        }
    }

    pub(super) fn merges_with(&self, other: &Self) -> bool {
        self.item == other.item && self.affixes == other.affixes && self.parts == other.parts
    }
}

/// How many of the item share one place in the inventory: 1 if its sheet has no `stack`.
pub fn stack_limit(item: Item) -> u32 {
    match item {
        Item::Utility(utility) => utility.stack(),
        Item::Material(material) => material.stack(),
        Item::Money(money) => money.stack(),
        Item::Weapon(_)
        | Item::Armor(_)
        | Item::Accessory(_)
        | Item::Bag(_)
        | Item::Belt(_)
        | Item::Parts(_) => 1,
    }
}

/// An amount in pun as money items, each worth its price, the largest first.
///
/// # Errors
///
/// No coin is small enough for what is left.
pub fn coins(mut amount: u32) -> Result<Vec<Stack>, Error> {
    let mut kinds: Vec<Money> = Money::all().filter(|money| money.price() > 0).collect();
    kinds.sort_by_key(|money| Reverse(money.price()));
    let mut stacks = Vec::new();
    for money in kinds {
        if amount >= money.price() {
            stacks.push(Stack::plain(money, amount / money.price()));
            amount %= money.price();
        }
    }
    if amount == 0 {
        Ok(stacks)
    } else {
        Err(Error::NoChange(amount))
    }
}
