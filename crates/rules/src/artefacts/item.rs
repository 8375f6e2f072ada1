//! One item, ordinary or artefact, and the figures that follow from it.

use catalog::artefacts::{Base, Brand, FixedArtefact, Property, Settings, Trait};

/// Whether an item is an artefact, and of which sort.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rarity {
    /// Not an artefact.
    Ordinary,
    /// A rolled artefact.
    Random,
    /// The artefact of this row.
    Fixed(FixedArtefact),
}

/// A base item with all that was added to it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Item {
    pub(super) base: Base,
    pub(super) rarity: Rarity,
    pub(super) enchantment: i8,
    pub(super) brand: Option<Brand>,
    pub(super) properties: Vec<(Property, u8)>,
    pub(super) cursed: bool,
}

impl Item {
    /// The base item as it is, with only its own effect.
    pub fn ordinary(base: Base) -> Self {
        let mut properties = Vec::new();
        if let Some(effect) = base.effect() {
            properties.push((effect, effect.min_level()));
        }
        Self {
            base,
            rarity: Rarity::Ordinary,
            enchantment: 0,
            brand: None,
            properties,
            cursed: false,
        }
    }

    /// The artefact that a row describes.
    pub fn fixed(row: FixedArtefact) -> Self {
        let mut item = Self::ordinary(row.base());
        item.properties.extend(row.properties());
        Self {
            rarity: Rarity::Fixed(row),
            enchantment: row.enchantment(),
            brand: row.brand(),
            ..item
        }
    }

    /// The base item, which holds the delays, the scaling and whether it cleaves.
    pub fn base(&self) -> Base {
        self.base
    }

    /// Whether it is an artefact, and of which sort.
    pub fn rarity(&self) -> Rarity {
        self.rarity
    }

    /// Its points of enchantment.
    pub fn enchantment(&self) -> i8 {
        self.enchantment
    }

    /// A weapon's one brand.
    pub fn brand(&self) -> Option<Brand> {
        self.brand
    }

    /// Its properties with their levels, starting with the base item's own effect.
    pub fn properties(&self) -> &[(Property, u8)] {
        &self.properties
    }

    /// Whether it has the property at any level.
    pub fn has(&self, property: Property) -> bool {
        self.properties.iter().any(|&(held, _)| held == property)
    }

    /// Whether it is stuck on its wearer.
    pub fn is_cursed(&self) -> bool {
        self.cursed
    }

    /// A weapon's damage with its enchantment; 0 for anything else.
    pub fn damage(&self) -> i32 {
        self.enchanted(self.base.damage(), Settings::get().damage_per_plus())
    }

    /// A weapon's accuracy with its enchantment; 0 for anything else.
    pub fn accuracy(&self) -> i32 {
        self.enchanted(self.base.accuracy(), Settings::get().accuracy_per_plus())
    }

    fn enchanted(&self, figure: i16, per_plus: i8) -> i32 {
        if self.is(Trait::Weapon) {
            i32::from(figure) + i32::from(self.enchantment) * i32::from(per_plus)
        } else {
            0
        }
    }

    pub(super) fn is(&self, wanted: Trait) -> bool {
        self.base.class().traits().contains(wanted)
    }
}
