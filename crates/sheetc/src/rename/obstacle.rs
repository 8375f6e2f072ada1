//! Why a key is not renamed.

use crate::diagnostic::{Finding, Location};
use crate::edit::Refusal;
use crate::error::KeyFault;

pub(crate) enum Obstacle {
    NotAKey(KeyFault),
    SameKey,
    /// The row here has the new key.
    Taken(Location),
    /// With the entry of `retired` that the new key fits.
    Retired(String),
    /// A second row, here, has the old key.
    Repeated(Location),
    /// It cannot be read, and may refer to the row.
    Unread(Location),
    /// The key is the name of this file, its folder or this sheet.
    IsAName(Location),
    Refused(Location, Refusal),
    /// With the edits made, the value here is not as it should be.
    WrongValue {
        at: Location,
        expected: String,
        found: String,
    },
    /// With the edits made, this table has other rows.
    WrongRows(String),
    /// With the edits made, `check` finds this.
    NewFinding(Box<Finding>),
}
