//! The reasons for which the item rules refuse a request.

use std::fmt;

use catalog::items::{Category2, Item, Parts, Weapon};

/// Why a request was refused. The inventory is as it was before the request.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// The weapon's combo has no such step. Steps count from 1.
    NoSuchStep(usize),
    /// The category has no curve at this tier.
    NoCurve(Category2, u8),
    /// The part and the weapon do not both accept each other.
    DoesNotFit(Parts, Weapon),
    /// Earlier parts have taken every slot that this part could use.
    NoFreeSlot(Parts),
    /// The grid has no place for the item.
    NoRoom(Item),
    /// The inventory holds too few of the item.
    NotEnough(Item),
    /// The belt has no such quick slot. Slots count from 0.
    NoSuchQuickSlot(usize),
    /// Paying with the largest coins first leaves this many pun over.
    NoChange(u32),
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NoSuchStep(step) => write!(f, "the combo has no step {step}"),
            Self::NoCurve(category, tier) => write!(f, "{category} has no curve at tier {tier}"),
            Self::DoesNotFit(part, weapon) => write!(f, "{part} does not fit {weapon}"),
            Self::NoFreeSlot(part) => write!(f, "the weapon has no free slot for {part}"),
            Self::NoRoom(item) => write!(f, "there is no room for {item}"),
            Self::NotEnough(item) => write!(f, "the inventory holds too few of {item}"),
            Self::NoSuchQuickSlot(slot) => write!(f, "there is no quick slot {slot}"),
            Self::NoChange(left) => write!(f, "no coin is small enough for the last {left} pun"),
        }
    }
}

impl std::error::Error for Error {}
