//! Rolling a random artefact.

use catalog::artefacts::{Base, Brand, Enchantment, Mix, Origin, Property, Trait};
use rand_core::Rng;

use super::{Error, Item, Rarity, brands_for};
use crate::dice;

/// Rolls an artefact, provided that `origin` gives any at this depth.
pub fn find(base: Base, origin: Origin, depth: u32, rng: &mut impl Rng) -> Result<Item, Error> {
    if depth < origin.min_depth() {
        return Err(Error::TooShallow(origin.min_depth()));
    }
    roll(base, rng)
}

/// Rolls an artefact on a plain base: enchantment, a weapon's brand, good properties, then bad ones.
pub fn roll(base: Base, rng: &mut impl Rng) -> Result<Item, Error> {
    if base.ego().is_some() {
        return Err(Error::NotPlain(base));
    }
    let nothing = Error::NothingToDraw(base);
    let mut item = Item {
        rarity: Rarity::Random,
        ..Item::ordinary(base)
    };
    item.enchantment = dice::weighted(
        rng,
        Enchantment::all().map(|row| (row.plus(), row.weight().into())),
    )
    .ok_or(nothing)?;
    if item.is(Trait::Weapon) {
        item.brand = Some(draw_brand(base, rng)?);
    }
    let mix =
        dice::weighted(rng, Mix::all().map(|mix| (mix, mix.weight().into()))).ok_or(nothing)?;
    add_properties(&mut item, true, mix.good(), rng);
    add_properties(&mut item, false, mix.bad(), rng);
    Ok(item)
}

pub(super) fn draw_brand(base: Base, rng: &mut impl Rng) -> Result<Brand, Error> {
    dice::weighted(
        rng,
        brands_for(base).map(|brand| (brand, brand.weight().into())),
    )
    .ok_or(Error::NothingToDraw(base))
}

/// Draws only among the properties that still fit, so it never retries, and stops early if none does.
fn add_properties(item: &mut Item, good: bool, count: u8, rng: &mut impl Rng) {
    for _ in 0..count {
        let fitting = Property::by_good(good)
            .iter()
            .filter(|&property| item.accepts(property));
        let Some(property) = dice::weighted(
            rng,
            fitting.map(|property| (property, property.weight().into())),
        ) else {
            return;
        };
        let level = dice::between(
            rng,
            property.min_level().into(),
            property.max_level().into(),
        );
        item.properties.push((
            property,
            u8::try_from(level).unwrap_or(property.max_level()),
        ));
    }
}
