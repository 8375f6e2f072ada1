//! The reasons for which a request about an item is refused.

use std::fmt;

use catalog::artefacts::{Base, God, Skill};

/// Why a request was refused. Everything is as it was before the request.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// Random armour starts from a plain base, and this one has an ego.
    NotPlain(Base),
    /// Artefacts of this origin first appear at the given depth.
    TooShallow(u32),
    /// The sheets leave nothing to draw for this base.
    NothingToDraw(Base),
    /// Only weapons take a brand.
    NotAWeapon(Base),
    /// Only weapons and armour take a scroll of enchanting.
    NotEnchantable(Base),
    /// The god has no brand to grant.
    NoGift(God),
    /// An artefact keeps its brand.
    CannotRebrandArtefact,
    /// The species cannot enchant artefacts.
    CannotEnchantArtefact,
    /// Scrolls can raise the enchantment no further.
    FullyEnchanted,
    /// A two-handed weapon and a shield do not go together.
    HandsFull,
    /// Nothing is worn at this position.
    NotWorn(usize),
    /// A cursed item does not come off.
    Cursed,
    /// A manual of the skill is already at work.
    AlreadyStudying(Skill),
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NotPlain(base) => write!(
                f,
                "a random artefact needs a plain base, and {base} has an ego"
            ),
            Self::TooShallow(depth) => write!(f, "artefacts appear here from depth {depth}"),
            Self::NothingToDraw(base) => write!(f, "the sheets leave nothing to draw for {base}"),
            Self::NotAWeapon(base) => write!(f, "{base} is not a weapon"),
            Self::NotEnchantable(base) => write!(f, "{base} is neither a weapon nor armour"),
            Self::NoGift(god) => write!(f, "{god} grants no brand"),
            Self::CannotRebrandArtefact => f.write_str("an artefact cannot be rebranded"),
            Self::CannotEnchantArtefact => f.write_str("this species cannot enchant an artefact"),
            Self::FullyEnchanted => f.write_str("the item cannot be enchanted further"),
            Self::HandsFull => f.write_str("a two-handed weapon rules out a shield"),
            Self::NotWorn(position) => write!(f, "nothing is worn at position {position}"),
            Self::Cursed => f.write_str("a cursed item does not come off"),
            Self::AlreadyStudying(skill) => write!(f, "a manual of {skill} is already at work"),
        }
    }
}

impl std::error::Error for Error {}
