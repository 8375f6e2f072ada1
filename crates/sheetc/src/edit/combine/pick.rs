//! Whose version of one thing the result gets.

use super::layout::{Side, Three};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Pick {
    /// They did not change it, or changed it as we did.
    Ours,
    /// Only they changed it.
    Theirs,
    Disputed,
}

impl Pick {
    pub(super) fn of<T: PartialEq>(things: &Three<T>) -> Self {
        Self::by(things, T::eq)
    }

    pub(super) fn by<T>(things: &Three<T>, is_same: impl Fn(&T, &T) -> bool) -> Self {
        if is_same(&things.theirs, &things.base) || is_same(&things.theirs, &things.ours) {
            Self::Ours
        } else if is_same(&things.ours, &things.base) {
            Self::Theirs
        } else {
            Self::Disputed
        }
    }

    /// With no winner, ours stays.
    pub(super) fn side(self, winner: Option<Side>) -> Side {
        match self {
            Self::Ours => Side::Ours,
            Self::Theirs => Side::Theirs,
            Self::Disputed => winner.unwrap_or(Side::Ours),
        }
    }
}
