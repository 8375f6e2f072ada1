//! A cell's value in the form in which ids are compared, whatever kind of file it came from.

use std::borrow::Cow;
use std::fmt;

use indexmap::IndexSet;

use crate::sheet::{Cell, NumberLook};
use crate::suggest::clean_key;

/// Every number sorts before every text.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) enum IdValue<'a> {
    Number(i64),
    Text(Cow<'a, str>),
}

/// Distinct ids, in the order in which they first occur.
pub(super) type IdSet<'a> = IndexSet<IdValue<'a>, foldhash::fast::RandomState>;

impl<'a> IdValue<'a> {
    #[inline]
    pub(super) fn of(cell: Cell<'a>) -> Self {
        match cell {
            Cell::Number(number, NumberLook::Plain | NumberLook::Grouped)
                if number.fract() == 0.0 =>
            {
                Self::Number(number as i64)
            }
            Cell::Text(text) => Self::of_text(text),
            _ => Self::Text(cell.shown()),
        }
    }

    #[inline]
    pub(super) fn of_text(text: &'a str) -> Self {
        // `007` is a code, and not the same id as `7`.
        let is_padded = matches!(text.as_bytes(), [b'0', _, ..]);
        match text.trim().parse() {
            Ok(number) if !is_padded => Self::Number(number),
            _ => Self::Text(clean_key(text)),
        }
    }

    pub(super) fn number(&self) -> Option<i64> {
        match self {
            Self::Number(number) => Some(*number),
            Self::Text(_) => None,
        }
    }

    pub(super) fn text(&self) -> Option<&str> {
        match self {
            Self::Number(_) => None,
            Self::Text(text) => Some(text),
        }
    }

    pub(super) fn is_blank(&self) -> bool {
        matches!(self, Self::Text(text) if text.is_empty())
    }
}

impl fmt::Display for IdValue<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => number.fmt(f),
            Self::Text(text) => text.fmt(f),
        }
    }
}
