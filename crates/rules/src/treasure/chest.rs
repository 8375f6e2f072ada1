//! A chest above ground: its monsters, its lock and its trap.

use catalog::treasure::{Level, Monster, Quality, Settings, Trap};
use rand_core::Rng;

use super::{Error, Lock, Loot, Map};
use crate::dice;

/// A monster that rose with a chest.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Spawned {
    /// What it is.
    pub monster: Monster,
    /// Whether it must die before the lock can be picked.
    pub guardian: bool,
    /// Whether it still lives.
    pub alive: bool,
}

/// What opening a chest gives.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Opened {
    /// The contents.
    pub loot: Loot,
    /// The trap and its damage, unless it was disarmed.
    pub suffered: Option<(Trap, u16)>,
}

/// A chest that has been dug up.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Chest {
    level: Level,
    quality: Quality,
    monsters: Vec<Spawned>,
    locked: bool,
    trap: Option<Trap>,
    loot: Option<Loot>,
}

impl Chest {
    pub(super) fn roll(rng: &mut impl Rng, map: &Map, quality: Quality) -> Self {
        Self {
            level: map.level,
            quality,
            monsters: spawn_monsters(rng, map),
            locked: true,
            trap: Some(Settings::get().trap()),
            loot: Some(Loot::roll(rng, map, quality)),
        }
    }

    /// How good the chest is.
    pub fn quality(&self) -> Quality {
        self.quality
    }

    /// The monsters that rose with it, dead ones included.
    pub fn monsters(&self) -> &[Spawned] {
        &self.monsters
    }

    /// Records the death of one of [`Chest::monsters`].
    pub fn slay(&mut self, index: usize) -> Result<(), Error> {
        match self.monsters.get_mut(index) {
            Some(spawned) if spawned.alive => spawned.alive = false,
            _ => return Err(Error::NoSuchMonster(index)),
        }
        Ok(())
    }

    /// Tries the lock once all guardians are dead, and tells whether it opened.
    pub fn pick_lock(&mut self, rng: &mut impl Rng, lockpicking: u16) -> Result<bool, Error> {
        if !self.locked {
            return Err(Error::NotLocked);
        }
        let mut monsters = self.monsters.iter();
        if monsters.any(|spawned| spawned.guardian && spawned.alive) {
            return Err(Error::Guarded);
        }
        self.locked = !Lock::of(self.level).yields(rng, lockpicking);
        Ok(!self.locked)
    }

    /// Tries to remove the trap of an unlocked chest, at the lock's odds, and tells whether that worked.
    pub fn disarm(&mut self, rng: &mut impl Rng, remove_trap: u16) -> Result<bool, Error> {
        if self.locked {
            return Err(Error::Locked);
        }
        if self.trap.is_none() {
            return Err(Error::NotTrapped);
        }
        let disarmed = Lock::of(self.level).yields(rng, remove_trap);
        if disarmed {
            self.trap = None;
        }
        Ok(disarmed)
    }

    /// Empties an unlocked chest, which sets off a trap that is still there.
    pub fn open(&mut self) -> Result<Opened, Error> {
        if self.locked {
            return Err(Error::Locked);
        }
        let loot = self.loot.take().ok_or(Error::Empty)?;
        let trap = self.trap.take();
        let suffered = trap.map(|trap| (trap, self.level.trap_damage()));
        Ok(Opened { loot, suffered })
    }
}

/// The monsters that rise with the chest of a map: none, if its facet lists none for its level.
fn spawn_monsters(rng: &mut impl Rng, map: &Map) -> Vec<Spawned> {
    let mut spawns = map.facet.spawns().iter();
    let Some(spawn) = spawns.find(|spawn| spawn.level() == map.level) else {
        return Vec::new();
    };
    let settings = Settings::get();
    let mut monsters = Vec::new();
    for _ in 0..settings.spawn_count() {
        if let Some(monster) = dice::pick(rng, spawn.monsters()) {
            monsters.push(Spawned {
                monster,
                guardian: dice::chance(rng, settings.guardian_chance()),
                alive: true,
            });
        }
    }
    monsters
}
