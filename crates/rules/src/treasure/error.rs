//! The reasons for which a step of a treasure hunt is refused.

use std::fmt;

use catalog::treasure::Facet;

/// Why a request was refused. The map or chest is as it was before the request.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// No place for a chest was found in the facet.
    NoSite(Facet),
    /// The map is decoded already.
    AlreadyDecoded,
    /// The map must be decoded first.
    NotDecoded,
    /// The map's chest has been dug up.
    AlreadyDug,
    /// Digging needs a mining tool.
    NoMiningTool,
    /// The map leads to this facet, and the digger is in another.
    WrongFacet(Facet),
    /// No living monster has this index.
    NoSuchMonster(usize),
    /// A guardian is still alive.
    Guarded,
    /// The lock must be picked first.
    Locked,
    /// The lock is open already.
    NotLocked,
    /// The trap is gone already.
    NotTrapped,
    /// The chest has been looted.
    Empty,
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NoSite(facet) => write!(f, "no place for a chest was found in {facet}"),
            Self::AlreadyDecoded => f.write_str("the map is decoded already"),
            Self::NotDecoded => f.write_str("the map is not decoded"),
            Self::AlreadyDug => f.write_str("the map's chest has been dug up"),
            Self::NoMiningTool => f.write_str("digging needs a mining tool"),
            Self::WrongFacet(facet) => write!(f, "the map leads to {facet}"),
            Self::NoSuchMonster(index) => write!(f, "there is no living monster {index}"),
            Self::Guarded => f.write_str("a guardian is still alive"),
            Self::Locked => f.write_str("the chest is locked"),
            Self::NotLocked => f.write_str("the chest is not locked"),
            Self::NotTrapped => f.write_str("the chest is not trapped"),
            Self::Empty => f.write_str("the chest has been looted"),
        }
    }
}

impl std::error::Error for Error {}
