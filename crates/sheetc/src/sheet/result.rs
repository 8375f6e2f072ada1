//! What reading gives: a value, or the finding that says why there is none.

use crate::diagnostic::facts::Fact;
use crate::diagnostic::{Finding, Location};

pub(crate) type Read<T> = Result<T, Box<Finding>>;

/// The finding that ends the reading of a file or of a sheet.
#[cold]
pub(super) fn failure(fact: impl Into<Fact>, location: Location) -> Box<Finding> {
    Box::new(Finding::new(fact, location))
}
