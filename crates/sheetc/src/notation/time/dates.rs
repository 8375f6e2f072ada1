//! Dates, with or without a time of day.

use super::durations::{DAY, HOUR, clock_duration};
use crate::builtin::{Date, DateTime};
use crate::notation::number;

/// Which comes first in a date such as `03/04/2026`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum DayOrder {
    DayFirst,
    MonthFirst,
}

/// What a text can mean as a date.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum DateReading {
    Sure(DateTime),
    /// It is a date only in this order, and so shows that this is the order.
    Shows(DayOrder, DateTime),
    Either {
        day_first: DateTime,
        month_first: DateTime,
    },
}

const MONTHS: [&str; 12] = [
    "january",
    "february",
    "march",
    "april",
    "may",
    "june",
    "july",
    "august",
    "september",
    "october",
    "november",
    "december",
];
/// `Mar` names a month, and `Ma` could be two.
const SHORTEST_MONTH_NAME: usize = 3;
const SEPARATORS: [char; 11] = ['-', '/', '.', ',', ' ', '년', '월', '일', '年', '月', '日'];

const NOON: i64 = DAY / 2;
/// The words for the halves of a day, each with the time at which its half starts.
const HALVES_OF_THE_DAY: [(&str, i64); 6] = [
    ("am", 0),
    ("pm", NOON),
    ("오전", 0),
    ("오후", NOON),
    ("上午", 0),
    ("下午", NOON),
];

/// Reads a date with a four-digit year and an optional time of day.
pub(crate) fn date(text: &str) -> Option<DateReading> {
    let text = number::ascii(text).to_lowercase();
    let (day, time_of_day) = split_time_of_day(&text)?;
    Some(calendar_day(day)?.later_by(time_of_day))
}

impl DateReading {
    fn later_by(self, millis: i64) -> Self {
        let later = |midnight: DateTime| DateTime(midnight.unix_millis() + millis);
        match self {
            Self::Sure(midnight) => Self::Sure(later(midnight)),
            Self::Shows(order, midnight) => Self::Shows(order, later(midnight)),
            Self::Either {
                day_first,
                month_first,
            } => Self::Either {
                day_first: later(day_first),
                month_first: later(month_first),
            },
        }
    }
}

/// Reads a date that has no time of day.
fn calendar_day(text: &str) -> Option<DateReading> {
    let parts: Vec<&str> = text
        .split(SEPARATORS)
        .filter(|part| !part.is_empty())
        .collect();
    let only_meaning = match parts[..] {
        [compact] if compact.len() == "yyyymmdd".len() && is_digits(compact) => {
            midnight(&compact[..4], small_number(&compact[4..6])?, &compact[6..])
        }
        [year, month, day] if is_year(year) => {
            midnight(year, small_number(month).or(named_month(month))?, day)
        }
        [month, day, year] | [day, month, year] if named_month(month).is_some() => {
            midnight(year, named_month(month)?, day)
        }
        [first, second, year] => return day_in_either_order(text, first, second, year),
        _ => None,
    };
    only_meaning.map(DateReading::Sure)
}

/// Reads the parts of a `text` such as `03/04/2026`.
fn day_in_either_order(text: &str, first: &str, second: &str, year: &str) -> Option<DateReading> {
    let day_first = midnight(year, small_number(second)?, first);
    let month_first = midnight(year, small_number(first)?, second);
    match (day_first, month_first) {
        (Some(date), Some(other)) if date == other => Some(DateReading::Sure(date)),
        // Nobody who puts the month first writes it with full stops.
        (Some(date), Some(_)) if text.contains('.') => Some(DateReading::Sure(date)),
        (Some(day_first), Some(month_first)) => Some(DateReading::Either {
            day_first,
            month_first,
        }),
        (Some(date), None) => Some(DateReading::Shows(DayOrder::DayFirst, date)),
        (None, Some(date)) => Some(DateReading::Shows(DayOrder::MonthFirst, date)),
        (None, None) => None,
    }
}

/// The start of a day, if the calendar has it.
fn midnight(year: &str, month: u8, day: &str) -> Option<DateTime> {
    if !is_year(year) {
        return None;
    }
    let date = Date::new(year.parse().ok()?, month, small_number(day)?)?;
    Some(DateTime::at(date, 0, 0, 0, 0))
}

fn is_digits(text: &str) -> bool {
    text.bytes().all(|byte| byte.is_ascii_digit())
}

fn is_year(text: &str) -> bool {
    text.len() == "yyyy".len() && is_digits(text)
}

/// The number of a day or a month.
fn small_number(text: &str) -> Option<u8> {
    if !is_digits(text) {
        return None;
    }
    text.parse().ok()
}

/// The number of the month whose name starts with `text`.
fn named_month(text: &str) -> Option<u8> {
    if text.len() < SHORTEST_MONTH_NAME {
        return None;
    }
    let position = MONTHS.iter().position(|month| month.starts_with(text))?;
    Some(position as u8 + 1)
}

/// Splits a text into its date and its time of day, which is in milliseconds.
fn split_time_of_day(text: &str) -> Option<(&str, i64)> {
    let Some(colon) = text.find(':') else {
        return Some((text, 0));
    };
    let before_hour = text[..colon].trim_end_matches(|c: char| c.is_ascii_digit());
    let mut day = before_hour.trim_end();
    let mut clock = &text[before_hour.len()..];
    let mut start_of_half = None;
    // English puts the half of the day after the time, and Korean and Chinese before it.
    for (word, start) in HALVES_OF_THE_DAY {
        if let Some(rest) = clock.strip_suffix(word) {
            clock = rest.trim_end();
            start_of_half = Some(start);
        } else if let Some(rest) = day.strip_suffix(word) {
            day = rest;
            start_of_half = Some(start);
        }
    }
    // ISO 8601 has a `T` between the two.
    let day = day.strip_suffix('t').unwrap_or(day);
    Some((day, time_of_day(clock, start_of_half)?))
}

/// Reads `h:mm` or `h:mm:ss`. A twelve-hour clock comes with the start of its half of the day.
fn time_of_day(clock: &str, start_of_half: Option<i64>) -> Option<i64> {
    let lacks_seconds = clock.matches(':').count() == 1;
    let millis = if lacks_seconds {
        clock_duration(&format!("{clock}:00"))?
    } else {
        clock_duration(clock)?
    };
    match start_of_half {
        // A twelve-hour clock goes up to 12:59, which is in the first hour of its half.
        Some(start) if millis < NOON + HOUR => Some(start + millis % NOON),
        None if millis < DAY => Some(millis),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sure(text: &str) -> DateReading {
        DateReading::Sure(text.parse().unwrap())
    }

    #[test]
    fn dates_are_read_in_their_usual_spellings() {
        for text in [
            "2026-03-04",
            "2026/3/4",
            "2026. 3. 4.",
            "2026년 3월 4일",
            "20260304",
            "4 Mar 2026",
            "March 4, 2026",
            "04.03.2026",
        ] {
            assert_eq!(date(text), Some(sure("2026-03-04T00:00:00")), "{text}");
        }
        for text in [
            "2026-03-04T15:05",
            "2026-03-04 3:05:00 PM",
            "2026-03-04 오후 3:05",
        ] {
            assert_eq!(date(text), Some(sure("2026-03-04T15:05:00")), "{text}");
        }
        assert_eq!(
            date("2026-03-04 12:00 AM"),
            Some(sure("2026-03-04T00:00:00"))
        );
        assert!(matches!(
            date("03/04/2026"),
            Some(DateReading::Either { .. })
        ));
        assert!(matches!(
            date("13/04/2026"),
            Some(DateReading::Shows(DayOrder::DayFirst, _))
        ));
        for text in [
            "2026-02-29",
            "3/4/26",
            "2026-03-04 24:00",
            "2026-03-04T10:00:00Z",
            "2026-03-04T10:00+09:00",
            "soon",
        ] {
            assert_eq!(date(text), None, "{text}");
        }
    }
}
