//! Which properties and brands an item may gain.

use catalog::artefacts::{Base, Brand, Property, Trait};

use super::Item;

/// The brands that a roll or a scroll can put on a base; none unless it is a weapon.
pub fn brands_for(base: Base) -> impl Iterator<Item = Brand> {
    let traits = base.class().traits();
    Brand::all().filter(move |brand| {
        let mut gift_only_on = brand.gift_only_on().iter();
        let is_gift_only = gift_only_on.any(|listed| traits.contains(listed));
        traits.contains(Trait::Weapon) && !is_gift_only
    })
}

impl Item {
    /// Whether the property is new to the item and would break no restriction on it.
    pub fn accepts(&self, property: Property) -> bool {
        self.suits(property) && !self.clashes(property) && self.has_room_for(property)
    }

    fn suits(&self, property: Property) -> bool {
        let only_on = property.only_on();
        let is_allowed = only_on.is_empty() || self.is_any(only_on);
        let is_barred = self.is_any(property.never_on());
        let barred_brands = property.never_brands();
        let brand_bars_it = self
            .brand
            .is_some_and(|brand| barred_brands.contains(brand));
        is_allowed && !is_barred && !brand_bars_it
    }

    fn is_any(&self, traits: impl IntoIterator<Item = Trait>) -> bool {
        traits.into_iter().any(|wanted| self.is(wanted))
    }

    /// One direction is enough, since the schema makes sure that a conflict is stated in both.
    fn clashes(&self, property: Property) -> bool {
        self.has(property) || property.conflicts().iter().any(|other| self.has(other))
    }

    fn has_room_for(&self, property: Property) -> bool {
        let Some(group) = property.group() else {
            return true;
        };
        let held = self.properties.iter();
        let in_group = held.filter(|(held, _)| held.group() == Some(group));
        in_group.count() < usize::from(group.most())
    }
}
