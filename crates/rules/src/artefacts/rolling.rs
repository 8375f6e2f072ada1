//! Rolling a random artefact.

use catalog::List;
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
    let enchantments = Enchantment::all().map(|row| (row.plus(), row.weight()));
    item.enchantment = dice::weighted(rng, enchantments).ok_or(nothing)?;
    if item.is(Trait::Weapon) {
        item.brand = Some(draw_brand(base, rng)?);
    }
    let mixes = Mix::all().map(|mix| (mix, mix.weight()));
    let mix = dice::weighted(rng, mixes).ok_or(nothing)?;
    add_properties(&mut item, Property::by_good(true), mix.good(), rng);
    add_properties(&mut item, Property::by_good(false), mix.bad(), rng);
    Ok(item)
}

pub(super) fn draw_brand(base: Base, rng: &mut impl Rng) -> Result<Brand, Error> {
    let brands = brands_for(base).map(|brand| (brand, brand.weight()));
    dice::weighted(rng, brands).ok_or(Error::NothingToDraw(base))
}

/// Draws only among the candidates that still fit, so it never retries. It stops early if none does.
fn add_properties(item: &mut Item, candidates: List<Property>, count: u8, rng: &mut impl Rng) {
    for _ in 0..count {
        let fitting = candidates
            .iter()
            .filter(|&property| item.accepts(property))
            .map(|property| (property, property.weight()));
        let Some(property) = dice::weighted(rng, fitting) else {
            return;
        };
        let level = dice::within(rng, property.min_level(), property.max_level());
        item.properties.push((property, level));
    }
}
