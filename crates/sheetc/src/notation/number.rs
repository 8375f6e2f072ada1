//! Numbers as people type them: with percents, thousands separators and decimal commas.

use std::borrow::Cow;

use unicode_normalization::UnicodeNormalization;

/// The sign between a number's whole part and its fraction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Mark {
    Point,
    Comma,
}

/// A number exactly as it was written: `digits` times ten to the `exponent`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Written {
    pub(crate) digits: i128,
    pub(crate) exponent: i32,
}

impl Written {
    /// The number as a count of units of `10^-places`, or why it is none.
    pub(crate) fn scaled(self, places: i32) -> Result<i128, Inexact> {
        let shift = self.exponent.saturating_add(places);
        let power = 10_i128.checked_pow(shift.unsigned_abs());
        match power {
            _ if self.digits == 0 => Ok(0),
            _ if shift >= 0 => power
                .and_then(|power| self.digits.checked_mul(power))
                .ok_or(Inexact::TooLarge),
            Some(power) if self.digits % power == 0 => Ok(self.digits / power),
            _ => Err(Inexact::TooFine),
        }
    }

    /// The number at a spreadsheet's 15 significant digits, if it has a fraction.
    pub(crate) fn denoised(self) -> Self {
        let length = self
            .digits
            .unsigned_abs()
            .checked_ilog10()
            .map_or(0, |log| log as i32 + 1);
        let dropped = (length - 15).min(self.exponent.saturating_neg());
        if dropped <= 0 || length + self.exponent > 15 {
            return self;
        }
        let power = 10_i128.pow(dropped.unsigned_abs());
        Self {
            digits: (self.digits + self.digits.signum() * (power / 2)) / power,
            exponent: self.exponent + dropped,
        }
    }

    pub(crate) fn to_f64(self) -> f64 {
        const POWERS: [f64; 16] = [
            1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15,
        ];
        // One division of two exact doubles is rounded correctly.
        match POWERS.get(self.exponent.unsigned_abs() as usize) {
            Some(power) if self.exponent <= 0 && self.digits.unsigned_abs() < 1 << 53 => {
                self.digits as i64 as f64 / power
            }
            _ => format!("{}e{}", self.digits, self.exponent)
                .parse()
                .unwrap_or(f64::INFINITY),
        }
    }

    /// The shortest decimal that reads back as `number`.
    pub(crate) fn of(number: f64) -> Option<Self> {
        if number.fract() == 0.0 && number.abs() < 1e15 {
            return Some(Self {
                digits: number as i64 as i128,
                exponent: 0,
            });
        }
        parse_with(zmij::Buffer::new().format(number), Mark::Point)
    }
}

/// Why a number does not fit a fixed number of places.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Inexact {
    TooLarge,
    TooFine,
}

/// What a text can mean as a number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Reading {
    /// It means the same whatever the decimal mark.
    Sure(Written),
    /// It is a number only if this is the decimal mark, and so shows that it is.
    Shows(Mark, Written),
    /// Like `1,200`, it depends on the decimal mark.
    Either { point: Written, comma: Written },
}

#[inline]
pub(crate) fn parse(text: &str) -> Option<Reading> {
    plain(text.as_bytes()).or_else(|| {
        let text = ascii(text);
        match (
            parse_with(&text, Mark::Point),
            parse_with(&text, Mark::Comma),
        ) {
            (Some(point), Some(comma)) if point == comma => Some(Reading::Sure(point)),
            (Some(point), Some(comma)) => Some(Reading::Either { point, comma }),
            (Some(point), None) => Some(Reading::Shows(Mark::Point, point)),
            (None, comma) => Some(Reading::Shows(Mark::Comma, comma?)),
        }
    })
}

/// The common case in one pass: up to 18 digits with at most one point.
#[inline]
pub(crate) fn plain(text: &[u8]) -> Option<Reading> {
    let (sign, text) = if let [b'-', rest @ ..] = text {
        (-1, rest)
    } else {
        (1, text)
    };
    let (mut digits, mut point) = (0_i64, None);
    if text.len() > 18 || !text.last()?.is_ascii_digit() {
        return None;
    }
    for (at, byte) in text.iter().enumerate() {
        match byte {
            b'0'..=b'9' => digits = digits * 10 + i64::from(byte - b'0'),
            b'.' if point.is_none() => point = Some(at),
            _ => return None,
        }
    }
    let whole = Written {
        digits: (sign * digits).into(),
        exponent: 0,
    };
    let Some(point) = point else {
        return Some(Reading::Sure(whole));
    };
    let written = Written {
        exponent: point as i32 + 1 - text.len() as i32,
        ..whole
    };
    let may_group = written.exponent == -3 && (1..=3).contains(&point) && text[0] != b'0';
    Some(if may_group {
        Reading::Either {
            point: written,
            comma: whole,
        }
    } else {
        Reading::Shows(Mark::Point, written)
    })
}

/// The number that a text would be if its letters that look like digits were digits.
pub(crate) fn mended(text: &str) -> Option<String> {
    let digit = |c: char| match c {
        'O' | 'o' | 'О' | 'о' | 'ㅇ' => '0',
        'l' | 'I' | 'ㅣ' => '1',
        _ => c,
    };
    let mended: String = text.trim().chars().map(digit).collect();
    (text.contains(|c: char| c.is_ascii_digit())
        && mended != text.trim()
        && parse(&mended).is_some())
    .then_some(mended)
}

/// The text with full-width forms, odd spaces and minus signs made plain.
pub(crate) fn ascii(text: &str) -> Cow<'_, str> {
    if text.is_ascii() {
        return text.trim().into();
    }
    // Only the full-width block is folded: `2²` and `①` are not digits.
    let plain = text
        .chars()
        .filter(|c| !crate::suggest::is_invisible(*c))
        .map(|c| match c {
            '\u{2212}' => '-',
            '\u{2019}' => '\'',
            '\u{FF01}'..='\u{FF5E}' => c.nfkc().next().unwrap_or(c),
            _ if c.is_whitespace() => ' ',
            _ => c,
        });
    plain.collect::<String>().trim().to_owned().into()
}

fn parse_with(text: &str, mark: Mark) -> Option<Written> {
    let (decimal, thousands) = if mark == Mark::Point {
        ('.', ',')
    } else {
        (',', '.')
    };
    let (text, percent) = text
        .strip_suffix('%')
        .map_or((text, 0), |number| (number.trim_end(), 2));
    let sign = if text.starts_with('-') { -1 } else { 1 };
    let text = text.strip_prefix(['-', '+']).unwrap_or(text);
    let (text, power) = match text.split_once(['e', 'E']) {
        Some((text, power)) => (text, i32::from(power.parse::<i16>().ok()?)),
        None => (text, 0),
    };
    let (whole, fraction) = text.split_once(decimal).unwrap_or((text, ""));
    let separator = whole.chars().find(|c| [thousands, ' ', '\''].contains(c));
    if let Some(separator) = separator {
        let (first, rest) = whole.split_once(separator)?;
        if !(1..=3).contains(&first.len())
            || first.starts_with('0')
            || rest.split(separator).any(|group| group.len() != 3)
        {
            return None;
        }
    }
    // `5,` is more likely the start of a list than a number.
    if whole.len() + fraction.len() == 0 || text.ends_with(',') || text.starts_with(',') {
        return None;
    }
    let mut written = Written {
        digits: 0,
        exponent: power - percent - i32::try_from(fraction.len()).ok()?,
    };
    for c in whole
        .chars()
        .filter(|c| Some(*c) != separator)
        .chain(fraction.chars())
    {
        let digit = i128::from(c.to_digit(10)?);
        if written.digits < 10_i128.pow(36) {
            written.digits = written.digits * 10 + digit;
        } else {
            // Digits past the 37th are beyond every type, but must not make a number look exact.
            written.exponent += 1;
            written.digits |= i128::from(digit != 0);
        }
    }
    written.digits *= sign;
    Some(written)
}

/// A number at the 15 significant digits that a spreadsheet keeps, without a formula's binary noise.
pub(crate) fn denoise(number: f64) -> f64 {
    // Nearly every number is short, and proving so is far cheaper than printing it.
    let millionths = (number * 1e6).round();
    if millionths.abs() < 1e15 && millionths / 1e6 == number {
        return number + 0.0;
    }
    format!("{number:.14e}")
        .parse()
        .ok()
        .filter(|short: &f64| short.is_finite())
        .unwrap_or(number)
}

#[cfg(test)]
mod tests {
    use super::*;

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
