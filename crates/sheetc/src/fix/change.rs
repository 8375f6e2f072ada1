//! What `fix` has done to a cell, or has left to a person.

use crate::diagnostic::Location;
use crate::edit::Refusal;

/// A change to a cell, or to a part of it.
pub(crate) struct CellFix {
    pub(crate) at: Location,
    pub(crate) old: String,
    pub(crate) new: String,
    /// Why it is left to a person, if it is.
    pub(crate) declined: Option<Declined>,
}

#[derive(Clone, Debug)]
pub(crate) enum Declined {
    /// It is in doubt which part of the cell is meant, or the new text would split that part.
    UnclearPart,
    Refused(Refusal),
}
