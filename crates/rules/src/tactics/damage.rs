//! The formulas for damage and hit chance.

use catalog::Decimal;
use catalog::tactics::{Class, ClassTrait, Feature, Hindrance, Settings, Skill, Status};

use super::Unit;
use crate::arithmetic::PERCENT;

/// The damage of one hit. `guard` is the share cut from the physical part, kept within 0 to 1.
pub fn damage(attacker: &Unit, target: &Unit, skill: Skill, critical: bool, guard: Decimal) -> u32 {
    let physical = part(
        attacker.modified(attacker.stats.attack, Status::attack),
        target.modified(target.stats.defence, Status::defence),
        skill.physical(),
    );
    let magical = part(
        attacker.modified(attacker.stats.magic, Status::attack),
        target.modified(target.stats.magic_defence, Status::defence),
        skill.magical(),
    );
    let unguarded = Decimal::ONE - guard.clamp(Decimal::ZERO, Decimal::ONE);
    let sum = physical * unguarded + magical;
    let bonus = if critical {
        Settings::get().critical_bonus()
    } else {
        Decimal::ZERO
    };
    let total = sum * (Decimal::ONE + bonus) * trait_factor(attacker.class, target.class);
    u32::try_from(total.floor()).unwrap_or(u32::MAX)
}

/// The physical or the magical part of a hit, which is never below 0.
fn part(attack: Decimal, defence: Decimal, potency: u16) -> Decimal {
    let lead = (attack - defence).max(Decimal::ZERO);
    lead * Decimal::from(potency) / Decimal::from(PERCENT)
}

/// The chance, from 0 to 1, that one hit gets past ordinary evasion.
pub fn hit_chance(attacker: &Unit, target: &Unit, skill: Skill) -> Decimal {
    if is_sure(attacker, target, skill) {
        return Decimal::ONE;
    }
    let chance = margin(attacker, target) * skill.hit_factor() / Decimal::from(PERCENT);
    chance.clamp(Decimal::ZERO, Decimal::ONE)
}

/// Whether the hit gets past evasion and evade skills alike.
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

/// The largest factor among the attacker's traits against the target's type.
fn trait_factor(attacker: Class, target: Class) -> Decimal {
    ClassTrait::by_against(target.movement())
        .iter()
        .filter(|&class_trait| has_trait(attacker, class_trait))
        .map(ClassTrait::factor)
        .max()
        .unwrap_or(Decimal::ONE)
}

fn has_trait(class: Class, class_trait: ClassTrait) -> bool {
    let movement = class_trait.movement();
    let gear = class_trait.gear();
    movement.is_none_or(|movement| movement == class.movement())
        && gear.is_none_or(|gear| class.gear().contains(gear))
}
