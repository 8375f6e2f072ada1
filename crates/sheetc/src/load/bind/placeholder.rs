//! What the `{}` of a header such as `drop{}` stands for.

use super::declared::PLACEHOLDER;
use crate::schema::{Enum, ListKind, Type};

#[derive(Clone, Copy)]
pub(super) enum Placeholder<'a> {
    /// The number of a list's element.
    Position,
    IntegerKey,
    VariantKey(&'a Enum),
    /// A map's key of any other type, which is checked only when a value is read.
    OtherKey,
}

/// What one header has in place of `{}`. Headers with equal fillings are of one element.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Filling {
    Number(u64),
    Name(String),
}

impl<'a> Placeholder<'a> {
    pub(super) fn of(kind: ListKind, element: &'a Type) -> Self {
        if kind != ListKind::Map {
            return Self::Position;
        }
        match element.parts().first().map(|key| key.written()) {
            Some(Type::Int(_)) => Self::IntegerKey,
            Some(Type::Enum(definition)) => Self::VariantKey(definition),
            _ => Self::OtherKey,
        }
    }

    /// What a text means in its place, if it may stand there.
    pub(super) fn filling(self, text: &str) -> Option<Filling> {
        match self {
            // `attack+1` is a name of its own, and not the first `attack`.
            Self::Position | Self::IntegerKey if text.starts_with('+') => None,
            Self::Position | Self::IntegerKey => text.parse().ok().map(Filling::Number),
            Self::VariantKey(definition) => {
                let variant = definition.find(text)?;
                Some(Filling::Number(variant.0.into()))
            }
            Self::OtherKey => Some(Filling::Name(text.to_owned())),
        }
    }

    /// The same for a header that is a map's key and nothing else, and so may have a sign.
    pub(super) fn key(self, text: &str) -> Option<Filling> {
        match self {
            Self::IntegerKey => {
                let number: i128 = text.parse().ok()?;
                Some(Filling::Name(number.to_string()))
            }
            _ => self.filling(text),
        }
    }

    /// The names that may fill it, if there is a list of them.
    pub(super) fn names(self) -> Vec<&'a str> {
        match self {
            Self::VariantKey(definition) => {
                definition.spellings.keys().map(String::as_str).collect()
            }
            Self::Position | Self::IntegerKey | Self::OtherKey => Vec::new(),
        }
    }

    /// What to show in its place when a sheet has no such header.
    pub(super) fn example(self) -> &'a str {
        match self {
            Self::Position => "1",
            _ => self.names().first().copied().unwrap_or(PLACEHOLDER),
        }
    }
}
