//! What one cell holds.

use std::borrow::Cow;

use crate::builtin::{Date, DateTime};
use crate::notation::{number::denoise, time};

pub(super) const DAY_MILLIS: i64 = 86_400_000;

/// The content of a cell, whichever kind of file it came from.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Cell<'a> {
    Empty,
    Text(&'a str),
    Number(f64, NumberLook),
    Bool(bool),
    Date(DateTime),
    /// A time of day or a stretch of time, in milliseconds.
    Time(i64),
    /// A formula's error, such as `#N/A`.
    Error(&'a str),
    /// A formula that has no stored result.
    Uncalculated,
}

/// What a number's format adds to its meaning.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum NumberLook {
    #[default]
    Plain,
    /// Shown with thousands separators.
    Grouped,
    Percent,
    /// Shown with letters or dashes that its value does not have, such as `5min` or `W007`.
    Lettered,
    /// Shown with leading zeros, to this many digits.
    Padded(u8),
}

impl<'a> Cell<'a> {
    /// A cell of a text file, where a formula's error is only told by its spelling.
    #[inline]
    pub(crate) fn typed(text: &'a str) -> Self {
        const ERRORS: [&str; 14] = [
            "#N/A",
            "#REF!",
            "#DIV/0!",
            "#VALUE!",
            "#NAME?",
            "#NUM!",
            "#NULL!",
            "#SPILL!",
            "#CALC!",
            "#ERROR!",
            "#FIELD!",
            "#BLOCKED!",
            "#BUSY!",
            "#GETTING_DATA",
        ];
        match text.as_bytes() {
            [] => Self::Empty,
            [b'#', ..] if ERRORS.contains(&text.trim_end()) => Self::Error(text),
            [b'E', b'r', b'r', b':', b'5', b'0'..=b'9', b'0'..=b'9'] => Self::Error(text),
            _ => Self::Text(text),
        }
    }

    /// Whether its author sees nothing in it.
    #[inline]
    pub(crate) fn is_blank(self) -> bool {
        match self {
            Self::Empty => true,
            Self::Text(text) => {
                !text.starts_with(|c: char| c.is_ascii_graphic())
                    && text
                        .chars()
                        .all(|c| c.is_whitespace() || crate::suggest::is_invisible(c))
            }
            _ => false,
        }
    }

    /// The cell as text, with a number's full value and not its rounded display.
    pub(crate) fn shown(self) -> Cow<'a, str> {
        match self {
            Self::Empty => "".into(),
            Self::Text(text) | Self::Error(text) => text.into(),
            Self::Number(number, NumberLook::Percent) => {
                format!("{}%", denoise(number * 100.0)).into()
            }
            Self::Number(number, NumberLook::Padded(width))
                if number.fract() == 0.0 && number >= 0.0 =>
            {
                format!("{number:0width$}", width = usize::from(width)).into()
            }
            Self::Number(number, _) => denoise(number).to_string().into(),
            Self::Bool(true) => "TRUE".into(),
            Self::Bool(false) => "FALSE".into(),
            Self::Date(moment) if moment.unix_millis() % DAY_MILLIS == 0 => {
                moment.date().to_string().into()
            }
            Self::Date(moment) => moment.to_string().replace('T', " ").into(),
            Self::Time(millis) => {
                let (sign, seconds, fraction) = (
                    if millis < 0 { "-" } else { "" },
                    millis.unsigned_abs() / 1000,
                    millis.unsigned_abs() % 1000,
                );
                let fraction = if fraction == 0 {
                    String::new()
                } else {
                    format!(".{fraction:03}")
                };
                format!(
                    "{sign}{}:{:02}:{:02}{fraction}",
                    seconds / 3600,
                    seconds / 60 % 60,
                    seconds % 60
                )
                .into()
            }
            Self::Uncalculated => "=…".into(),
        }
    }

    /// A date, or a time of day, that a workbook stores as ISO 8601.
    pub(super) fn from_iso(text: &'a str) -> Self {
        let (whole, fraction) = text
            .trim_end_matches('Z')
            .split_once('.')
            .map_or((text.trim_end_matches('Z'), 0.0), |(whole, digits)| {
                (whole, format!("0.{digits}").parse().unwrap_or(0.0))
            });
        let millis = (fraction * 1000.0_f64).round() as i64;
        match (
            time::date(whole),
            time::duration(whole.trim_start_matches('T')),
        ) {
            (Some(time::DateReading::Sure(moment)), _) => {
                Self::Date(DateTime(moment.unix_millis() + millis.min(999)))
            }
            (_, Some(clock)) => Self::Time(clock + millis),
            _ => Self::Text(text),
        }
    }

    /// A day count that is formatted as a date or a time of day.
    pub(super) fn from_serial(serial: f64, system: DateSystem) -> Self {
        let millis = (serial * DAY_MILLIS as f64).round() as i64;
        let day_zero = match system {
            _ if (0.0..1.0).contains(&serial) => return Self::Time(millis),
            DateSystem::From1904 => Date::ymd(1904, 1, 1),
            // The 1900 system counts a 29 February 1900 that never was.
            DateSystem::From1900 if (1.0..61.0).contains(&serial) => Date::ymd(1899, 12, 31),
            DateSystem::From1900 => Date::ymd(1899, 12, 30),
        };
        let moment = millis.saturating_add(i64::from(day_zero.unix_days()) * DAY_MILLIS);
        let calendar = i64::from(Date::ymd(1, 1, 1).unix_days())
            ..=i64::from(Date::ymd(9999, 12, 31).unix_days());
        if calendar.contains(&moment.div_euclid(DAY_MILLIS)) {
            Self::Date(DateTime(moment))
        } else {
            Self::Error("#####")
        }
    }
}

/// The day from which a workbook counts its dates.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum DateSystem {
    From1900,
    From1904,
}

impl DateSystem {
    pub(super) fn of(has_1904_epoch: bool) -> Self {
        if has_1904_epoch {
            Self::From1904
        } else {
            Self::From1900
        }
    }
}
