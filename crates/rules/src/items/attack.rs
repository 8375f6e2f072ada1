//! A weapon's attack at one step of its combo.

use catalog::items::{Parts, PartsAttackParameter, Weapon, WeaponAttackParameter};

use super::{Error, Stats, parts, scaling};

/// The manner of an attack.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Blow {
    /// An ordinary hit.
    Plain,
    /// A finisher from the front.
    FrontFinisher,
    /// A finisher from behind.
    BackFinisher,
    /// A sprint attack.
    Sprint,
    /// A charged attack.
    Charged,
}

impl Blow {
    /// What this blow multiplies the weapon's [`attack`] by.
    pub fn rate(self, weapon: Weapon) -> f64 {
        f64::from(match self {
            Self::Plain => 1.0,
            Self::FrontFinisher => weapon.front_fatal_damage_rate(),
            Self::BackFinisher => weapon.back_fatal_damage_rate(),
            Self::Sprint => weapon.sprint_attack_damage_rate(),
            Self::Charged => weapon.charge_attack_damage_rate(),
        })
    }
}

/// The rating of combo `step` (from 1), raised by the weapon's and the parts' curves at `tier`.
///
/// # Errors
///
/// The step or a curve does not exist, or the parts cannot all be attached to the weapon.
pub fn attack(
    weapon: Weapon,
    parts: &[Parts],
    step: usize,
    tier: u8,
    stats: Stats,
) -> Result<f64, Error> {
    let ratings = weapon.attack_rating();
    let rating = step
        .checked_sub(1)
        .and_then(|at| ratings.get(at))
        .ok_or(Error::NoSuchStep(step))?;
    parts::check(weapon, parts)?;
    let category = weapon.category2();
    let curves = WeaponAttackParameter::get(category, tier);
    let mut bonus = scaling(curves.ok_or(Error::NoCurve(category, tier))?, stats);
    for part in parts {
        let category = part.category2();
        let curves = PartsAttackParameter::get(category, tier);
        bonus += scaling(curves.ok_or(Error::NoCurve(category, tier))?, stats);
    }
    Ok(f64::from(*rating) * (1.0 + bonus))
}
