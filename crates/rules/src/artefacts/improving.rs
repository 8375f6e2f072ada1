//! Enchanting and branding, by scroll or by a god.

use catalog::artefacts::{Brand, God, Settings, Species, Trait};
use rand_core::Rng;

use super::{Error, Item, Rarity, rolling::draw_brand};

impl Item {
    /// Adds a point of enchantment, as a scroll read by `reader` does, and returns the new total.
    pub fn enchant(&mut self, reader: Species) -> Result<i8, Error> {
        if !self.is(Trait::Weapon) && !self.is(Trait::Armour) {
            return Err(Error::NotEnchantable(self.base));
        }
        if self.rarity != Rarity::Ordinary && !reader.enchants_artefacts() {
            return Err(Error::CannotEnchantArtefact);
        }
        if self.enchantment >= Settings::get().max_enchantment() {
            return Err(Error::FullyEnchanted);
        }
        self.enchantment += 1;
        Ok(self.enchantment)
    }

    /// Replaces an ordinary weapon's brand with a random one, as a scroll does.
    pub fn rebrand(&mut self, rng: &mut impl Rng) -> Result<Brand, Error> {
        self.check_brandable()?;
        let brand = draw_brand(self.base, rng)?;
        self.brand = Some(brand);
        Ok(brand)
    }

    /// Replaces an ordinary weapon's brand with the god's own.
    pub fn bless(&mut self, god: God) -> Result<Brand, Error> {
        self.check_brandable()?;
        let brand = Brand::by_god(god).ok_or(Error::NoGift(god))?;
        self.brand = Some(brand);
        Ok(brand)
    }

    fn check_brandable(&self) -> Result<(), Error> {
        if !self.is(Trait::Weapon) {
            return Err(Error::NotAWeapon(self.base));
        }
        match self.rarity {
            Rarity::Ordinary => Ok(()),
            Rarity::Random | Rarity::Fixed(_) => Err(Error::CannotRebrandArtefact),
        }
    }
}
