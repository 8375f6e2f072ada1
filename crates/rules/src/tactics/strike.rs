//! One use of a skill: the rolls for each hit, and the target's reactions.

use catalog::Decimal;
use catalog::tactics::{
    Feature, Hindrance, Passive, PassiveValue, Settings, Shield, Skill, SkillEffect, StatusKind,
};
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

/// Pays for a skill and rolls each of its hits, stopping if the target falls. If any hit lands,
/// the skill's effects follow.
pub fn strike(
    attacker: &mut Unit,
    target: &mut Unit,
    skill: Skill,
    rng: &mut impl Rng,
) -> Result<Vec<Hit>, Error> {
    if !attacker.is_standing() || !target.is_standing() {
        return Err(Error::Fallen);
    }
    if !attacker.class.actives().contains(skill) {
        return Err(Error::UnknownSkill(skill));
    }
    let points_left = attacker.stats.active_points.checked_sub(skill.cost());
    attacker.stats.active_points = points_left.ok_or(Error::NotEnoughPoints(skill))?;

    let mut hits = Vec::new();
    for _ in 0..skill.hits() {
        if !target.is_standing() {
            break;
        }
        hits.push(hit(attacker, target, skill, rng));
    }
    if hits.iter().any(|hit| matches!(hit, Hit::Landed { .. })) {
        for effect in skill.effects() {
            apply(effect, attacker, target, rng);
        }
    }
    Ok(hits)
}

fn apply(effect: SkillEffect, attacker: &mut Unit, target: &mut Unit, rng: &mut impl Rng) {
    match effect {
        SkillEffect::Boost { status } => {
            attacker.statuses.insert(status);
        }
        SkillEffect::Afflict {
            status,
            chance: odds,
        } => {
            if chance(rng, odds) {
                target.statuses.insert(status);
            }
        }
        SkillEffect::Cleanse => attacker
            .statuses
            .retain(|status| status.kind() == StatusKind::Buff),
        SkillEffect::Dispel => target
            .statuses
            .retain(|status| status.kind() != StatusKind::Buff),
    }
}

fn hit(attacker: &Unit, target: &mut Unit, skill: Skill, rng: &mut impl Rng) -> Hit {
    if !chance(rng, hit_chance(attacker, target, skill)) {
        return Hit::Missed;
    }
    if evade(attacker, target, skill) {
        return Hit::Evaded;
    }
    let critical = chance(rng, attacker.stats.critical_rate);
    let guard_cut = guard(target, skill, rng);
    let cut = guard_cut.unwrap_or(Decimal::ZERO);
    let damage = damage(attacker, target, skill, critical, cut);

    let hp_lost = u16::try_from(damage).unwrap_or(u16::MAX);
    target.stats.hp = target.stats.hp.saturating_sub(hp_lost);
    target.statuses.extend(skill.inflicts());
    Hit::Landed {
        damage,
        critical,
        guarded: guard_cut.is_some(),
    }
}

/// Fires the target's first affordable evade skill if the hit allows one, and tells whether it did.
fn evade(attacker: &Unit, target: &mut Unit, skill: Skill) -> bool {
    let ceiling = Decimal::from(Settings::get().evade_ceiling());
    if is_sure(attacker, target, skill) || margin(attacker, target) > ceiling {
        return false;
    }
    for passive in target.class.passives() {
        if passive.value() == PassiveValue::Evade && pay(target, passive) {
            return true;
        }
    }
    false
}

/// The cut of the guard that fires, if one does. A guard skill comes before an ordinary guard.
fn guard(target: &mut Unit, skill: Skill, rng: &mut impl Rng) -> Option<Decimal> {
    if skill.physical() == 0
        || skill.features().contains(Feature::Unguardable)
        || target.suffers(Hindrance::GuardSeal)
    {
        return None;
    }
    for passive in target.class.passives() {
        if let PassiveValue::Guard(cut) = passive.value()
            && pay(target, passive)
        {
            return Some(cut);
        }
    }
    if !chance(rng, target.stats.guard_rate) {
        return None;
    }
    let bare_cut = Settings::get().bare_guard_cut();
    Some(target.shield.map_or(bare_cut, Shield::cut))
}

/// Takes a passive's cost from the unit if it can afford it, and tells whether it could.
fn pay(unit: &mut Unit, passive: Passive) -> bool {
    let Some(points_left) = unit.stats.passive_points.checked_sub(passive.cost()) else {
        return false;
    };
    unit.stats.passive_points = points_left;
    true
}
