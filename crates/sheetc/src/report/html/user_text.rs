//! A user's text as the page shows it: cut short, with its invisible characters spelt out.

use serde::Serialize;

use crate::diagnostic::{Language, Text};
use crate::escape::{code_spans, cut, terminal};

/// The most characters that a cell of Excel can hold.
const LONGEST_CELL: usize = 32_767;
/// The most characters of a key or a name.
const LONGEST_VALUE: usize = 300;
const LONGEST_MESSAGE: usize = 2000;

/// A sentence in parts, of which those at odd positions are set as code.
#[derive(Serialize)]
pub(super) struct Prose(Vec<String>);

impl Prose {
    pub(super) fn of(sentence: &str) -> Self {
        Self(code_spans(sentence).into_iter().map(Into::into).collect())
    }
}

pub(super) fn shown_cell(text: &str) -> String {
    terminal(&cut(text, LONGEST_CELL)).into_owned()
}

pub(super) fn shown_value(text: &str) -> String {
    terminal(&cut(text, LONGEST_VALUE)).into_owned()
}

pub(super) fn shown_message(message: &Text, language: Language) -> Prose {
    Prose::of(&terminal(&cut(message.get(language), LONGEST_MESSAGE)))
}
