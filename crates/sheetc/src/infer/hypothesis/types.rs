//! The type of a column's values, and how many of them a cell holds.

use super::position::{ColumnPlace, EnumPosition, TablePosition};
use crate::notation::list::{self, Nesting};

/// The separator that a project file need not state. A line break then separates too.
pub(in crate::infer) const DEFAULT_SEPARATOR: &str = ",";

/// The type of a single value, a list's elements or a map's keys.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(in crate::infer) enum InferredType {
    Scalar(InferredScalar),
    /// The key of a row in one of these tables.
    Ref(Vec<TablePosition>),
    /// A value that one row has in this column, which is not the key.
    RefToColumn(ColumnPlace),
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
        /// Whether some cell ends in the separator, as `1|2|` does.
        has_trailing_separator: bool,
    },
    /// A list of an enum's variants, in which neither order nor repeats say anything.
    Flags {
        separator: &'static str,
    },
    /// Entries such as `iron:2, wood:4`, with the type of their values.
    Map {
        separator: &'static str,
        amount: InferredScalar,
    },
}

impl InferredShape {
    /// The elements of a list or the keys of a map, or `None` if the text is a single value.
    #[inline]
    pub(super) fn parts(self, text: &str) -> Option<Vec<&str>> {
        match self {
            Self::Single => None,
            Self::List { separator, .. } | Self::Flags { separator } => {
                Some(split_list(text, separator).unwrap_or_default())
            }
            Self::Map { separator, .. } => Some(map_keys(text, separator)),
        }
    }

    pub(in crate::infer) fn separator(self) -> Option<&'static str> {
        match self {
            Self::Single => None,
            Self::List { separator, .. }
            | Self::Flags { separator }
            | Self::Map { separator, .. } => Some(separator),
        }
    }
}

/// The elements of `a|b`, `a|b|` or `[a|b]`, or `None` if a quote is never closed.
pub(in crate::infer) fn split_list<'a>(text: &'a str, separator: &str) -> Option<Vec<&'a str>> {
    let text = text.trim();
    let inside = match list::unwrapped(text) {
        Some(inside) => inside,
        None => text.strip_suffix(separator).unwrap_or(text),
    };
    let stated = (separator != DEFAULT_SEPARATOR).then_some(separator);
    list::split(inside, stated, Nesting::Flat).ok()
}

fn map_keys<'a>(text: &'a str, separator: &str) -> Vec<&'a str> {
    let entries = split_list(text, separator).unwrap_or_default();
    let pairs = entries.into_iter().filter_map(list::pair);
    pairs.map(|(key, _)| key.trim_matches('"')).collect()
}
