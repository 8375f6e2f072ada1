//! Counts the kinds of value in some cells. Every cell of every sheet passes through here.

use crate::builtin::DateTime;
use crate::notation::number::{self, Mark, Reading, WrittenNumber};
use crate::notation::time::{self, DateReading};
use crate::notation::truth;
use crate::sheet::{Cell, NumberLook};
use crate::structure::EMPTY_MARKERS;

/// A spreadsheet keeps 15 digits, so a number cell from here on may be a rounded one.
const FIRST_INEXACT_INTEGER: f64 = 1e15;

/// The digits in a group of thousands.
const GROUP_LENGTH: usize = 3;

const DAY_MILLIS: i64 = 86_400_000;

/// The bytes in the longest spelling of a truth value or of "empty", such as `verdadero`.
const LONGEST_SPECIAL_WORD: usize = 9;

/// So many words settle that a column is text, if they also far outnumber its dates and truths.
const WORDS_THAT_SETTLE_TEXT: usize = 1000;
const WORDS_TO_A_DATE_OR_TRUTH: usize = 10;

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct ValueProfile {
    pub(super) empty: usize,
    /// The markers for "empty" that occur.
    pub(super) nulls: Vec<&'static str>,
    pub(super) integers: usize,
    /// How many of the integers are 0 or 1.
    pub(super) bits: usize,
    /// The least integer, or 0 if that is less.
    pub(super) least: i128,
    /// The greatest integer, or 0 if that is greater.
    pub(super) greatest: i128,
    /// Fractions such as `1.5`. A number cell counts as one of these.
    pub(super) points: usize,
    /// Fractions such as `1,5`.
    pub(super) commas: usize,
    /// Numbers such as `1.200`, in which the sign may also separate thousands.
    pub(super) unsure_points: usize,
    /// Numbers such as `1,200`.
    pub(super) unsure_commas: usize,
    /// Numbers such as `1,000` and `12,345`, whose sign plainly sets thousands apart.
    pub(super) sure_thousands: usize,
    /// Numbers such as `100,200` and `100 200`, which look just as much like lists.
    pub(super) unsure_thousands: usize,
    /// Texts with one digit after the point.
    pub(super) tenths: usize,
    /// Texts with several digits after the point, of which the last is 0.
    pub(super) padded_fractions: usize,
    /// Digits that a number type would not keep: `007`, or more than an `i64` holds.
    pub(super) codes: usize,
    pub(super) truths: usize,
    /// Whether some truth value is spelt in a way that could mean nothing else.
    pub(super) has_plain_truth: bool,
    /// The truth values that are single letters, each once and in lower case.
    pub(super) truth_letters: Vec<char>,
    pub(super) dates: usize,
    pub(super) has_time_of_day: bool,
    pub(super) times: usize,
    /// Any other text.
    pub(super) words: usize,
}

impl ValueProfile {
    /// How many cells are numbers under either decimal mark.
    pub(super) fn numbers(&self) -> usize {
        self.integers + self.points + self.commas + self.unsure_points + self.unsure_commas
    }

    /// How many of the numbers have a fraction, given the decimal mark.
    pub(super) fn fractions(&self, mark: Mark) -> usize {
        let unsure = match mark {
            Mark::Point => self.unsure_points,
            Mark::Comma => self.unsure_commas,
        };
        self.points + self.commas + unsure
    }

    /// How many cells hold a value.
    pub(super) fn filled(&self) -> usize {
        self.numbers() + self.codes + self.truths + self.dates + self.times + self.words
    }

    #[inline]
    pub(super) fn add(&mut self, cell: Cell<'_>) {
        // Most cells of a text file are plain numbers, so those are tried before all else.
        if let Cell::Text(text) = cell
            && let Some(reading) = number::plain(text.as_bytes())
        {
            self.add_plain_number(text, reading);
        } else {
            self.add_any(cell);
        }
    }

    /// What [`Self::add_number`] does, for a number that [`number::plain`] can read.
    #[inline]
    fn add_plain_number(&mut self, text: &str, reading: Reading) {
        let fraction = match reading {
            Reading::Sure(_) if is_padded(text) => {
                self.codes += 1;
                return;
            }
            Reading::Sure(whole) => {
                self.add_integer(whole.digits);
                return;
            }
            Reading::Shows(_, fraction) => {
                self.points += 1;
                fraction
            }
            Reading::Either { point, .. } => {
                self.unsure_points += 1;
                point
            }
        };
        let is_tenths = fraction.exponent == -1;
        self.tenths += usize::from(is_tenths);
        self.padded_fractions += usize::from(!is_tenths && text.ends_with('0'));
    }

    fn add_any(&mut self, cell: Cell<'_>) {
        match cell {
            Cell::Empty => self.empty += 1,
            Cell::Error(_) | Cell::Unusable(_) | Cell::Uncalculated => {}
            Cell::Number(_, NumberLook::Padded(_)) if cell.shown().starts_with('0') => {
                self.codes += 1;
            }
            Cell::Number(number, _) if is_exact_integer(number) => {
                self.add_integer((number.round() as i64).into());
            }
            Cell::Number(..) => self.points += 1,
            Cell::Bool(_) => {
                self.truths += 1;
                self.has_plain_truth = true;
            }
            Cell::Date(moment) => self.add_date(moment),
            Cell::Time(_) => self.times += 1,
            Cell::Text(text) if is_assumed_a_word(text) => self.words += 1,
            Cell::Text(text) => self.add_text(text),
        }
    }

    #[inline]
    fn add_text(&mut self, text: &str) {
        match read_number(text) {
            Some(reading) => self.add_number(text, reading),
            None => self.add_other_text(text),
        }
    }

    #[inline]
    fn add_number(&mut self, text: &str, reading: Reading) {
        if !text.bytes().all(|byte| byte.is_ascii_digit()) {
            self.add_spelling(text.trim().trim_start_matches('-'), reading);
        }
        match reading {
            Reading::Sure(number) => self.add_sure_number(text, number),
            // This is a number such as `1,200,000`.
            Reading::Shows(Mark::Point, number)
                if number.exponent == 0 && fits_i64(number.digits) =>
            {
                self.add_integer(number.digits);
            }
            Reading::Shows(Mark::Point, _) => self.points += 1,
            Reading::Shows(Mark::Comma, _) => self.commas += 1,
            Reading::Either { point, comma } if point.exponent < comma.exponent => {
                self.unsure_points += 1;
            }
            Reading::Either { point, .. } => {
                self.unsure_commas += 1;
                self.least = self.least.min(point.digits);
            }
        }
    }

    /// Counts what a number's spelling shows besides its value.
    #[inline]
    fn add_spelling(&mut self, text: &str, reading: Reading) {
        let is_digit = |byte: &u8| byte.is_ascii_digit();
        let first_digits = text.bytes().take_while(is_digit).count();
        match &text.as_bytes()[first_digits..] {
            [b'.', _] => self.tenths += 1,
            [b'.', .., b'0'] => self.padded_fractions += 1,
            [b',', ..] if matches!(reading, Reading::Shows(Mark::Comma, _)) => {}
            [b',' | b' ', b'0'..=b'9', ..] => {
                let has_padded_group = text.contains(",0") || text.contains(" 0");
                if first_digits < GROUP_LENGTH || has_padded_group || text.contains('.') {
                    self.sure_thousands += 1;
                } else {
                    self.unsure_thousands += 1;
                }
            }
            _ => {}
        }
    }

    #[inline]
    fn add_sure_number(&mut self, text: &str, number: WrittenNumber) {
        if is_padded(text) {
            self.codes += 1;
            return;
        }
        match number.scaled(0) {
            Ok(integer) if fits_i64(integer) && !text.ends_with('%') => self.add_integer(integer),
            Ok(_) if number.exponent == 0 => self.codes += 1,
            _ => self.points += 1,
        }
    }

    fn add_other_text(&mut self, text: &str) {
        let trimmed = text.trim();
        if Cell::Text(text).is_blank() {
            self.empty += 1;
        } else if let Some(null) = EMPTY_MARKERS.iter().find(|null| **null == trimmed) {
            self.add_null(null);
        } else if self.is_assumed_to_be_text() {
            self.words += 1;
        } else if truth(trimmed).is_some() {
            self.add_truth(trimmed);
        } else if let Some(reading) = time::date(trimmed) {
            self.add_date(any_moment(reading));
        } else {
            self.words += 1;
        }
    }

    /// A short cut that is knowingly not exact. Once it holds, dates and truth values count as
    /// words, so a column that opens with a thousand words stays text however many dates follow.
    fn is_assumed_to_be_text(&self) -> bool {
        self.words > WORDS_THAT_SETTLE_TEXT
            && self.words > WORDS_TO_A_DATE_OR_TRUTH * (self.truths + self.dates)
    }

    fn add_truth(&mut self, text: &str) {
        self.truths += 1;
        // `X`, `O` and `No` have other meanings too.
        self.has_plain_truth |= text.len() > 1 && !text.eq_ignore_ascii_case("no");
        if let [letter] = text.as_bytes() {
            let letter = char::from(letter.to_ascii_lowercase());
            if !self.truth_letters.contains(&letter) {
                self.truth_letters.push(letter);
            }
        }
    }

    fn add_null(&mut self, null: &'static str) {
        if !self.nulls.contains(&null) {
            self.nulls.push(null);
        }
    }

    #[inline]
    fn add_integer(&mut self, integer: i128) {
        self.integers += 1;
        self.bits += usize::from(matches!(integer, 0 | 1));
        self.least = self.least.min(integer);
        self.greatest = self.greatest.max(integer);
    }

    fn add_date(&mut self, moment: DateTime) {
        self.dates += 1;
        self.has_time_of_day |= moment.unix_millis() % DAY_MILLIS != 0;
    }
}

/// A short cut that is knowingly not exact. Most text is a long name that starts with a letter, and
/// is not worth trying as anything else. It takes a date such as `March-3-2026` for a word too.
#[inline]
fn is_assumed_a_word(text: &str) -> bool {
    text.len() > LONGEST_SPECIAL_WORD
        && text.starts_with(|c: char| c.is_ascii_alphabetic() || ('가'..='힣').contains(&c))
        && !text.contains(' ')
}

/// [`number::parse`], but quicker for words. The two knowingly differ only for a number that starts
/// with a Hangul filler, which is a letter that cannot be seen.
#[inline]
fn read_number(text: &str) -> Option<Reading> {
    if text.starts_with(char::is_alphabetic) {
        return None;
    }
    number::parse(text)
}

#[inline]
fn is_padded(number: &str) -> bool {
    matches!(number.as_bytes(), [b'0', b'0'..=b'9', ..])
}

#[inline]
fn is_exact_integer(number: f64) -> bool {
    number::denoise(number).fract() == 0.0 && number.abs() < FIRST_INEXACT_INTEGER
}

#[inline]
fn fits_i64(integer: i128) -> bool {
    integer.unsigned_abs() <= i64::MAX as u128
}

/// Both orders of day and month give the same time of day, which is all that is asked of it.
fn any_moment(reading: DateReading) -> DateTime {
    match reading {
        DateReading::Sure(moment) | DateReading::Shows(_, moment) => moment,
        DateReading::Either { day_first, .. } => day_first,
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::seeded::{config, text_of};

    const PIECES: &[&str] = &[
        "1", "05", "2026", "-", ".", ",", "%", " ", "e", "E", "Ｅ", "５", "x", "true", "None",
        "sword", "철검", "없음",
    ];

    fn of(texts: &[&str]) -> ValueProfile {
        let mut profile = ValueProfile::default();
        for text in texts {
            profile.add(Cell::Text(text));
        }
        profile
    }

    fn with_no_word_assumed(text: &str) -> ValueProfile {
        let mut profile = ValueProfile::default();
        profile.add_text(text);
        profile
    }

    proptest! {
        #![proptest_config(config(3000))]

        #[test]
        fn no_number_starts_with_a_visible_letter(text in text_of(PIECES, 4)) {
            prop_assert_eq!(read_number(&text), number::parse(&text));
        }

        #[test]
        fn a_plain_number_counts_as_any_other(text in text_of(&["0", "7", "120", "-", "."], 6)) {
            prop_assert_eq!(of(&[&text]), with_no_word_assumed(&text));
        }

        #[test]
        fn a_long_name_is_a_word_either_way(text in text_of(PIECES, 6)) {
            prop_assert_eq!(of(&[&text]), with_no_word_assumed(&text));
        }
    }

    #[test]
    fn no_marker_or_truth_value_is_assumed_a_word() {
        for text in EMPTY_MARKERS.iter().chain(&["verdadero", "아니요"]) {
            assert_eq!(of(&[text]).words, 0, "{text}");
        }
    }

    #[test]
    fn the_short_cuts_differ_where_they_say_so() {
        assert_eq!(of(&["March-3-2026"]).words, 1);
        assert_eq!(with_no_word_assumed("March-3-2026").dates, 1);

        assert!(read_number("\u{3164}5").is_none());
        assert!(number::parse("\u{3164}5").is_some());

        for (words, dates) in [(WORDS_THAT_SETTLE_TEXT, 1), (WORDS_THAT_SETTLE_TEXT + 1, 0)] {
            let mut texts = vec!["axe"; words];
            texts.push("2026-03-03");
            assert_eq!(of(&texts).dates, dates);
        }
    }
}
