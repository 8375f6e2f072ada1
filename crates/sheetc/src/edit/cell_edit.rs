//! Which cells are to change, and what each is to hold.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::diagnostic::{Address, FileName, Location};

/// A spreadsheet program keeps this many digits of a number.
const KEPT_DIGITS: usize = 15;
/// A mark before this many digits may be a thousands separator as well as a decimal mark.
const DIGITS_IN_A_GROUP: usize = 3;

pub(crate) type CellEdits = BTreeMap<CellPlace, NewContent>;

/// A cell of a file.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct CellPlace {
    /// A text file's one sheet has no name.
    pub(crate) sheet: Option<Arc<str>>,
    pub(crate) address: Address,
}

impl CellPlace {
    pub(crate) fn in_file(&self, file: &FileName) -> Location {
        Location {
            sheet: self.sheet.clone(),
            cell: Some(self.address),
            ..Location::file(file)
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct NewContent {
    pub(crate) text: String,
    /// What a workbook stores in place of the text. A text file always gets the text.
    pub(super) number: Option<f64>,
}

impl NewContent {
    pub(crate) fn text(text: String) -> Self {
        Self { text, number: None }
    }

    /// The number that a text spells. It stays text if it is none, or if storing it would lose digits
    /// or settle whether `1.500` is one and a half or fifteen hundred.
    pub(crate) fn number_if_exact(text: String) -> Self {
        let is_exact =
            is_plain_number(&text) && text.len() <= KEPT_DIGITS && !may_be_grouped(&text);
        let number = if is_exact { text.parse().ok() } else { None };
        Self { text, number }
    }
}

/// Whether a text is digits, with at most a sign and a decimal mark.
pub(super) fn is_plain_number(text: &str) -> bool {
    let unsigned = text.strip_prefix(['-', '+']).unwrap_or(text);
    let is_digits = |run: &str| !run.is_empty() && run.bytes().all(|byte| byte.is_ascii_digit());
    unsigned.splitn(2, ['.', ',']).all(is_digits)
}

fn may_be_grouped(text: &str) -> bool {
    text.split_once('.')
        .is_some_and(|(before, after)| after.len() == DIGITS_IN_A_GROUP && before != "0")
}
