//! Why a cell or a file is left as it is.

use std::collections::BTreeMap;
use std::io;
use std::sync::Arc;

use super::cell_edit::CellPlace;
use crate::diagnostic::Finding;

pub(super) type RefusedCells = BTreeMap<CellPlace, Refusal>;

#[derive(Clone, Debug)]
pub(crate) enum Refusal {
    // These concern one cell.
    FormulaResult,
    ExcelTableHeader,
    /// In a text file, a field that starts with `=` or the like is run as a formula.
    WouldBecomeFormula,
    NotInEncoding {
        encoding: &'static str,
    },

    // These concern a file's content.
    UnsupportedFormat,
    UnclosedQuote,
    Unreadable(Box<Finding>),
    /// A part of a workbook is written in a way that can be read, but not safely changed.
    UnusualPart(String),
    TooManyLines,
    /// The edited file differs from the original in more, or in less, than was asked for.
    WouldNotReadBack,

    // These concern a file on the disk.
    OpenElsewhere,
    ReadOnly,
    FolderNotWritable(Arc<io::Error>),
    ChangedMeanwhile,
    WriteFailed(Arc<io::Error>),
}

impl Refusal {
    /// The system's error, if the disk failed and not the edit.
    pub(crate) fn disk_error(&self) -> Option<io::Error> {
        match self {
            Self::FolderNotWritable(error) | Self::WriteFailed(error) => {
                Some(io::Error::new(error.kind(), error.clone()))
            }
            _ => None,
        }
    }
}

impl From<Box<Finding>> for Refusal {
    fn from(finding: Box<Finding>) -> Self {
        Self::Unreadable(finding)
    }
}

impl From<io::Error> for Refusal {
    fn from(error: io::Error) -> Self {
        Self::WriteFailed(Arc::new(error))
    }
}
