//! The type of a column's values, and how many of them a cell holds.

use super::position::{ColumnPlace, EnumPosition, TablePosition};
use crate::notation::list::{self, Nesting};

/// The separator that a project file need not state, and the only one between a map's entries.
pub(in crate::infer) const DEFAULT_SEPARATOR: &str = ",";

/// The type of a single value, a list's elements or a map's keys.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(in crate::infer) enum InferredType {
    Scalar(InferredScalar),
    /// The key of a row in one of these tables.
    Ref(Vec<TablePosition>),
    /// A value that several rows share in this column.
    Rows(ColumnPlace),
    Enum(EnumPosition),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::infer) enum InferredScalar {
    Bool,
    U32,
    I32,
    I64,
    F32,
    F64,
    Text,
    Date,
    DateTime,
    Duration,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::infer) enum InferredShape {
    Single,
    List {
        separator: &'static str,
    },
    /// Entries such as `iron:2, wood:4`, with the type of their numbers.
    Map {
        amount: InferredScalar,
    },
}

impl InferredShape {
    /// The elements of a list or the keys of a map, or `None` if the text is a single value.
    #[inline]
    pub(super) fn parts(self, text: &str) -> Option<Vec<&str>> {
        match self {
            Self::Single => None,
            Self::List { separator } => Some(split_list(text, separator).unwrap_or_default()),
            Self::Map { .. } => Some(map_keys(text)),
        }
    }
}

/// The elements of `a|b` or `[a|b]`, or `None` if a quote is never closed.
pub(in crate::infer) fn split_list<'a>(text: &'a str, separator: &str) -> Option<Vec<&'a str>> {
    let mut text = text.trim();
    if text.starts_with('[') {
        text = list::unwrapped(text).unwrap_or(text);
    }
    list::split(text, Some(separator), Nesting::Flat).ok()
}

fn map_keys(text: &str) -> Vec<&str> {
    let entries = split_list(text, DEFAULT_SEPARATOR).unwrap_or_default();
    let pairs = entries.into_iter().filter_map(list::pair);
    pairs.map(|(key, _)| key).collect()
}
