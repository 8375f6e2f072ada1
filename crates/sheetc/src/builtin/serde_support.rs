//! Serde for the built-in types, and the pieces that handles share.

use core::{fmt, marker::PhantomData, str::FromStr};

use serde::de::{Deserialize, Deserializer, Error, SeqAccess, Visitor};
use serde::{Serialize, Serializer};

use super::{Date, DateTime, Decimal, FlagEnum, Flags, List, Map};

/// Looks a borrowed or transient text up without allocating.
struct TextVisitor<T, F> {
    what: &'static str,
    find: F,
    found: PhantomData<T>,
}

impl<T, F: FnOnce(&str) -> Option<T>> Visitor<'_> for TextVisitor<T, F> {
    type Value = T;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "text that names a {}", self.what)
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<T, E> {
        (self.find)(text).ok_or_else(|| unknown(self.what, text))
    }
}

/// Reads a text and gives what `find` makes of it.
pub(crate) fn from_text<'de, D: Deserializer<'de>, T>(
    deserializer: D,
    what: &'static str,
    find: impl FnOnce(&str) -> Option<T>,
) -> Result<T, D::Error> {
    deserializer.deserialize_str(TextVisitor {
        what,
        find,
        found: PhantomData,
    })
}

/// The error for a key that the catalog does not have.
pub(crate) fn unknown<E: Error>(what: &str, key: impl fmt::Debug) -> E {
    E::custom(format_args!("unknown {what} {key:?}"))
}

macro_rules! as_text {
    ($($name:ident),*) => {$(
        impl Serialize for $name {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }
        impl<'de> Deserialize<'de> for $name {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                from_text(deserializer, stringify!($name), |text| Self::from_str(text).ok())
            }
        }
    )*};
}
as_text!(Decimal, Date, DateTime);

impl<T: Copy + Serialize> Serialize for List<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self)
    }
}

impl<E: Copy + Serialize> Serialize for Flags<E> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self)
    }
}

struct FlagsVisitor<E>(PhantomData<E>);

impl<'de, E: FlagEnum + Deserialize<'de>> Visitor<'de> for FlagsVisitor<E> {
    type Value = Flags<E>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list of variants")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut variants: A) -> Result<Flags<E>, A::Error> {
        let mut flags = Flags::empty();
        while let Some(variant) = variants.next_element::<E>()? {
            flags |= variant;
        }
        Ok(flags)
    }
}

impl<'de, E: FlagEnum + Deserialize<'de>> Deserialize<'de> for Flags<E> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_seq(FlagsVisitor(PhantomData))
    }
}

impl<K: Copy + Serialize, V: Copy + Serialize> Serialize for Map<K, V> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self)
    }
}
