//! Putting items on and taking them off, and what they do all the while.

use catalog::Decimal;
use catalog::artefacts::{Action, Effect, Event, Property, Species, Trait};
use rand_core::Rng;

use super::{Error, Item, effects::triggers};

/// Someone who wears items. Body slots are up to the game, except for the rule on shields.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Wearer {
    /// The wearer's species.
    pub species: Species,
    /// Whether the wearer has clarity, which prevents paralysis after berserk.
    pub clarity: bool,
    pub(super) worn: Vec<Item>,
    /// Each running effect, with the turns that it has left.
    pub(super) active: Vec<(Effect, u16)>,
}

impl Wearer {
    /// Someone who wears nothing yet.
    pub fn new(species: Species) -> Self {
        Self {
            species,
            clarity: false,
            worn: Vec::new(),
            active: Vec::new(),
        }
    }

    /// The items worn, in the order in which they were put on.
    pub fn worn(&self) -> &[Item] {
        &self.worn
    }

    /// Puts on a copy of the item, which may become cursed.
    pub fn equip(&mut self, item: &Item, rng: &mut impl Rng) -> Result<(), Error> {
        let needs_a_hand_in_use = self
            .worn
            .iter()
            .any(|worn| rules_out(worn, item) || rules_out(item, worn));
        if needs_a_hand_in_use && !self.species.shield_with_two_hands() {
            return Err(Error::HandsFull);
        }
        let fired = self.fire(triggers(item, Event::Equip), rng);
        self.worn.push(Item {
            cursed: item.cursed || fired.contains(&Effect::Curse),
            ..item.clone()
        });
        Ok(())
    }

    /// Takes off the item at a position in [`Self::worn`]; `None` if that destroys it.
    pub fn remove(&mut self, position: usize, rng: &mut impl Rng) -> Result<Option<Item>, Error> {
        let worn = self.worn.get(position).ok_or(Error::NotWorn(position))?;
        if worn.cursed {
            return Err(Error::Cursed);
        }
        let item = self.worn.remove(position);
        let fired = self.fire(triggers(&item, Event::Remove), rng);
        if fired.contains(&Effect::Destroy) {
            return Ok(None);
        }
        Ok(Some(item))
    }

    /// Lifts the curses from all that is worn.
    pub fn uncurse(&mut self) {
        for item in &mut self.worn {
            item.cursed = false;
        }
    }

    /// Whether nothing worn forbids the action.
    pub fn can(&self, action: Action) -> bool {
        !self
            .properties()
            .any(|property| property.forbids().contains(action))
    }

    /// How many turns longer a move takes.
    pub fn extra_move_delay(&self) -> Decimal {
        self.properties().map(Property::move_delay).sum()
    }

    pub(super) fn properties(&self) -> impl Iterator<Item = Property> {
        self.worn
            .iter()
            .flat_map(Item::properties)
            .map(|&(property, _)| property)
    }
}

/// Whether the one is a two-handed weapon and the other a shield.
fn rules_out(weapon: &Item, shield: &Item) -> bool {
    weapon.base.two_handed() && shield.is(Trait::Shield)
}
