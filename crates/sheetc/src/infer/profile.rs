//! What kinds of value some sheet columns hold.

use crate::notation::number::{self, Mark, Reading};
use crate::notation::{time, truth};
use crate::sheet::{Cell, NumberLook};
use crate::structure::EMPTY_MARKERS;

#[derive(Clone, Default)]
pub(super) struct Profile {
    pub(super) empty: usize,
    /// The markers for "empty" that occur.
    pub(super) nulls: Vec<&'static str>,
    pub(super) whole: usize,
    pub(super) least: i128,
    pub(super) most: i128,
    /// Numbers with a fraction, by their decimal mark; a number cell counts as a point.
    pub(super) points: usize,
    pub(super) commas: usize,
    /// Numbers such as `1.200` and `1,200`.
    pub(super) unsure_points: usize,
    pub(super) unsure_commas: usize,
    /// Numbers written with leading zeros, which are codes.
    pub(super) padded: usize,
    pub(super) truths: usize,
    /// Whether some truth value is spelt in a way that could mean nothing else.
    pub(super) plainly_truths: bool,
    pub(super) dates: usize,
    pub(super) has_clock: bool,
    pub(super) times: usize,
    pub(super) words: usize,
}

impl Profile {
    fn add_whole(&mut self, number: i128) {
        self.whole += 1;
        (self.least, self.most) = (self.least.min(number), self.most.max(number));
    }

    fn add_date(&mut self, moment: crate::builtin::DateTime) {
        self.dates += 1;
        self.has_clock |= moment.unix_millis() % 86_400_000 != 0;
    }

    #[inline]
    pub(super) fn add(&mut self, cell: Cell<'_>) {
        match cell {
            Cell::Empty => self.empty += 1,
            Cell::Error(_) | Cell::Uncalculated => {}
            Cell::Number(_, NumberLook::Padded(_)) if cell.shown().starts_with('0') => {
                self.padded += 1
            }
            Cell::Number(number, _)
                if number::denoise(number).fract() == 0.0 && number.abs() < 1e15 =>
            {
                self.add_whole(number.round() as i64 as i128)
            }
            Cell::Number(..) => self.points += 1,
            Cell::Bool(_) => (self.truths, self.plainly_truths) = (self.truths + 1, true),
            Cell::Date(moment) => self.add_date(moment),
            Cell::Time(_) => self.times += 1,
            Cell::Text(text) => self.add_text(text),
        }
    }

    #[inline]
    fn add_text(&mut self, text: &str) {
        // Most text is long and starts with a letter, and then can be nothing else.
        if text.len() > 9
            && text.starts_with(|c: char| c.is_ascii_alphabetic() || ('가'..='힣').contains(&c))
            && !text.contains(' ')
        {
            return self.words += 1;
        }
        let reading = text
            .starts_with(|c: char| !c.is_alphabetic())
            .then(|| number::parse(text))
            .flatten();
        match reading {
            Some(Reading::Sure(_)) if matches!(text.as_bytes(), [b'0', b'0'..=b'9', ..]) => {
                self.padded += 1
            }
            Some(Reading::Sure(written)) => match written.scaled(0) {
                Ok(number) if !text.ends_with('%') && number.unsigned_abs() < 1 << 63 => {
                    self.add_whole(number)
                }
                Ok(_) if written.exponent == 0 => self.padded += 1,
                _ => self.points += 1,
            },
            Some(Reading::Shows(Mark::Point, written))
                if written.exponent == 0 && written.digits.unsigned_abs() < 1 << 63 =>
            {
                self.add_whole(written.digits)
            }
            Some(Reading::Shows(Mark::Point, _)) => self.points += 1,
            Some(Reading::Shows(Mark::Comma, _)) => self.commas += 1,
            Some(Reading::Either { point, comma }) if point.exponent < comma.exponent => {
                self.unsure_points += 1
            }
            Some(Reading::Either { point, .. }) => {
                (self.unsure_commas, self.least) =
                    (self.unsure_commas + 1, self.least.min(point.digits))
            }
            None => self.add_word(text),
        }
    }

    fn add_word(&mut self, text: &str) {
        let trimmed = text.trim();
        if Cell::Text(text).is_blank() {
            self.empty += 1;
        } else if let Some(null) = EMPTY_MARKERS.iter().find(|null| **null == trimmed) {
            self.nulls
                .extend(Some(null).filter(|null| !self.nulls.contains(null)));
        } else if self.words > 1000 && self.words > 10 * (self.truths + self.dates) {
            self.words += 1;
        } else if truth(trimmed).is_some() {
            self.truths += 1;
            self.plainly_truths |= trimmed.len() > 1 && !trimmed.eq_ignore_ascii_case("no");
        } else if let Some(
            time::DateReading::Sure(moment)
            | time::DateReading::Shows(_, moment)
            | time::DateReading::Either {
                day_first: moment, ..
            },
        ) = time::date(trimmed)
        {
            self.add_date(moment);
        } else {
            self.words += 1;
        }
    }

    pub(super) fn numbers(&self) -> usize {
        self.whole + self.points + self.commas + self.unsure_points + self.unsure_commas
    }

    /// How many cells hold a value.
    pub(super) fn filled(&self) -> usize {
        self.numbers() + self.padded + self.truths + self.dates + self.times + self.words
    }

    /// The type for these numbers, given the sheet's decimal mark and what its row of types says.
    pub(super) fn number_type(&self, mark: Mark, declared: Option<&'static str>) -> &'static str {
        let fractions = self.points
            + self.commas
            + if mark == Mark::Point {
                self.unsure_points
            } else {
                self.unsure_commas
            };
        let fits = |least: i128, most: i128| least <= self.least && self.most <= most;
        match declared {
            Some(float @ ("f32" | "f64")) => float,
            _ if fractions > 0 => "f64",
            Some("i64") => "i64",
            None if fits(0, u32::MAX.into()) => "u32",
            _ if fits(i32::MIN.into(), i32::MAX.into()) => "i32",
            _ => "i64",
        }
    }
}
