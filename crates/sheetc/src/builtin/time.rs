//! Calendar dates and times of day, with no time zone.

use core::{fmt, str::FromStr};

use super::ParseError;

/// Lengths of time, in milliseconds.
const SECOND: i64 = 1000;
const MINUTE: i64 = 60 * SECOND;
const HOUR: i64 = 60 * MINUTE;
const DAY: i64 = 24 * HOUR;

// Days are counted in years that start in March, so that a leap day is the last of its year.

/// The days from 0000-03-01 to 1970-01-01.
const EPOCH: i32 = 719_468;
/// The days in 400 years, after which the calendar repeats.
const ERA: i32 = 146_097;
/// The days in a century, and in four years, that end with no leap day.
const SHORT_CENTURY: i32 = 36_524;
const SHORT_FOUR_YEARS: i32 = 1460;
/// From March on, the lengths of the months repeat every five, which have this many days.
const FIVE_MONTHS: i32 = 153;

/// The days from 0000-03-01 to the first of March of `year`.
const fn days_before_year(year: i32) -> i32 {
    year * 365 + year / 4 - year / 100 + year / 400
}

/// The days from the first of March to the first of a month, where March is 0.
const fn days_before_month(from_march: i32) -> i32 {
    (FIVE_MONTHS * from_march + 2) / 5
}

/// A day of the Gregorian calendar, in the years 1 to 9999.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Date(pub(crate) i32);

impl Date {
    /// The date, if the calendar has it.
    pub const fn new(year: u16, month: u8, day: u8) -> Option<Self> {
        if year < 1 || year > 9999 || month < 1 || month > 12 {
            return None;
        }
        let date = Self::ymd(year, month, day);
        if day >= 1 && day <= 31 && date.day() == day {
            Some(date)
        } else {
            None
        }
    }

    /// The same for a date that is known to exist.
    pub(crate) const fn ymd(year: u16, month: u8, day: u8) -> Self {
        let year = year as i32 - (month <= 2) as i32;
        let from_march = (month as i32 + 9) % 12;
        let of_year = days_before_month(from_march) + day as i32 - 1;
        Self(days_before_year(year) + of_year - EPOCH)
    }

    /// The year, the month and the day.
    const fn parts(self) -> (u16, u8, u8) {
        let days = self.0 + EPOCH;
        let of_era = days % ERA;
        let leap_days = of_era / SHORT_FOUR_YEARS - of_era / SHORT_CENTURY + of_era / (ERA - 1);
        let year_of_era = (of_era - leap_days) / 365;
        let of_year = of_era - days_before_year(year_of_era);
        let from_march = (5 * of_year + 2) / FIVE_MONTHS;

        let month = (from_march + 2) % 12 + 1;
        let day = of_year - days_before_month(from_march) + 1;
        let year = days / ERA * 400 + year_of_era + (month <= 2) as i32;
        (year as u16, month as u8, day as u8)
    }

    /// The year.
    pub const fn year(self) -> u16 {
        self.parts().0
    }

    /// The month, from 1.
    pub const fn month(self) -> u8 {
        self.parts().1
    }

    /// The day of the month, from 1.
    pub const fn day(self) -> u8 {
        self.parts().2
    }

    /// The days since 1970-01-01.
    pub const fn unix_days(self) -> i32 {
        self.0
    }
}

/// A date and a time of day, to the millisecond.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct DateTime(pub(crate) i64);

impl DateTime {
    /// The moment on `date`, if the clock has it.
    pub const fn new(date: Date, hour: u8, minute: u8, second: u8) -> Option<Self> {
        if hour < 24 && minute < 60 && second < 60 {
            Some(Self::at(date, hour, minute, second, 0))
        } else {
            None
        }
    }

    /// The same for a moment that is known to exist, with its milliseconds.
    pub(crate) const fn at(date: Date, hour: u8, minute: u8, second: u8, milli: u16) -> Self {
        let of_day = hour as i64 * HOUR + minute as i64 * MINUTE + second as i64 * SECOND;
        Self(date.0 as i64 * DAY + of_day + milli as i64)
    }

    /// The day.
    pub const fn date(self) -> Date {
        Date(self.0.div_euclid(DAY) as i32)
    }

    /// The hour, from 0 to 23.
    pub const fn hour(self) -> u8 {
        (self.0.rem_euclid(DAY) / HOUR) as u8
    }

    /// The minute of the hour.
    pub const fn minute(self) -> u8 {
        (self.0.rem_euclid(HOUR) / MINUTE) as u8
    }

    /// The second of the minute.
    pub const fn second(self) -> u8 {
        (self.0.rem_euclid(MINUTE) / SECOND) as u8
    }

    /// The millisecond of the second.
    pub const fn millisecond(self) -> u16 {
        self.0.rem_euclid(SECOND) as u16
    }

    /// The milliseconds since 1970-01-01T00:00:00 on the same clock.
    pub const fn unix_millis(self) -> i64 {
        self.0
    }
}

impl fmt::Display for Date {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (year, month, day) = self.parts();
        write!(f, "{year:04}-{month:02}-{day:02}")
    }
}

impl fmt::Display for DateTime {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "{}T{:02}:{:02}:{:02}",
            self.date(),
            self.hour(),
            self.minute(),
            self.second()
        )?;
        match self.millisecond() {
            0 => Ok(()),
            milli => write!(f, ".{milli:03}"),
        }
    }
}

impl fmt::Debug for Date {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl fmt::Debug for DateTime {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// Reads three numbers with a separator between them, as in `2026-03-04` or `20:17:40`.
fn three_numbers<A: FromStr>(text: &str, separator: char) -> Option<(A, u8, u8)> {
    let (first, rest) = text.split_once(separator)?;
    let (second, third) = rest.split_once(separator)?;
    Some((
        first.parse().ok()?,
        second.parse().ok()?,
        third.parse().ok()?,
    ))
}

impl FromStr for Date {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let date =
            three_numbers(text, '-').and_then(|(year, month, day)| Self::new(year, month, day));
        date.ok_or(ParseError { expected: "Date" })
    }
}

impl FromStr for DateTime {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        parse_date_time(text).ok_or(ParseError {
            expected: "DateTime",
        })
    }
}

fn parse_date_time(text: &str) -> Option<DateTime> {
    let (date, clock) = text.split_once('T')?;
    let (clock, millis) = clock.split_once('.').unwrap_or((clock, "000"));
    if millis.len() != 3 {
        return None;
    }
    let millis: u16 = millis.parse().ok()?;
    let (hour, minute, second) = three_numbers(clock, ':')?;
    let whole = DateTime::new(date.parse().ok()?, hour, minute, second)?;
    Some(DateTime(whole.0 + i64::from(millis)))
}
