//! The reasons for which the village refuses a request.

use std::fmt;

use catalog::village::{Equipment, Material, Role, Slot, Smith};

use super::VillagerId;

/// Why a request was refused. The village is as it was before the request.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// The villager was dismissed, or never lived here.
    NoSuchVillager(VillagerId),
    /// The piece is made for another job.
    WrongJob {
        /// The piece on offer.
        piece: Equipment,
        /// The villager's job.
        role: Role,
    },
    /// The bag holds no such piece.
    NotInBag(Equipment),
    /// Nothing is worn in the slot.
    EmptySlot(Slot),
    /// The slot already has the last star.
    FullyEngraved(Slot),
    /// The next star costs more seals than the village has.
    NotEnoughSeals {
        /// The star's cost.
        needed: u32,
        /// The village's seals.
        held: u32,
    },
    /// The recipe asks for a higher level.
    LevelTooLow {
        /// The recipe's level.
        needed: u32,
        /// The level on offer.
        level: u32,
    },
    /// The recipe does not list this smith.
    WrongSmith(Smith),
    /// The recipe takes more of a material than the village has.
    NotEnoughMaterial {
        /// The first material that falls short.
        material: Material,
        /// How many the recipe takes.
        needed: u32,
        /// How many the village has.
        held: u32,
    },
    /// Only warriors have an attack, and this is the villager's job.
    NotAWarrior(Role),
    /// A factor of gathering was zero or negative.
    FactorNotPositive,
    /// A count or a result would not fit its type.
    Overflow,
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NoSuchVillager(id) => write!(f, "{id} does not live here"),
            Self::WrongJob { piece, role } => write!(f, "a {} cannot wear {piece}", role.name()),
            Self::NotInBag(piece) => write!(f, "there is no {piece} in the bag"),
            Self::EmptySlot(slot) => write!(f, "the {} slot is empty", slot.name()),
            Self::FullyEngraved(slot) => write!(f, "the {} slot has every star", slot.name()),
            Self::NotEnoughSeals { needed, held } => {
                write!(
                    f,
                    "the next star costs {needed} seals, and the village has {held}"
                )
            }
            Self::LevelTooLow { needed, level } => {
                write!(f, "the recipe needs level {needed}, not {level}")
            }
            Self::WrongSmith(smith) => write!(f, "{} cannot forge this recipe", smith.name()),
            Self::NotEnoughMaterial {
                material,
                needed,
                held,
            } => {
                write!(
                    f,
                    "the recipe takes {needed} {material}, and the village has {held}"
                )
            }
            Self::NotAWarrior(role) => write!(f, "a {} has no attack", role.name()),
            Self::FactorNotPositive => f.write_str("gathering factors must be above zero"),
            Self::Overflow => f.write_str("the result is too large to hold"),
        }
    }
}

impl std::error::Error for Error {}
