//! One use of a skill: the rolls for each hit, and the target's reactions.

use catalog::Decimal;
use catalog::tactics::{Feature, Hindrance, PassiveValue, Settings, Shield, Skill};
use rand_core::Rng;

use super::damage::{is_sure, margin};
use super::{Error, Unit, damage, hit_chance};
use crate::dice::chance;

/// What became of one hit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hit {
    /// Ordinary evasion avoided it.
    Missed,
    /// An evade skill undid it.
    Evaded,
    /// It reached the target.
    Landed {
        /// The damage, which may exceed the target's HP.
        damage: u32,
        /// Whether it was a critical hit.
        critical: bool,
        /// Whether a guard fired.
        guarded: bool,
    },
}

/// Pays for a skill and rolls each of its hits, stopping if the target falls.
pub fn strike(
    attacker: &mut Unit,
    target: &mut Unit,
    skill: Skill,
    rng: &mut impl Rng,
) -> Result<Vec<Hit>, Error> {
    if !attacker.is_standing() || !target.is_standing() {
        return Err(Error::Fallen);
    }
    if !attacker.class.actives().iter().any(|known| known == skill) {
        return Err(Error::UnknownSkill(skill));
    }
    let points = &mut attacker.stats.active_points;
    *points = points
        .checked_sub(skill.cost())
        .ok_or(Error::NotEnoughPoints(skill))?;
    Ok((0..skill.hits())
        .map_while(|_| {
            target
                .is_standing()
                .then(|| hit(attacker, target, skill, rng))
        })
        .collect())
}

fn hit(attacker: &Unit, target: &mut Unit, skill: Skill, rng: &mut impl Rng) -> Hit {
    if !chance(rng, hit_chance(attacker, target, skill)) {
        return Hit::Missed;
    }
    let evadable = !is_sure(attacker, target, skill)
        && margin(attacker, target) <= Decimal::from(Settings::get().evade_ceiling());
    if evadable
        && react(target, |value| {
            matches!(value, PassiveValue::Evade).then_some(())
        })
        .is_some()
    {
        return Hit::Evaded;
    }
    let critical = chance(rng, attacker.stats.critical_rate);
    let cut = guard(target, skill, rng);
    let damage = damage(
        attacker,
        target,
        skill,
        critical,
        cut.unwrap_or(Decimal::ZERO),
    );
    target.stats.hp = target
        .stats
        .hp
        .saturating_sub(u16::try_from(damage).unwrap_or(u16::MAX));
    target.statuses.extend(skill.inflicts());
    Hit::Landed {
        damage,
        critical,
        guarded: cut.is_some(),
    }
}

/// The cut of the guard that fires, if one does.
fn guard(target: &mut Unit, skill: Skill, rng: &mut impl Rng) -> Option<Decimal> {
    if skill.physical() == 0
        || skill.features().contains(Feature::Unguardable)
        || target.suffers(Hindrance::GuardSeal)
    {
        return None;
    }
    let ordinary = target
        .shield
        .map_or(Settings::get().bare_guard_cut(), Shield::cut);
    react(target, |value| {
        if let PassiveValue::Guard(cut) = value {
            Some(cut)
        } else {
            None
        }
    })
    .or_else(|| chance(rng, target.stats.guard_rate).then_some(ordinary))
}

/// Pays for the first affordable passive that `wanted` accepts.
fn react<T>(unit: &mut Unit, wanted: impl Fn(PassiveValue) -> Option<T>) -> Option<T> {
    unit.class.passives().iter().find_map(|passive| {
        let found = wanted(passive.value())?;
        unit.stats.passive_points = unit.stats.passive_points.checked_sub(passive.cost())?;
        Some(found)
    })
}
