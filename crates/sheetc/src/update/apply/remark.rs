//! What `init --update` did and did not do, as data.

use crate::diagnostic::{FileName, Finding, Location};

#[derive(Clone)]
pub(super) enum Remark {
    Added(Addition),
    /// What inference proposed would have been this error, so a looser form was added.
    Loosened(Addition, Finding),
    LeftOut(Addition, Obstacle),
}

#[derive(Clone)]
pub(super) enum Addition {
    Table { name: String, sheet: Location },
    Column { table: String, header: String },
    Variant { definition: String, name: String },
}

#[derive(Clone)]
pub(super) enum Obstacle {
    Misspelt {
        at: Location,
        meant: String,
    },
    NoName(Location),
    /// Adding it would give, or leave, this finding.
    Finding(Box<Finding>),
    /// The file is written in a way that leaves no place for it.
    NoPlace(FileName),
}
