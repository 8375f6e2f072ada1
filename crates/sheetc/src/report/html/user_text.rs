//! A user's text as the page shows it: cut short, with its invisible characters spelt out.

use crate::diagnostic::{Language, Text};
use crate::escape::{cut, terminal};

/// The most characters of a cell or a name.
pub(super) const LONGEST_VALUE: usize = 300;
const LONGEST_MESSAGE: usize = 600;

pub(super) fn shown_value(text: &str) -> String {
    terminal(&cut(text, LONGEST_VALUE)).into_owned()
}

pub(super) fn shown_message(message: &Text, language: Language) -> String {
    terminal(&cut(message.get(language), LONGEST_MESSAGE)).into_owned()
}
