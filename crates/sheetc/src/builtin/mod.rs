//! The types that sheets can hold and that Rust's core library lacks.

mod decimal;
mod flags;
mod indexed;
mod list;
mod map;
#[doc(hidden)]
pub mod storage;
mod time;

use core::fmt;

pub use self::decimal::Decimal;
pub use self::flags::{FlagEnum, Flags};
pub use self::indexed::{FixedCount, Indexed};
pub use self::list::{Iter, List};
pub use self::map::Map;
pub use self::time::{Date, DateTime};
pub use core::time::Duration;

/// Text that does not spell a value of the type that was asked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ParseError {
    pub(crate) expected: &'static str,
}

impl fmt::Display for ParseError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "not a known {}", self.expected)
    }
}

impl core::error::Error for ParseError {}

// Not copied from here on: a generated crate declares these modules only if it needs them.
#[cfg(any(test, fuzzing))]
pub(crate) mod live;
#[cfg(test)]
mod live_tests;
pub(crate) mod pack_header;
