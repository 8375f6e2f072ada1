//! Lengths of time, in milliseconds.

use crate::notation::number::{self, Mark, Reading, WrittenNumber};

const SECOND: i64 = 1000;
const MINUTE: i64 = 60 * SECOND;
pub(super) const HOUR: i64 = 60 * MINUTE;
pub(super) const DAY: i64 = 24 * HOUR;
const WEEK: i64 = 7 * DAY;

/// Reads `1:30:00`, `1h 30m`, `1시간 30분` or `PT1H30M`, as milliseconds.
///
/// `1:30` is not read: a spreadsheet takes it for hours and a designer often means minutes.
pub(crate) fn duration(text: &str) -> Option<i64> {
    let text = number::ascii(text).to_lowercase();
    if text.contains(':') {
        return clock_duration(&text);
    }
    match text.strip_prefix('p') {
        Some(iso) => iso_duration(iso),
        None => duration_in_units(&text),
    }
}

/// Reads `h:mm:ss` with an optional fraction.
pub(super) fn clock_duration(text: &str) -> Option<i64> {
    let parts: Vec<&str> = text.split(':').collect();
    let [hours, minutes, seconds] = parts[..] else {
        return None;
    };
    let hours = i64::from(hours.parse::<u32>().ok()?) * HOUR;
    let minutes = i64::from(minutes.parse::<u8>().ok()?) * MINUTE;
    let seconds = in_millis(seconds, SECOND)?;
    (minutes < HOUR && seconds < MINUTE).then(|| hours + minutes + seconds)
}

/// Reads what follows the `P` of an ISO 8601 duration.
fn iso_duration(text: &str) -> Option<i64> {
    let (days, time) = text.split_once('t').unwrap_or((text, ""));
    // Before the `T`, an `M` counts months, which have no fixed length.
    if days.contains('m') {
        return None;
    }
    duration_in_units(&format!("{days}{time}"))
}

/// Reads one or more counts, each with its unit.
fn duration_in_units(text: &str) -> Option<i64> {
    if text.is_empty() {
        return None;
    }
    let mut total = 0_i64;
    let mut rest = text;
    while !rest.is_empty() {
        let unit_start = rest.find(|c| !is_part_of_count(c))?;
        let (count, after_count) = rest.split_at(unit_start);
        let unit_end = after_count.find(is_part_of_count);
        let (unit, after_unit) = after_count.split_at(unit_end.unwrap_or(after_count.len()));
        let millis = in_millis(count, unit_length(unit.trim())?)?;
        total = total.checked_add(millis)?;
        rest = after_unit;
    }
    Some(total)
}

fn unit_length(unit: &str) -> Option<i64> {
    Some(match unit {
        "ms" | "msec" | "밀리초" => 1,
        "s" | "sec" | "secs" | "second" | "seconds" | "초" | "秒" => SECOND,
        "m" | "min" | "mins" | "minute" | "minutes" | "분" | "分" => MINUTE,
        "h" | "hr" | "hrs" | "hour" | "hours" | "시간" | "時間" | "小时" => HOUR,
        "d" | "day" | "days" | "일" | "日" | "天" => DAY,
        "w" | "week" | "weeks" | "주" => WEEK,
        _ => return None,
    })
}

fn is_part_of_count(c: char) -> bool {
    c.is_ascii_digit() || c == '.'
}

/// A count of some unit as milliseconds, if it is a whole number of them.
fn in_millis(count: &str, unit: i64) -> Option<i64> {
    let count = parse_count(count)?;
    let millis = WrittenNumber {
        digits: count.digits.checked_mul(unit.into())?,
        exponent: count.exponent,
    };
    millis.scaled(0).ok()?.try_into().ok()
}

/// Reads digits, in which a point is always the decimal mark.
fn parse_count(text: &str) -> Option<WrittenNumber> {
    if !text.chars().all(is_part_of_count) {
        return None;
    }
    match number::parse(text)? {
        Reading::Sure(count)
        | Reading::Shows(Mark::Point, count)
        | Reading::Either { point: count, .. } => Some(count),
        Reading::Shows(Mark::Comma, _) => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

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
