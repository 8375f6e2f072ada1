//! Calendar dates and times of day, with no time zone.

use core::{fmt, str::FromStr};

use super::ParseError;

const DAY: i64 = 86_400_000;
/// The days from 0000-03-01 to 1970-01-01. Years that start in March end with their leap day.
const EPOCH: i32 = 719_468;
/// The days in 400 years.
const ERA: i32 = 146_097;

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

    pub(crate) const fn ymd(year: u16, month: u8, day: u8) -> Self {
        let year = year as i32 - (month <= 2) as i32;
        let of_year = (153 * ((month as i32 + 9) % 12) + 2) / 5 + day as i32 - 1;
        Self(year * 365 + year / 4 - year / 100 + year / 400 + of_year - EPOCH)
    }

    const fn parts(self) -> (u16, u8, u8) {
        let days = self.0 + EPOCH;
        let of_era = days % ERA;
        let year = (of_era - of_era / 1460 + of_era / 36_524 - of_era / (ERA - 1)) / 365;
        let of_year = of_era - (365 * year + year / 4 - year / 100);
        let from_march = (5 * of_year + 2) / 153;
        let month = (from_march + 2) % 12 + 1;
        let day = of_year - (153 * from_march + 2) / 5 + 1;
        (
            (days / ERA * 400 + year + (month <= 2) as i32) as u16,
            month as u8,
            day as u8,
        )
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

    pub(crate) const fn at(date: Date, hour: u8, minute: u8, second: u8, milli: u16) -> Self {
        let seconds = (hour as i64 * 60 + minute as i64) * 60 + second as i64;
        Self(date.0 as i64 * DAY + seconds * 1000 + milli as i64)
    }

    /// The day.
    pub const fn date(self) -> Date {
        Date(self.0.div_euclid(DAY) as i32)
    }

    /// The hour, from 0 to 23.
    pub const fn hour(self) -> u8 {
        (self.0.rem_euclid(DAY) / 3_600_000) as u8
    }

    /// The minute of the hour.
    pub const fn minute(self) -> u8 {
        (self.0.rem_euclid(3_600_000) / 60_000) as u8
    }

    /// The second of the minute.
    pub const fn second(self) -> u8 {
        (self.0.rem_euclid(60_000) / 1000) as u8
    }

    /// The millisecond of the second.
    pub const fn millisecond(self) -> u16 {
        self.0.rem_euclid(1000) as u16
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

fn three<A: FromStr>(text: &str, separator: char) -> Option<(A, u8, u8)> {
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
        let date = three(text, '-').and_then(|(year, month, day)| Self::new(year, month, day));
        date.ok_or(ParseError { expected: "Date" })
    }
}

impl FromStr for DateTime {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let parse = || {
            let (date, clock) = text.split_once('T')?;
            let (clock, milli) = clock.split_once('.').unwrap_or((clock, "000"));
            let (hour, minute, second) = three(clock, ':')?;
            let whole = Self::new(date.parse().ok()?, hour, minute, second)?;
            (milli.len() == 3).then_some(Self(whole.0 + i64::from(milli.parse::<u16>().ok()?)))
        };
        parse().ok_or(ParseError {
            expected: "DateTime",
        })
    }
}
