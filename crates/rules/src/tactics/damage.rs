//! The formulas for damage and hit chance.

use catalog::Decimal;
use catalog::tactics::{Class, ClassTrait, Feature, Hindrance, Settings, Skill, Status};

use super::Unit;

const PERCENT: u16 = 100;

/// The damage of one hit. `guard` is the share cut from the physical part, kept within 0 to 1.
pub fn damage(attacker: &Unit, target: &Unit, skill: Skill, critical: bool, guard: Decimal) -> u32 {
    let part = |attack, defence, potency: u16| {
        let lead =
            attacker.modified(attack, Status::attack) - target.modified(defence, Status::defence);
        lead.max(Decimal::ZERO) * Decimal::from(potency) / Decimal::from(PERCENT)
    };
    let physical = part(
        attacker.stats.attack,
        target.stats.defence,
        skill.physical(),
    );
    let magical = part(
        attacker.stats.magic,
        target.stats.magic_defence,
        skill.magical(),
    );
    let sum = physical * (Decimal::ONE - guard.clamp(Decimal::ZERO, Decimal::ONE)) + magical;
    let bonus = if critical {
        Settings::get().critical_bonus()
    } else {
        Decimal::ZERO
    };
    let total = sum * (Decimal::ONE + bonus) * trait_factor(attacker.class, target.class);
    u32::try_from(total.floor()).unwrap_or(u32::MAX)
}

/// The chance, from 0 to 1, that one hit gets past ordinary evasion.
pub fn hit_chance(attacker: &Unit, target: &Unit, skill: Skill) -> Decimal {
    if is_sure(attacker, target, skill) {
        return Decimal::ONE;
    }
    (margin(attacker, target) * skill.hit_factor() / Decimal::from(PERCENT))
        .clamp(Decimal::ZERO, Decimal::ONE)
}

pub(super) fn is_sure(attacker: &Unit, target: &Unit, skill: Skill) -> bool {
    skill.features().contains(Feature::SureHit)
        && !attacker.suffers(Hindrance::Blind)
        && margin(attacker, target) >= Decimal::from(Settings::get().sure_hit_floor())
}

/// Accuracy minus evasion.
pub(super) fn margin(attacker: &Unit, target: &Unit) -> Decimal {
    attacker.modified(attacker.stats.accuracy, Status::accuracy)
        - target.modified(target.stats.evasion, Status::evasion)
}

fn trait_factor(attacker: Class, target: Class) -> Decimal {
    ClassTrait::by_against(target.movement())
        .iter()
        .filter(|row| {
            row.movement()
                .is_none_or(|movement| movement == attacker.movement())
        })
        .filter(|row| row.gear().is_none_or(|gear| attacker.gear().contains(gear)))
        .map(ClassTrait::factor)
        .max()
        .unwrap_or(Decimal::ONE)
}
