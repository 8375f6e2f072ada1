//! Dates and durations as people type them.

use super::number::{self, Reading, Written};
use crate::builtin::{Date, DateTime};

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

/// Reads a date with a four-digit year and an optional time of day.
pub(crate) fn date(text: &str) -> Option<DateReading> {
    let text = number::ascii(text).to_lowercase();
    let (day, clock) = split_clock(&text)?;
    let separator = |c: char| {
        matches!(
            c,
            '-' | '/' | '.' | ',' | ' ' | '년' | '월' | '일' | '年' | '月' | '日'
        )
    };
    let parts: Vec<&str> = day
        .split(separator)
        .filter(|part| !part.is_empty())
        .collect();
    let digits = |part: &str| part.bytes().all(|byte| byte.is_ascii_digit());
    let named = |part: &str| {
        MONTHS
            .iter()
            .position(|month| part.len() >= 3 && month.starts_with(part))
            .map(|at| at as u8 + 1)
    };
    let small = |part: &str| part.parse::<u8>().ok().filter(|_| digits(part));
    let make = |year: &str, month: Option<u8>, day: &str| {
        let date = Date::new(
            year.parse()
                .ok()
                .filter(|_| year.len() == 4 && digits(year))?,
            month?,
            small(day)?,
        )?;
        Some(DateTime(
            DateTime::at(date, 0, 0, 0, 0).unix_millis() + clock,
        ))
    };
    match parts[..] {
        [all] if all.len() == 8 && digits(all) => {
            make(&all[..4], small(&all[4..6]), &all[6..]).map(DateReading::Sure)
        }
        [year, month, day] if year.len() == 4 && digits(year) => {
            make(year, small(month).or(named(month)), day).map(DateReading::Sure)
        }
        [month, day, year] | [day, month, year] if named(month).is_some() => {
            make(year, named(month), day).map(DateReading::Sure)
        }
        [first, second, year] => match (
            make(year, small(second), first),
            make(year, small(first), second),
        ) {
            (Some(a), Some(b)) if a == b => Some(DateReading::Sure(a)),
            // Nobody who puts the month first writes it with full stops.
            (Some(day_first), Some(_)) if day.contains('.') => Some(DateReading::Sure(day_first)),
            (Some(day_first), Some(month_first)) => Some(DateReading::Either {
                day_first,
                month_first,
            }),
            (Some(date), None) => Some(DateReading::Shows(DayOrder::DayFirst, date)),
            (None, date) => Some(DateReading::Shows(DayOrder::MonthFirst, date?)),
        },
        _ => None,
    }
}

/// Splits off the time of day, as milliseconds.
fn split_clock(text: &str) -> Option<(&str, i64)> {
    const HALF_DAY: i64 = 43_200_000;
    let Some(colon) = text.find(':') else {
        return Some((text, 0));
    };
    let start = text[..colon]
        .trim_end_matches(|c: char| c.is_ascii_digit())
        .len();
    let (mut day, mut clock) = (text[..start].trim_end(), &text[start..]);
    let mut half = None;
    for (word, offset) in [
        ("am", 0),
        ("pm", HALF_DAY),
        ("오전", 0),
        ("오후", HALF_DAY),
        ("上午", 0),
        ("下午", HALF_DAY),
    ] {
        if let Some(rest) = clock.strip_suffix(word) {
            (clock, half) = (rest.trim_end(), Some(offset));
        } else if let Some(rest) = day.strip_suffix(word) {
            (day, half) = (rest, Some(offset));
        }
    }
    let millis = if clock.matches(':').count() == 1 {
        elapsed(&format!("{clock}:00"))?
    } else {
        elapsed(clock)?
    };
    let millis = match half {
        Some(offset) if millis < HALF_DAY + 3_600_000 => millis % HALF_DAY + offset,
        None if millis < 2 * HALF_DAY => millis,
        _ => return None,
    };
    Some((day.strip_suffix('t').unwrap_or(day), millis))
}

fn unsigned(text: &str) -> Option<Written> {
    match number::parse(text).filter(|_| {
        text.bytes()
            .all(|byte| byte.is_ascii_digit() || byte == b'.')
    })? {
        Reading::Sure(number)
        | Reading::Shows(number::Mark::Point, number)
        | Reading::Either { point: number, .. } => Some(number),
        Reading::Shows(..) => None,
    }
}

fn in_millis(count: Written, unit: i128) -> Option<i64> {
    Written {
        digits: count.digits.checked_mul(unit)?,
        ..count
    }
    .scaled(0)
    .ok()?
    .try_into()
    .ok()
}

/// Reads `h:mm:ss` with an optional fraction, as milliseconds.
fn elapsed(text: &str) -> Option<i64> {
    let [hours, minutes, seconds] = text.split(':').collect::<Vec<_>>()[..] else {
        return None;
    };
    let (hours, minutes, millis) = (
        hours.parse::<u32>().ok()?,
        minutes.parse::<u8>().ok()?,
        in_millis(unsigned(seconds)?, 1000)?,
    );
    (minutes < 60 && millis < 60_000)
        .then(|| (i64::from(hours) * 60 + i64::from(minutes)) * 60_000 + millis)
}

/// Reads `1:30:00`, `1h 30m`, `1시간 30분` or `PT1H30M`, as milliseconds.
///
/// `1:30` is not read: a spreadsheet takes it for hours and a designer often means minutes.
pub(crate) fn duration(text: &str) -> Option<i64> {
    let text = number::ascii(text).to_lowercase();
    if text.contains(':') {
        return elapsed(&text);
    }
    let text = match text
        .strip_prefix('p')
        .map(|iso| iso.split_once('t').unwrap_or((iso, "")))
    {
        // Before the `T`, an `M` counts months, which have no fixed length.
        Some((days, _)) if days.contains('m') => return None,
        Some((days, clock)) => format!("{days}{clock}"),
        None => text,
    };
    let is_digit = |c: char| c.is_ascii_digit() || c == '.';
    let (mut rest, mut total) = (text.as_str(), None::<i64>);
    while !rest.is_empty() {
        let (count, after) = rest.split_at(rest.find(|c| !is_digit(c))?);
        let (unit, after) = after.split_at(after.find(is_digit).unwrap_or(after.len()));
        let unit = match unit.trim() {
            "ms" | "msec" | "밀리초" => 1,
            "s" | "sec" | "secs" | "second" | "seconds" | "초" | "秒" => 1000,
            "m" | "min" | "mins" | "minute" | "minutes" | "분" | "分" => 60_000,
            "h" | "hr" | "hrs" | "hour" | "hours" | "시간" | "時間" | "小时" => 3_600_000,
            "d" | "day" | "days" | "일" | "日" | "天" => 86_400_000,
            "w" | "week" | "weeks" | "주" => 604_800_000,
            _ => return None,
        };
        (rest, total) = (
            after,
            Some(
                total
                    .unwrap_or(0)
                    .checked_add(in_millis(unsigned(count)?, unit)?)?,
            ),
        );
    }
    total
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

    #[test]
    fn durations_are_read_with_units_or_as_a_clock() {
        for text in [
            "1:30:00",
            "1h 30m",
            "1.5h",
            "90 min",
            "1시간 30분",
            "PT1H30M",
            "5400000ms",
        ] {
            assert_eq!(duration(text), Some(5_400_000), "{text}");
        }
        assert_eq!(
            ["1:30", "h", "5", "-5s", "P1M", "0.5ms", "1h 30"].map(duration),
            [None; 7]
        );
    }
}
