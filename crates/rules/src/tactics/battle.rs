//! A whole battle: opening passives, turn order and targeting.

use std::cmp::Reverse;

use catalog::tactics::{Feature, Passive, PassiveValue, Skill};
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

impl Side {
    /// This side's squad, then its foes.
    fn view<T>(self, attackers: T, defenders: T) -> (T, T) {
        match self {
            Self::Attackers => (attackers, defenders),
            Self::Defenders => (defenders, attackers),
        }
    }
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
    let mut order = Vec::new();
    for (side, squad) in [
        (Side::Attackers, &*attackers),
        (Side::Defenders, &*defenders),
    ] {
        order.extend(
            (0..squad.len())
                .filter(|&at| squad[at].is_standing())
                .map(|at| (side, at)),
        );
    }
    order.sort_by_key(|&(side, at)| {
        Reverse(side.view(&*attackers, &*defenders).0[at].stats.initiative)
    });

    let openers = open(&order, attackers, defenders);
    let mut actions = Vec::new();
    loop {
        let before = actions.len();
        for &(side, at) in &order {
            let (allies, foes) = side.view(&mut *attackers, &mut *defenders);
            if let Some((skill, target)) = choose(&allies[at], foes, rng) {
                let hits = strike(&mut allies[at], &mut foes[target], skill, rng)?;
                actions.push(Action {
                    actor: (side, at),
                    target,
                    skill,
                    hits,
                });
            }
        }
        if actions.len() == before {
            break;
        }
    }

    attackers
        .iter_mut()
        .chain(defenders.iter_mut())
        .for_each(|unit| unit.statuses.clear());
    let winner = match (stands(attackers), stands(defenders)) {
        (true, false) => Some(Side::Attackers),
        (false, true) => Some(Side::Defenders),
        _ => None,
    };
    Ok(Report {
        openers,
        actions,
        winner,
    })
}

fn stands(squad: &[Unit]) -> bool {
    squad.iter().any(Unit::is_standing)
}

/// Fires the passives that the start of battle triggers, with one limited passive to a side.
fn open(
    order: &[(Side, usize)],
    attackers: &mut [Unit],
    defenders: &mut [Unit],
) -> Vec<(Side, usize, Passive)> {
    let mut fired: Vec<(Side, usize, Passive)> = Vec::new();
    for &(side, at) in order {
        let (allies, foes) = side.view(&mut *attackers, &mut *defenders);
        for passive in allies[at].class.passives() {
            if passive.limited()
                && fired
                    .iter()
                    .any(|&(by, _, earlier)| by == side && earlier.limited())
            {
                continue;
            }
            let Some(left) = allies[at].stats.passive_points.checked_sub(passive.cost()) else {
                continue;
            };
            let (squad, status) = match passive.value() {
                PassiveValue::BuffAllies(status) => (&mut *allies, status),
                PassiveValue::DebuffFoes(status) => (&mut *foes, status),
                PassiveValue::Guard(_) | PassiveValue::Evade => continue,
            };
            for unit in squad {
                unit.statuses.insert(status);
            }
            allies[at].stats.passive_points = left;
            fired.push((side, at, passive));
        }
    }
    fired
}

/// The unit's first affordable skill, and a random foe within its reach.
fn choose(unit: &Unit, foes: &[Unit], rng: &mut impl Rng) -> Option<(Skill, usize)> {
    let skill = unit
        .class
        .actives()
        .iter()
        .find(|skill| unit.is_standing() && skill.cost() <= unit.stats.active_points)?;
    let reaches_back = [Feature::Bow, Feature::Magic, Feature::Piercing]
        .iter()
        .any(|&it| skill.features().contains(it))
        || !foes
            .iter()
            .any(|foe| foe.is_standing() && foe.row == Row::Front);
    let targets = (0..foes.len())
        .filter(|&at| foes[at].is_standing() && (reaches_back || foes[at].row == Row::Front));
    Some((skill, pick(rng, targets)?))
}
