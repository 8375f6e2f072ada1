//! Why a pass over a part ends early.

use crate::diagnostic::Finding;

pub(crate) type Pass<T> = Result<T, Halt>;

#[derive(Debug)]
pub(crate) enum Halt {
    /// The XML is unusual or broken, and a full parser must say which.
    Unrecognised,
    /// The part is past a limit, or cannot be inflated.
    Refused(Box<Finding>),
}

impl From<Box<Finding>> for Halt {
    fn from(finding: Box<Finding>) -> Self {
        Self::Refused(finding)
    }
}
