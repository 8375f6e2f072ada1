//! Reads integers, floats and decimals without losing a digit.

use super::reader::{Place, Reader};
use crate::diagnostic::{Rule, text};
use crate::notation::number::{self, Inexact, Mark, Reading, WrittenNumber};
use crate::schema::{Int, Type};
use crate::sheet::Cell;

impl Reader<'_> {
    /// The number in a cell, exactly. In a `whole` column, groups of three digits are thousands.
    #[inline]
    pub(super) fn written(
        &mut self,
        cell: Cell<'_>,
        whole: bool,
        place: Place<'_>,
    ) -> Option<WrittenNumber> {
        let reading = match cell {
            Cell::Number(number, _) => return WrittenNumber::of(number::denoise(number)),
            Cell::Text(text) => number::parse(text),
            _ => None,
        };
        let stated = if place.points {
            Some(Mark::Point)
        } else {
            self.layout.decimal
        };
        match reading {
            Some(Reading::Sure(written)) => Some(written),
            Some(Reading::Shows(Mark::Point, written)) if stated != Some(Mark::Comma) => {
                Some(written)
            }
            Some(Reading::Shows(Mark::Comma, written))
                if stated.map_or_else(
                    || {
                        self.conventions
                            .is_some_and(|seen| !seen.mostly_points(place.col))
                    },
                    |mark| mark == Mark::Comma,
                ) =>
            {
                Some(written)
            }
            Some(Reading::Shows(mark, _)) => {
                let other = if mark == Mark::Point { ',' } else { '.' };
                self.refuse(
                    Rule::InvalidValue,
                    cell,
                    place,
                    text!(
                        "is not a number here, where the decimal mark is `{other}`",
                        "값은 숫자가 아닙니다. 여기서는 소수점이 `{other}`입니다"
                    ),
                )
            }
            Some(Reading::Either { point, comma }) => {
                self.ambiguous(cell, [point, comma], stated, whole, place)
            }
            None => self.not_a_number(cell, whole, place),
        }
    }

    fn ambiguous(
        &mut self,
        cell: Cell<'_>,
        [point, comma]: [WrittenNumber; 2],
        stated: Option<Mark>,
        whole: bool,
        place: Place<'_>,
    ) -> Option<WrittenNumber> {
        let has_comma = point.exponent > comma.exponent;
        let commas_likely = || self.conventions.is_some_and(|seen| seen.may_have_commas());
        let habit = || match (whole, has_comma) {
            (true, true) => Some(Mark::Point),
            (true, false) => commas_likely().then_some(Mark::Comma),
            (false, true) => None,
            (false, false) => (!commas_likely()).then_some(Mark::Point),
        };
        // One stray `1,5` must not turn a column of `1.250`s into thousands.
        let is_safe = |mark: &Mark| {
            *mark == Mark::Point
                || has_comma
                || self.conventions.is_some_and(|seen| seen.suggests_commas())
        };
        let shown = self.conventions.and_then(|seen| seen.mark(place.col));
        match stated.or_else(|| {
            if whole {
                shown.or_else(habit)
            } else {
                shown.or_else(habit).filter(is_safe)
            }
        }) {
            Some(Mark::Point) => Some(point),
            Some(Mark::Comma) => Some(comma),
            None => {
                let (a, b) = (point.to_f64(), comma.to_f64());
                self.refuse(Rule::InvalidValue, cell, place, text!("could be {a} or {b}, and the rest of the sheet does not settle which; set `decimal` to \".\" or \",\"", "값은 {a}일 수도 {b}일 수도 있는데 시트에서 판단할 근거가 없습니다. `decimal`을 \".\" 또는 \",\"로 지정하세요"))
            }
        }
    }

    #[cold]
    fn not_a_number<T>(&mut self, cell: Cell<'_>, whole: bool, place: Place<'_>) -> Option<T> {
        let typed = cell.shown();
        let mended = number::with_look_alikes_as_digits(&typed);
        let kind = if whole {
            text!("a whole number", "정수")
        } else {
            text!("a number", "숫자")
        };
        let predicate = match typed
            .trim()
            .chars()
            .zip(mended.iter().flat_map(|mended| mended.chars()))
            .find(|(a, b)| a != b)
            .map(|(a, _)| a)
        {
            Some(letter) => text!(
                "is not {kind}: it has the letter `{letter}` in place of a digit",
                "값은 {kind}가 아닙니다. 숫자 대신 글자 `{letter}`가 들어 있습니다",
                kind
            ),
            None => text!("is not {kind}", "값은 {kind}가 아닙니다", kind),
        };
        self.refuse::<()>(Rule::InvalidValue, cell, place, predicate);
        self.suggest(mended);
        None
    }

    #[inline]
    pub(super) fn integer(&mut self, int: Int, cell: Cell<'_>, place: Place<'_>) -> Option<u64> {
        let written = self.written(cell, true, place)?;
        let range = int.range();
        match if written.exponent == 0 {
            Ok(written.digits)
        } else {
            written.denoised().scaled(0)
        } {
            Ok(number) if range.contains(&number) => Some(number as u64),
            Err(Inexact::TooFine) => self.refuse(
                Rule::InvalidValue,
                cell,
                place,
                text!("is not a whole number", "값은 정수가 아닙니다"),
            ),
            _ => {
                let (least, most) = range.into_inner();
                self.refuse(
                    Rule::OutOfRange,
                    cell,
                    place,
                    text!(
                        "does not fit this column, which holds {least} to {most}",
                        "값은 이 열의 범위({least} ~ {most})를 벗어납니다"
                    ),
                )
            }
        }
    }

    #[inline]
    pub(super) fn float(&mut self, ty: &Type, cell: Cell<'_>, place: Place<'_>) -> Option<u64> {
        let (number, is_zero) = match cell {
            Cell::Number(number, _) => (number::denoise(number), number == 0.0),
            _ => self
                .written(cell, false, place)
                .map(|written| (written.to_f64(), written.digits == 0))?,
        };
        let stored = if matches!(ty, Type::F32) {
            f64::from(number as f32)
        } else {
            number
        };
        if stored.is_finite() && (stored == 0.0) == is_zero {
            return Some(number.to_bits());
        }
        self.refuse(
            Rule::OutOfRange,
            cell,
            place,
            text!(
                "is too large or too small for this column",
                "값은 이 열에 담기에 너무 크거나 너무 작습니다"
            ),
        )
    }

    pub(super) fn decimal(&mut self, cell: Cell<'_>, place: Place<'_>) -> Option<u64> {
        let written = self.written(cell, false, place)?;
        // Only a number longer than a spreadsheet keeps can be a formula's noise.
        let noisy = || {
            if written.digits.unsigned_abs() >= 10_u128.pow(15) && written.exponent < -7 {
                written.denoised().scaled(6)
            } else {
                Err(Inexact::TooFine)
            }
        };
        match written
            .scaled(6)
            .or_else(|why| {
                if why == Inexact::TooFine {
                    noisy()
                } else {
                    Err(why)
                }
            })
            .map(i64::try_from)
        {
            Ok(Ok(millionths)) => Some(millionths as u64),
            Err(Inexact::TooFine) => self.refuse(
                Rule::InvalidValue,
                cell,
                place,
                text!(
                    "has more than six decimal places; round it",
                    "값의 소수 자리가 여섯 자리를 넘습니다. 반올림하세요"
                ),
            ),
            _ => self.refuse(
                Rule::OutOfRange,
                cell,
                place,
                text!(
                    "does not fit this column, which holds up to about 9 trillion",
                    "값은 이 열의 범위(약 ±9조)를 벗어납니다"
                ),
            ),
        }
    }
}
