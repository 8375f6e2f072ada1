//! Which properties and brands an item may gain.

use catalog::artefacts::{Base, Brand, Property, Trait};

use super::Item;

/// The brands that a roll or a scroll can put on a base; none unless it is a weapon.
pub fn brands_for(base: Base) -> impl Iterator<Item = Brand> {
    let traits = base.class().traits();
    Brand::all().filter(move |brand| {
        traits.contains(Trait::Weapon) && !brand.gift_only_on().iter().any(|t| traits.contains(t))
    })
}

impl Item {
    /// Whether the property is new to the item and would break no restriction on it.
    pub fn accepts(&self, property: Property) -> bool {
        self.suits(property) && !self.clashes(property) && self.has_room_for(property)
    }

    fn suits(&self, property: Property) -> bool {
        let only_on = property.only_on();
        (only_on.is_empty() || only_on.iter().any(|t| self.is(t)))
            && !property.never_on().iter().any(|t| self.is(t))
            && !property
                .never_brands()
                .iter()
                .any(|brand| self.brand == Some(brand))
    }

    /// One direction is enough, since the schema makes sure that a conflict is stated in both.
    fn clashes(&self, property: Property) -> bool {
        self.has(property) || property.conflicts().iter().any(|other| self.has(other))
    }

    fn has_room_for(&self, property: Property) -> bool {
        property.group().is_none_or(|group| {
            self.properties
                .iter()
                .filter(|(held, _)| held.group() == Some(group))
                .count()
                < usize::from(group.most())
        })
    }
}
