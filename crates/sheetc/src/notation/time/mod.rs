//! Dates and durations as people type them.

mod dates;
mod durations;

pub(crate) use self::dates::{DateReading, DayOrder, date};
pub(crate) use self::durations::duration;
