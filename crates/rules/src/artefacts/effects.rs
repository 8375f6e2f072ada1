//! Properties that fire on an event, and effects that run for some turns.

use catalog::artefacts::{Action, Effect, Event, Settings, Trigger};
use rand_core::Rng;

use super::{Item, Wearer};
use crate::dice;

/// The item's triggers that roll on this event.
pub(super) fn triggers(item: &Item, event: Event) -> impl Iterator<Item = Trigger> {
    item.properties
        .iter()
        .flat_map(|(property, _)| property.triggers())
        .filter(move |row| row.event() == event)
}

impl Wearer {
    /// Rolls for an attack that the wearer makes, and returns what fired.
    pub fn attack(&mut self, rng: &mut impl Rng) -> Vec<Effect> {
        self.react(Event::Attack, rng)
    }

    /// Rolls for damage that the wearer takes, and returns what fired.
    pub fn take_damage(&mut self, rng: &mut impl Rng) -> Vec<Effect> {
        self.react(Event::Damage, rng)
    }

    /// Runs effects down by a turn and returns what fired. Where a teleport leads is up to the game.
    pub fn pass_turn(&mut self, rng: &mut impl Rng) -> Vec<Effect> {
        let was_berserk = self.is_under(Effect::Berserk);
        for (_, turns) in &mut self.active {
            *turns = turns.saturating_sub(1);
        }
        self.active.retain(|&(_, turns)| turns > 0);

        let mut fired = self.react(Event::Turn, rng);
        let berserk_ended = was_berserk && !self.is_under(Effect::Berserk);
        let resists_paralysis = self.clarity || self.species.resists_paralysis();
        if berserk_ended && !resists_paralysis {
            self.start(Effect::Paralysis, Settings::get().paralysis_turns());
            fired.push(Effect::Paralysis);
        }
        fired
    }

    /// Turns until the effect is over; 0 if it is not active.
    pub fn turns_left(&self, effect: Effect) -> u16 {
        self.active
            .iter()
            .filter(|(active, _)| *active == effect)
            .map(|&(_, turns)| turns)
            .max()
            .unwrap_or(0)
    }

    /// Whether the effect is active.
    pub fn is_under(&self, effect: Effect) -> bool {
        self.turns_left(effect) > 0
    }

    /// By how much drains lower maximum health at present.
    pub fn drained_health(&self) -> u64 {
        let drains = self
            .active
            .iter()
            .filter(|(effect, _)| *effect == Effect::Drain);
        drains.count() as u64 * u64::from(Settings::get().drain_per_stack())
    }

    fn react(&mut self, event: Event, rng: &mut impl Rng) -> Vec<Effect> {
        let due: Vec<Trigger> = self
            .worn
            .iter()
            .flat_map(|item| triggers(item, event))
            .collect();
        self.fire(due, rng)
    }

    /// Rolls each trigger on its own, and starts the effects of those that fire.
    pub(super) fn fire(
        &mut self,
        due: impl IntoIterator<Item = Trigger>,
        rng: &mut impl Rng,
    ) -> Vec<Effect> {
        let mut fired = Vec::new();
        for trigger in due {
            if self.fires(trigger, rng) {
                let turns = dice::within(rng, trigger.min_turns(), trigger.max_turns());
                self.start(trigger.effect(), turns);
                fired.push(trigger.effect());
            }
        }
        fired
    }

    fn fires(&self, trigger: Trigger, rng: &mut impl Rng) -> bool {
        let running = !trigger.stacks() && self.is_under(trigger.effect());
        let forbidden = trigger.effect() == Effect::Teleport && !self.can(Action::Teleport);
        let resisted = self
            .properties()
            .any(|property| trigger.resisted_by() == Some(property));
        let chance = if resisted {
            trigger.chance() * trigger.resisted_share()
        } else {
            trigger.chance()
        };
        !running && !forbidden && dice::chance(rng, chance)
    }

    fn start(&mut self, effect: Effect, turns: u16) {
        if turns > 0 {
            self.active.push((effect, turns));
        }
    }
}
