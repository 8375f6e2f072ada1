//! Reads a number under both decimal marks, since a text alone may not say which it uses.

use super::characters::ascii;
use super::noise::FIRST_LONG_NUMBER;
use super::written::WrittenNumber;

/// So many digits always fit an `i64`.
const LONGEST_PLAIN_NUMBER: usize = 18;
/// The digits in a group of thousands.
const GROUP_LENGTH: usize = 3;
/// Digits are gathered while they are below this, which leaves an `i128` room for one more.
const DIGITS_LIMIT: i128 = 10_i128.pow(36);

/// The sign between a number's whole part and its fraction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Mark {
    Point,
    Comma,
}

impl Mark {
    fn sign(self) -> char {
        match self {
            Self::Point => '.',
            Self::Comma => ',',
        }
    }

    /// The signs that may separate thousands where this is the decimal mark.
    fn group_separators(self) -> [char; 3] {
        match self {
            Self::Point => [',', ' ', '\''],
            Self::Comma => ['.', ' ', '\''],
        }
    }
}

/// What a text can mean as a number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Reading {
    /// It means the same whatever the decimal mark.
    Sure(WrittenNumber),
    /// It is a number only if this is the decimal mark, and so shows that it is.
    Shows(Mark, WrittenNumber),
    /// Like `1,200`, it depends on the decimal mark.
    Either {
        point: WrittenNumber,
        comma: WrittenNumber,
    },
}

#[inline]
pub(crate) fn parse(text: &str) -> Option<Reading> {
    plain(text.as_bytes()).or_else(|| parse_any_spelling(text))
}

/// The common case in one pass: a few digits, with at most a minus sign and one point.
/// Anything else gives `None`, and may still be a number to [`parse`].
#[inline]
pub(crate) fn plain(text: &[u8]) -> Option<Reading> {
    let (sign, text) = match text {
        [b'-', rest @ ..] => (-1, rest),
        _ => (1, text),
    };
    if text.len() > LONGEST_PLAIN_NUMBER || !text.last()?.is_ascii_digit() {
        return None;
    }
    let mut digits = 0_i64;
    let mut point = None;
    for (at, byte) in text.iter().enumerate() {
        match byte {
            b'0'..=b'9' => digits = digits * 10 + i64::from(byte - b'0'),
            b'.' if point.is_none() => point = Some(at),
            _ => return None,
        }
    }
    let digits = i128::from(sign * digits);
    let whole = WrittenNumber {
        digits,
        exponent: 0,
    };
    let Some(point) = point else {
        return Some(Reading::Sure(whole));
    };
    let places = text.len() - point - 1;
    let fraction = WrittenNumber {
        digits,
        exponent: -(places as i32),
    };
    Some(
        if places == GROUP_LENGTH && is_first_group(&text[..point]) {
            Reading::Either {
                point: fraction,
                comma: whole,
            }
        } else {
            Reading::Shows(Mark::Point, fraction)
        },
    )
}

fn parse_any_spelling(text: &str) -> Option<Reading> {
    let text = ascii(text);
    let point = parse_with(&text, Mark::Point);
    let comma = parse_with(&text, Mark::Comma);
    match (point, comma) {
        (Some(point), Some(comma)) if point == comma => Some(Reading::Sure(point)),
        (Some(point), Some(comma)) => Some(Reading::Either { point, comma }),
        (Some(point), None) => Some(Reading::Shows(Mark::Point, point)),
        (None, Some(comma)) => Some(Reading::Shows(Mark::Comma, comma)),
        (None, None) => None,
    }
}

/// Reads a number with its sign, its exponent and its percent sign.
fn parse_with(text: &str, mark: Mark) -> Option<WrittenNumber> {
    let (text, percent_exponent) = match text.strip_suffix('%') {
        Some(number) => (number.trim_end(), -2),
        None => (text, 0),
    };
    let sign = if text.starts_with('-') { -1 } else { 1 };
    let text = text.strip_prefix(['-', '+']).unwrap_or(text);
    let (text, exponent) = match text.split_once(['e', 'E']) {
        Some((number, exponent)) => (number, exponent.parse::<i16>().ok()?),
        None => (text, 0),
    };
    let number = parse_digits(text, mark)?;
    Some(WrittenNumber {
        digits: sign * number.digits,
        exponent: number.exponent + i32::from(exponent) + percent_exponent,
    })
}

/// Reads digits with their thousands separators and their decimal mark.
fn parse_digits(text: &str, mark: Mark) -> Option<WrittenNumber> {
    // `5,` is more likely the start of a list than a number.
    if text.starts_with(',') || text.ends_with(',') {
        return None;
    }
    let (whole, fraction) = text.split_once(mark.sign()).unwrap_or((text, ""));
    if whole.is_empty() && fraction.is_empty() {
        return None;
    }
    let separator = whole.chars().find(|c| mark.group_separators().contains(c));
    if separator.is_some_and(|separator| !is_in_groups(whole, separator)) {
        return None;
    }
    let mut number = WrittenNumber {
        digits: 0,
        exponent: -i32::try_from(fraction.len()).ok()?,
    };
    let whole_digits = whole.chars().filter(|c| Some(*c) != separator);
    for c in whole_digits.chain(fraction.chars()) {
        let digit = i128::from(c.to_digit(10)?);
        if number.digits < DIGITS_LIMIT {
            number.digits = number.digits * 10 + digit;
        } else {
            // Further digits are beyond every type, but must not make a number look exact.
            number.exponent += 1;
            number.digits |= i128::from(digit != 0);
        }
    }
    Some(number)
}

/// Whether a separator divides a whole number into thousands.
fn is_in_groups(whole: &str, separator: char) -> bool {
    let mut groups = whole.split(separator);
    let first = groups.next().unwrap_or_default();
    is_first_group(first.as_bytes()) && groups.all(|group| group.len() == GROUP_LENGTH)
}

/// Whether some digits can stand before a thousands separator.
#[inline]
fn is_first_group(digits: &[u8]) -> bool {
    (1..=GROUP_LENGTH).contains(&digits.len()) && digits[0] != b'0'
}

impl WrittenNumber {
    /// The shortest decimal that reads back as `number`.
    pub(crate) fn of(number: f64) -> Option<Self> {
        if number.fract() == 0.0 && number.abs() < FIRST_LONG_NUMBER {
            return Some(Self {
                digits: i128::from(number as i64),
                exponent: 0,
            });
        }
        Self::of_printed(number)
    }

    fn of_printed(number: f64) -> Option<Self> {
        parse_with(zmij::Buffer::new().format(number), Mark::Point)
    }
}

/// The number that a text such as `12O` would be if its letters that look like digits were digits.
pub(crate) fn with_look_alikes_as_digits(text: &str) -> Option<String> {
    let text = text.trim();
    if !text.contains(|c: char| c.is_ascii_digit()) {
        return None;
    }
    let number: String = text.chars().map(digit_that_looks_like).collect();
    (number != text && parse(&number).is_some()).then_some(number)
}

fn digit_that_looks_like(letter: char) -> char {
    match letter {
        // The Latin and the Cyrillic O, and a Hangul jamo.
        'O' | 'o' | '\u{41E}' | '\u{43E}' | 'ㅇ' => '0',
        'l' | 'I' | 'ㅣ' => '1',
        _ => letter,
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::notation::number::Inexact;
    use crate::seeded::{config, text_of};

    const PIECES: &[&str] = &[
        "0",
        "1",
        "9",
        "25",
        "000",
        "120",
        "999999999",
        ".",
        ".",
        "-",
    ];

    proptest! {
        #![proptest_config(config(3000))]

        #[test]
        fn the_one_pass_reader_agrees_with_the_general_one(text in text_of(PIECES, 5)) {
            prop_assert_eq!(parse(&text), parse_any_spelling(&text), "{}", text);
        }

        #[test]
        fn a_whole_float_has_the_value_that_it_prints_as(
            bits in any::<i64>(),
            dropped_bits in 0..64,
        ) {
            let number = (bits >> dropped_bits) as f64;
            let printed = WrittenNumber::of_printed(number).unwrap();
            prop_assert_eq!(WrittenNumber::of(number).unwrap().scaled(0), printed.scaled(0));
        }
    }

    fn meanings(text: &str) -> (Option<f64>, Option<f64>) {
        match parse(text) {
            Some(Reading::Sure(both)) => (Some(both.to_f64()), Some(both.to_f64())),
            Some(Reading::Shows(Mark::Point, point)) => (Some(point.to_f64()), None),
            Some(Reading::Shows(Mark::Comma, comma)) => (None, Some(comma.to_f64())),
            Some(Reading::Either { point, comma }) => (Some(point.to_f64()), Some(comma.to_f64())),
            None => (None, None),
        }
    }

    #[test]
    fn each_spelling_has_its_meanings() {
        for (text, point, comma) in [
            (" +36 ", Some(36.0), Some(36.0)),
            ("１２", Some(12.0), Some(12.0)),
            ("−5", Some(-5.0), Some(-5.0)),
            ("15 %", Some(0.15), Some(0.15)),
            ("1 200", Some(1200.0), Some(1200.0)),
            ("0.125", Some(0.125), None),
            ("1.5E-3", Some(0.0015), None),
            ("1,234,567.5", Some(1_234_567.5), None),
            ("1.234,5", None, Some(1234.5)),
            ("0,125", None, Some(0.125)),
            ("1,200", Some(1200.0), Some(1.2)),
            ("1.200", Some(1.2), Some(1200.0)),
        ] {
            assert_eq!(meanings(text), (point, comma), "{text}");
        }
        for text in [
            "", "-", ".", "12O", "1,2,3", "1 2", "NaN", "inf", "2²", "5,", "1e", "0x10", "--1",
        ] {
            assert_eq!(parse(text), None, "{text}");
        }
    }

    #[test]
    fn noise_goes_and_real_digits_stay() {
        let scaled = |text| parse_with(text, Mark::Point).unwrap().denoised().scaled(0);
        assert_eq!(scaled("55.000000000000007"), Ok(55));
        assert_eq!(scaled("56.99999999999999"), Ok(57));
        assert_eq!(scaled("18446744073709551615"), Ok(u64::MAX.into()));
        assert_eq!(scaled("1844674407370955161.5"), Err(Inexact::TooFine));
        assert_eq!(scaled("1e99"), Err(Inexact::TooLarge));
    }
}
