//! Dates and times as workbooks store them: as a count of days, or as ISO 8601.

use std::ops::Range;

use crate::builtin::{Date, DateTime};
use crate::diagnostic::facts::unusable_cell::UnusableCell;
use crate::notation::time::{self, DateReading};
use crate::sheet::cell::{Cell, DAY_MILLIS};

/// The 1900 system counts a 29 February 1900 that never was, as day 60. The days up to it are
/// therefore counted from another day than those after it.
const UP_TO_FALSE_LEAP_DAY: Range<f64> = 1.0..61.0;
const FALSE_LEAP_DAY: i64 = 60;

/// What Excel shows for a date that is outside its calendar.
const OUT_OF_CALENDAR: &str = "#####";

/// The day from which a workbook counts its dates.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum DateSystem {
    From1900,
    From1904,
}

impl DateSystem {
    pub(crate) fn of(has_1904_epoch: bool) -> Self {
        if has_1904_epoch {
            Self::From1904
        } else {
            Self::From1900
        }
    }

    fn day_zero(self, serial: f64) -> Date {
        match self {
            Self::From1904 => Date::ymd(1904, 1, 1),
            Self::From1900 if UP_TO_FALSE_LEAP_DAY.contains(&serial) => Date::ymd(1899, 12, 31),
            Self::From1900 => Date::ymd(1899, 12, 30),
        }
    }
}

pub(super) fn days_as_millis(days: f64) -> i64 {
    (days * DAY_MILLIS as f64).round() as i64
}

/// A count of days that is formatted as a date. Less than one day is a time of day.
pub(super) fn serial_cell(serial: f64, system: DateSystem) -> Cell<'static> {
    let millis = days_as_millis(serial);
    if (0.0..1.0).contains(&serial) {
        return Cell::Time(millis);
    }
    if system == DateSystem::From1900 && millis.div_euclid(DAY_MILLIS) == FALSE_LEAP_DAY {
        return Cell::Unusable(UnusableCell::FalseLeapDay);
    }
    let day_zero = i64::from(
        system
            .day_zero(millis as f64 / DAY_MILLIS as f64)
            .unix_days(),
    );
    let moment = millis.saturating_add(day_zero * DAY_MILLIS);
    if is_in_calendar(moment.div_euclid(DAY_MILLIS)) {
        Cell::Date(DateTime(moment))
    } else {
        Cell::Error(OUT_OF_CALENDAR)
    }
}

fn is_in_calendar(unix_days: i64) -> bool {
    let first = i64::from(Date::ymd(1, 1, 1).unix_days());
    let last = i64::from(Date::ymd(9999, 12, 31).unix_days());
    (first..=last).contains(&unix_days)
}

/// A date or a time of day in ISO 8601, such as `2026-03-04T12:00:00.5Z`. Anything else stays text.
pub(crate) fn iso_cell(text: &str) -> Cell<'_> {
    let local = text.trim_end_matches('Z');
    let (whole, fraction) = local.split_once('.').unwrap_or((local, "0"));
    let millis = fraction_as_millis(fraction).unwrap_or(0);
    if let Some(DateReading::Sure(moment)) = time::date(whole) {
        // A program that counts in days writes 16:00 as 15:59:59.9999997, so rounding carries over,
        // though not past the end of the calendar.
        let rounded = moment.unix_millis() + millis;
        let is_past_the_end = !is_in_calendar(rounded.div_euclid(DAY_MILLIS));
        return Cell::Date(DateTime(rounded - i64::from(is_past_the_end)));
    }
    match time::duration(whole.trim_start_matches('T')) {
        Some(clock) => Cell::Time(clock + millis),
        None => Cell::Text(text),
    }
}

/// The milliseconds of an ISO 8601 duration, such as `-PT1H30M0.12345S`.
pub(crate) fn iso_duration(text: &str) -> Option<i64> {
    let (sign, unsigned) = match text.strip_prefix('-') {
        Some(rest) => (-1, rest),
        None => (1, text),
    };
    let with_fraction = unsigned
        .strip_suffix('S')
        .and_then(|rest| rest.rsplit_once('.'));
    let millis = match with_fraction {
        Some((whole, fraction)) => {
            time::duration(&format!("{whole}S"))?.checked_add(fraction_as_millis(fraction)?)?
        }
        None => time::duration(unsigned)?,
    };
    Some(sign * millis)
}

/// The digits after the point of a number of seconds, which may be more than three.
fn fraction_as_millis(digits: &str) -> Option<i64> {
    let seconds: f64 = format!("0.{digits}").parse().ok()?;
    Some((seconds * 1000.0).round() as i64)
}
