//! The reasons for which a tactical request is refused.

use std::fmt;

use catalog::tactics::{Class, Gear, Skill};

/// Why a request was refused. Every unit is as it was before the request.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// The class has no promotion.
    NoPromotion(Class),
    /// The unit's class cannot use this equipment.
    CannotEquip(Gear),
    /// The unit's class lacks this skill.
    UnknownSkill(Skill),
    /// The skill costs more active points than the unit has.
    NotEnoughPoints(Skill),
    /// The attacker or the target is at 0 HP.
    Fallen,
    /// A side has nobody standing.
    EmptySide,
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NoPromotion(class) => write!(f, "{class} has no promotion"),
            Self::CannotEquip(gear) => write!(f, "the class cannot use {gear}"),
            Self::UnknownSkill(skill) => write!(f, "the class lacks {skill}"),
            Self::NotEnoughPoints(skill) => write!(f, "too few active points are left for {skill}"),
            Self::Fallen => f.write_str("a fallen unit is out of the battle"),
            Self::EmptySide => f.write_str("each side needs a unit that is standing"),
        }
    }
}

impl std::error::Error for Error {}
