//! A whole battle: opening passives, turn order and targeting.

use std::cmp::Reverse;

use catalog::tactics::{Passive, PassiveValue, Settings, Skill};
use rand_core::Rng;

use super::{Error, Hit, Row, Unit, strike};
use crate::dice::pick;

/// One of the two squads.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    /// The squad that wins ties of initiative.
    Attackers,
    /// The other squad.
    Defenders,
}

/// One unit's turn.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Action {
    /// The unit's side and its place in that squad.
    pub actor: (Side, usize),
    /// The target's place in the other squad.
    pub target: usize,
    /// The skill used.
    pub skill: Skill,
    /// What became of each hit.
    pub hits: Vec<Hit>,
}

/// What happened in a battle.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Report {
    /// The passives that fired at the start, with each owner's side and place.
    pub openers: Vec<(Side, usize, Passive)>,
    /// Every turn, in order.
    pub actions: Vec<Action>,
    /// The only side left standing, if the other fell.
    pub winner: Option<Side>,
}

/// Fights in rounds until nobody can pay for a skill or a side has fallen.
///
/// Lost HP and spent points stay so, and all statuses end.
pub fn battle(
    attackers: &mut [Unit],
    defenders: &mut [Unit],
    rng: &mut impl Rng,
) -> Result<Report, Error> {
    if !stands(attackers) || !stands(defenders) {
        return Err(Error::EmptySide);
    }
    let mut squads = Squads {
        attackers,
        defenders,
    };
    let order = squads.turn_order();
    let openers = squads.fire_openers(&order);

    let mut actions = Vec::new();
    loop {
        let round = squads.fight_round(&order, rng)?;
        if round.is_empty() {
            break;
        }
        actions.extend(round);
    }

    squads.end_statuses();
    Ok(Report {
        openers,
        actions,
        winner: squads.winner(),
    })
}

/// Both sides of a battle.
struct Squads<'a> {
    attackers: &'a mut [Unit],
    defenders: &'a mut [Unit],
}

/// Names a unit in a battle.
#[derive(Clone, Copy)]
struct Fighter {
    side: Side,
    /// Its place in that side's squad.
    place: usize,
}

impl Squads<'_> {
    fn squad(&self, side: Side) -> &[Unit] {
        match side {
            Side::Attackers => self.attackers,
            Side::Defenders => self.defenders,
        }
    }

    fn unit(&self, fighter: Fighter) -> &Unit {
        &self.squad(fighter.side)[fighter.place]
    }

    /// A side's own squad, then its foes.
    fn allies_and_foes(&mut self, side: Side) -> (&mut [Unit], &mut [Unit]) {
        match side {
            Side::Attackers => (self.attackers, self.defenders),
            Side::Defenders => (self.defenders, self.attackers),
        }
    }

    /// The standing units by descending initiative. The sort is stable, so attackers win ties.
    fn turn_order(&self) -> Vec<Fighter> {
        let mut order = Vec::new();
        for side in [Side::Attackers, Side::Defenders] {
            for (place, unit) in self.squad(side).iter().enumerate() {
                if unit.is_standing() {
                    order.push(Fighter { side, place });
                }
            }
        }
        order.sort_by_key(|&fighter| Reverse(self.unit(fighter).stats.initiative));
        order
    }

    /// Fires the passives that the start of battle triggers, with one limited passive to a side.
    fn fire_openers(&mut self, order: &[Fighter]) -> Vec<(Side, usize, Passive)> {
        let mut fired = Vec::new();
        let mut sides_at_limit = Vec::new();
        for &fighter in order {
            for passive in self.unit(fighter).class.passives() {
                if passive.limited() && sides_at_limit.contains(&fighter.side) {
                    continue;
                }
                if self.fire_opener(fighter, passive) {
                    fired.push((fighter.side, fighter.place, passive));
                    if passive.limited() {
                        sides_at_limit.push(fighter.side);
                    }
                }
            }
        }
        fired
    }

    /// Fires a passive if it opens battles and its owner can pay, and tells whether it did.
    fn fire_opener(&mut self, owner: Fighter, passive: Passive) -> bool {
        let (allies, foes) = self.allies_and_foes(owner.side);
        let points = allies[owner.place].stats.passive_points;
        let Some(points_left) = points.checked_sub(passive.cost()) else {
            return false;
        };
        let (affected, status) = match passive.value() {
            PassiveValue::BuffAllies(status) => (&mut *allies, status),
            PassiveValue::DebuffFoes(status) => (foes, status),
            PassiveValue::Guard(_) | PassiveValue::Evade => return false,
        };
        for unit in affected {
            unit.statuses.insert(status);
        }
        allies[owner.place].stats.passive_points = points_left;
        true
    }

    /// Gives every unit a turn, and returns the actions of those that could act.
    fn fight_round(&mut self, order: &[Fighter], rng: &mut impl Rng) -> Result<Vec<Action>, Error> {
        let mut actions = Vec::new();
        for &Fighter { side, place } in order {
            let (allies, foes) = self.allies_and_foes(side);
            let actor = &mut allies[place];
            let Some(skill) = choose_skill(actor) else {
                continue;
            };
            let Some(target) = choose_target(skill, foes, rng) else {
                continue;
            };
            actions.push(Action {
                actor: (side, place),
                target,
                skill,
                hits: strike(actor, &mut foes[target], skill, rng)?,
            });
        }
        Ok(actions)
    }

    fn end_statuses(&mut self) {
        for unit in self.attackers.iter_mut().chain(self.defenders.iter_mut()) {
            unit.statuses.clear();
        }
    }

    fn winner(&self) -> Option<Side> {
        match (stands(self.attackers), stands(self.defenders)) {
            (true, false) => Some(Side::Attackers),
            (false, true) => Some(Side::Defenders),
            _ => None,
        }
    }
}

fn stands(squad: &[Unit]) -> bool {
    squad.iter().any(Unit::is_standing)
}

/// A standing unit's first affordable skill.
fn choose_skill(unit: &Unit) -> Option<Skill> {
    if !unit.is_standing() {
        return None;
    }
    let mut skills = unit.class.actives().iter();
    skills.find(|skill| skill.cost() <= unit.stats.active_points)
}

/// The place of a random standing foe within the skill's reach.
fn choose_target(skill: Skill, foes: &[Unit], rng: &mut impl Rng) -> Option<usize> {
    let front_stands = foes
        .iter()
        .any(|foe| foe.is_standing() && foe.row == Row::Front);
    let back_is_open = !front_stands || reaches_back_row(skill);
    let can_target = |foe: &Unit| foe.is_standing() && (back_is_open || foe.row == Row::Front);
    pick(rng, (0..foes.len()).filter(|&at| can_target(&foes[at])))
}

fn reaches_back_row(skill: Skill) -> bool {
    let reaching = Settings::get().back_row_features();
    let mut features = skill.features().iter();
    features.any(|feature| reaching.contains(feature))
}
