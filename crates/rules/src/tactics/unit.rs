//! A unit, and what its class lets it do.

use std::collections::BTreeSet;

use catalog::tactics::{Class, Gear, Shield, Stats, Status};

use super::Error;

/// Where a unit stands in its squad.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Row {
    /// Open to every attack.
    Front,
    /// While the front row stands, open only to skills with one of the settings' `backRowFeatures`.
    Back,
}

/// One member of a squad.
#[derive(Clone, Debug, PartialEq)]
pub struct Unit {
    /// Its figures, with the HP and points that it has left.
    pub stats: Stats,
    /// Where it stands.
    pub row: Row,
    /// Its buffs, debuffs and ailments.
    pub statuses: BTreeSet<Status>,
    pub(super) class: Class,
    pub(super) shield: Option<Shield>,
}

impl Unit {
    /// A unit with its class's figures and no shield.
    pub fn new(class: Class, row: Row) -> Self {
        Self {
            stats: class.stats(),
            row,
            statuses: BTreeSet::new(),
            class,
            shield: None,
        }
    }

    /// Its class.
    pub fn class(&self) -> Class {
        self.class
    }

    /// Whether it has HP left.
    pub fn is_standing(&self) -> bool {
        self.stats.hp > 0
    }

    /// Moves it to its class's promotion, whose figures replace its own.
    pub fn promote(&mut self) -> Result<Class, Error> {
        self.class = self
            .class
            .promotion()
            .ok_or(Error::NoPromotion(self.class))?;
        self.stats = self.class.stats();
        Ok(self.class)
    }

    /// Takes up equipment that its class can use. Only a shield changes combat.
    pub fn equip(&mut self, gear: Gear) -> Result<(), Error> {
        if !self.class.gear().contains(gear) {
            return Err(Error::CannotEquip(gear));
        }
        self.shield = Shield::get(gear).or(self.shield);
        Ok(())
    }
}
