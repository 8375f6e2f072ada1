//! What a merge could not decide, and what else it has to tell.

use std::sync::Arc;

use crate::diagnostic::{Address, FileName};
use crate::edit::Refusal;
use crate::edit::combine::{Difference, Side, Three};

#[derive(Clone)]
pub(crate) struct Conflict {
    pub(super) place: Place,
    pub(super) kind: ConflictKind,
    /// The side that `--ours` or `--theirs` has settled it for.
    pub(crate) winner: Option<Side>,
}

/// Where something is in the result, and what the tables call that place.
#[derive(Clone, Default)]
pub(super) struct Place {
    pub(super) tab: Option<Arc<str>>,
    pub(super) cell: Option<Address>,
    pub(super) table: Option<Arc<str>>,
    pub(super) key: Option<String>,
    pub(super) column: Option<String>,
}

#[derive(Clone)]
pub(super) enum ConflictKind {
    /// Both sides changed a cell, or added it. Each version is as it was typed.
    Cell(Three<Option<String>>),
    /// One side removed the row or the column of a cell that the other changed.
    Removed {
        line: Line,
        by: Side,
        edit: Edit,
    },
    /// One side moved some cells apart from the rest of their rows, and the other changed one.
    Displaced {
        by: Side,
        edit: Edit,
    },
    /// Each side gave one key to another row.
    KeyTaken,
    /// Each side gave one header to another column.
    HeaderTaken,
    TabRemoved {
        by: Side,
    },
    /// The result has our name.
    TabRenamed {
        theirs: Arc<str>,
    },
    /// Each side gave the name to another tab, so this one has a new name.
    TabNameTaken {
        wanted: Arc<str>,
    },
    /// It is not about a cell's content.
    Setting(Difference),
    /// `copy` is where their version is kept.
    WholeFile {
        why: Refusal,
        copy: FileName,
    },
}

/// As the sheet is saved, whichever way its table is turned.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Line {
    Row,
    Column,
}

/// What one side did to a cell.
#[derive(Clone)]
pub(super) struct Edit {
    pub(super) before: String,
    pub(super) after: String,
}

/// What was decided without a conflict, and is worth knowing.
pub(crate) struct Remark {
    pub(super) place: Place,
    pub(super) kind: RemarkKind,
}

pub(super) enum RemarkKind {
    /// Both sides moved the same rows or columns, and this one's order was given up.
    OrderLost(Side),
    /// A side filled in a new row or column, and the other had removed the line that crosses it here.
    ValueLost { line: Line, by: Side, value: String },
    /// A side removed cells whose format the other had changed. The place is the first of them.
    FormattedCellsRemoved { by: Side },
}
