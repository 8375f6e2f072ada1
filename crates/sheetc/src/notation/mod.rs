//! How people write values as text. These parsers know nothing of cells or schemas.

pub(crate) mod exact;
#[cfg(any(test, fuzzing))]
pub(crate) mod fuzzing;
mod hexadecimal;
pub(crate) mod list;
pub(crate) mod number;
pub(crate) mod text_options;
pub(crate) mod time;
mod truth;
mod wildcard;
mod wildcard_set;

pub(crate) use self::hexadecimal::hexadecimal;
pub(crate) use self::truth::truth;
pub(crate) use self::wildcard::wildcard;
pub(crate) use self::wildcard_set::WildcardSet;
