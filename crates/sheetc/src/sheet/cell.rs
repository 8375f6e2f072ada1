//! What one cell holds.

use std::borrow::Cow;

use crate::builtin::DateTime;
use crate::diagnostic::facts::unusable_cell::UnusableCell;
use crate::notation::number::denoise;
use crate::suggest::is_invisible;

pub(super) const DAY_MILLIS: i64 = 86_400_000;

/// How Excel and Google Sheets spell the errors of formulas.
const FORMULA_ERRORS: [&str; 14] = [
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
    /// Something in a workbook that is no value of any type.
    Unusable(UnusableCell),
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

impl NumberLook {
    pub(super) fn padded_to(digits: usize) -> Self {
        /// Far more than any id has, and few enough to keep in a byte.
        const MOST_DIGITS: usize = 30;
        Self::Padded(digits.min(MOST_DIGITS) as u8)
    }
}

impl<'a> Cell<'a> {
    pub(super) const DAMAGED: Self = Self::Unusable(UnusableCell::Damaged);

    /// A cell of a text file, where a formula's error is only told by its spelling.
    #[inline]
    pub(crate) fn typed(text: &'a str) -> Self {
        match text.as_bytes() {
            [] => Self::Empty,
            [b'#', ..] if FORMULA_ERRORS.contains(&text.trim_end()) => Self::Error(text),
            // LibreOffice's own errors run from `Err:500` to `Err:599`.
            [b'E', b'r', b'r', b':', b'5', b'0'..=b'9', b'0'..=b'9'] => Self::Error(text),
            _ => Self::Text(text),
        }
    }

    /// Whether its author sees nothing in it.
    #[inline]
    pub(crate) fn is_blank(self) -> bool {
        match self {
            Self::Empty => true,
            // Nearly every text starts with a visible ASCII character, which settles it at once.
            Self::Text(text) if text.starts_with(|c: char| c.is_ascii_graphic()) => false,
            Self::Text(text) => shows_nothing(text),
            _ => false,
        }
    }

    /// The cell as text, with a number's full value and not its rounded display.
    pub(crate) fn shown(self) -> Cow<'a, str> {
        match self {
            Self::Empty => "".into(),
            Self::Text(text) | Self::Error(text) => text.into(),
            Self::Number(number, look) => shown_number(number, look).into(),
            Self::Bool(true) => "TRUE".into(),
            Self::Bool(false) => "FALSE".into(),
            Self::Date(moment) => shown_date(moment).into(),
            Self::Time(millis) => shown_time(millis).into(),
            Self::Unusable(UnusableCell::FalseLeapDay) => "1900-02-29".into(),
            Self::Unusable(UnusableCell::Picture) => "=DISPIMG(…)".into(),
            Self::Unusable(_) => "\u{FFFD}".into(),
            Self::Uncalculated => "=…".into(),
        }
    }
}

#[inline]
fn shows_nothing(text: &str) -> bool {
    text.chars().all(|c| c.is_whitespace() || is_invisible(c))
}

fn shown_number(number: f64, look: NumberLook) -> String {
    match look {
        NumberLook::Percent => format!("{}%", denoise(number * 100.0)),
        NumberLook::Padded(width) if number.fract() == 0.0 && number >= 0.0 => {
            format!("{number:0width$}", width = usize::from(width))
        }
        _ => denoise(number).to_string(),
    }
}

fn shown_date(moment: DateTime) -> String {
    let is_midnight = moment.unix_millis() % DAY_MILLIS == 0;
    if is_midnight {
        moment.date().to_string()
    } else {
        moment.to_string().replace('T', " ")
    }
}

fn shown_time(millis: i64) -> String {
    let sign = if millis < 0 { "-" } else { "" };
    let all_seconds = millis.unsigned_abs() / 1000;
    let hours = all_seconds / 3600;
    let minutes = all_seconds / 60 % 60;
    let seconds = all_seconds % 60;
    let clock = format!("{sign}{hours}:{minutes:02}:{seconds:02}");
    match millis.unsigned_abs() % 1000 {
        0 => clock,
        fraction => format!("{clock}.{fraction:03}"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_quick_test_for_a_blank_agrees_with_looking_at_every_character() {
        let mut blanks = 0;
        // The Basic Multilingual Plane holds every blank and invisible character that is known here.
        for first in '\0'..='\u{FFFF}' {
            for rest in ["", " \u{200B}", "a"] {
                let text = format!("{first}{rest}");
                let is_blank = Cell::Text(&text).is_blank();
                assert_eq!(is_blank, shows_nothing(&text), "{text:?}");
                blanks += usize::from(is_blank);
            }
        }
        assert!(blanks > 100);
    }

    #[test]
    fn a_time_shows_its_sign_and_its_fraction_only_if_it_has_them() {
        assert_eq!(Cell::Time(90_061_000).shown(), "25:01:01");
        assert_eq!(Cell::Time(-1_050).shown(), "-0:00:01.050");
    }
}
