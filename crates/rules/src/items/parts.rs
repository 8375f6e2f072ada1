//! Which parts a weapon takes, and how many.

use std::iter::repeat_n;

use catalog::items::{
    Parts, PartsAvailableParts, PartsType, Weapon, WeaponAvailableParts, WeaponCategory,
};

use super::Error;
use crate::arithmetic::PERCENT;

/// A place on a weapon for one part.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PartSlot {
    /// Takes a main part.
    Main,
    /// Takes any other part.
    Sub,
}

impl PartSlot {
    /// The slot that a part takes.
    pub fn of(part: Parts) -> Self {
        if part.parts_type() == PartsType::MainParts {
            Self::Main
        } else {
            Self::Sub
        }
    }
}

/// Whether the weapon accepts the part, by id or tag, and the part the weapon, by category or tag.
pub fn fits(weapon: Weapon, part: Parts) -> bool {
    let weapon_accepts = weapon.available_parts().iter().any(|entry| match entry {
        WeaponAvailableParts::Parts(listed) => listed == part,
        WeaponAvailableParts::Tag(tag) => part.entity_tags().contains(tag),
    });
    let part_accepts = part.available_parts().iter().any(|entry| match entry {
        PartsAvailableParts::WeaponCategory(category) => category.category2() == weapon.category2(),
        PartsAvailableParts::Tag(tag) => weapon.entity_tags().contains(tag),
    });
    weapon_accepts && part_accepts
}

/// The slots in use when `percent` of the weapon's are filled: rounded up, main slots first.
pub fn filled_slots(weapon: Weapon, percent: u8) -> Vec<PartSlot> {
    let mut slots = slots(weapon);
    let filled = (slots.len() * usize::from(percent)).div_ceil(PERCENT.into());
    slots.truncate(filled);
    slots
}

fn slots(weapon: Weapon) -> Vec<PartSlot> {
    let Some(category) = WeaponCategory::by_category2(weapon.category2()) else {
        return Vec::new();
    };
    let main = repeat_n(PartSlot::Main, category.main_part_slots().into());
    let sub = repeat_n(PartSlot::Sub, category.sub_part_slots().into());
    main.chain(sub).collect()
}

/// Refuses the first part that does not fit the weapon or finds no slot.
pub(super) fn check(weapon: Weapon, parts: &[Parts]) -> Result<(), Error> {
    let mut free = slots(weapon);
    for &part in parts {
        if !fits(weapon, part) {
            return Err(Error::DoesNotFit(part, weapon));
        }
        let at = free
            .iter()
            .position(|&slot| slot == PartSlot::of(part))
            .ok_or(Error::NoFreeSlot(part))?;
        free.swap_remove(at);
    }
    Ok(())
}
