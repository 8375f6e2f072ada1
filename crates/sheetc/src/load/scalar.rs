//! Reads one number, text, truth value, date or variant, or says exactly why it cannot.

use std::sync::Arc;

use super::Values;
use super::reader::{Place, Reader};
use crate::builtin::DateTime;
use crate::diagnostic::{Rule, Text, listed, quoted, text};
use crate::notation::number::{self, Inexact, Mark, Reading, Written};
use crate::notation::time::{self, DateReading, DayOrder};
use crate::schema::{Enum, Int, Type};
use crate::sheet::{Cell, NumberLook};
use crate::suggest::{clean_key, closest, is_invisible};

/// From here on a spreadsheet's numbers have lost digits.
const IMPRECISE: f64 = 1e15;

impl Reader<'_> {
    #[inline]
    pub(super) fn scalar(&mut self, ty: &Type, cell: Cell<'_>, place: Place<'_>, out: &mut Values) {
        let word = match (ty, cell) {
            (Type::Text, Cell::Text(text)) => return out.push_text(place.col, text),
            (Type::Unknown, _) => None,
            (Type::Date | Type::DateTime, _) => self.moment(ty, cell, place),
            (Type::Duration, _) => self.duration(cell, place),
            (_, Cell::Date(_) | Cell::Time(_)) => {
                self.converted(cell, place);
                None
            }
            (Type::Text | Type::Id | Type::Int(_), _) if has_lost_digits(cell) => self.refuse(Rule::InvalidValue, cell, place, text!("is too long for a spreadsheet's number, which has lost its last digits; format the cell as text and type it again", "값은 스프레드시트의 숫자로 담기에 너무 길어 뒷자리가 사라졌습니다. 셀 서식을 텍스트로 바꾸고 다시 입력하세요")),
            (Type::Text, _) => return out.push_text(place.col, &cell.shown()),
            (Type::Id, _) => return out.push_text(place.col, &self.tidy(&cell.shown(), place)),
            (Type::Int(int), _) => self.integer(*int, cell, place),
            (Type::F32 | Type::F64, _) => self.float(ty, cell, place),
            (Type::Decimal, _) => self.decimal(cell, place),
            (Type::Enum(definition), _) => self.variant(definition, &cell.shown(), place),
            (_, Cell::Bool(truth)) => Some(truth.into()),
            _ => crate::notation::truth(&cell.shown()).map(u64::from).or_else(|| self.refuse(Rule::InvalidValue, cell, place, text!("is neither true nor false; type `TRUE` or `FALSE`", "값은 참도 거짓도 아닙니다. `TRUE`나 `FALSE`를 입력하세요"))),
        };
        match word {
            Some(word) => out.push_word(place.col, word),
            None => out.push_invalid(),
        }
    }

    /// Reports a cell with a sentence that has it as its subject.
    #[cold]
    fn refuse<T>(&mut self, rule: Rule, cell: Cell<'_>, place: Place<'_>, predicate: Text) -> Option<T> {
        let value = cell.shown();
        let shown = quoted(&value);
        let cause = match rule {
            Rule::OutOfRange => {
                text!("numbers do not fit the column's type", "열의 타입에 담을 수 없는 숫자가 있습니다")
            }
            _ => text!("cells cannot be read as the column's type", "열의 타입으로 읽을 수 없는 셀이 있습니다"),
        };
        self.report(rule, place, Some(&value), text!("{shown} {predicate}", "{shown} {predicate}", predicate), cause);
        None
    }

    pub(super) fn converted(&mut self, cell: Cell<'_>, place: Place<'_>) {
        let kind = if matches!(cell, Cell::Date(_)) { text!("a date", "날짜") } else { text!("a time", "시각") };
        self.refuse::<()>(
            Rule::InvalidValue,
            cell,
            place,
            text!(
                "is {kind}: the spreadsheet converted what was typed; format the cell as text and type it again",
                "값은 {kind}입니다. 입력한 내용을 스프레드시트가 바꿨습니다. 셀 서식을 텍스트로 바꾸고 다시 입력하세요",
                kind
            ),
        );
    }

    /// A key as its author sees it, with a warning if the cell holds more than that.
    #[inline]
    fn tidy<'t>(&mut self, text: &'t str, place: Place<'_>) -> std::borrow::Cow<'t, str> {
        let clean = clean_key(text);
        if clean.len() != text.len() {
            let shown = quoted(&clean);
            if let Some(code) = text.chars().find(|c| is_invisible(*c)).map(u32::from) {
                self.report(
                    Rule::InvisibleCharacter,
                    place,
                    Some(text),
                    text!(
                        "{shown} holds an invisible character (U+{code:04X}), which is ignored; type it again",
                        "{shown} 값에 보이지 않는 문자(U+{code:04X})가 있어 무시합니다. 다시 입력하세요"
                    ),
                    text!("cells hold invisible characters", "보이지 않는 문자가 든 셀이 있습니다"),
                );
                self.suggest(Some(&*clean));
            } else if text.trim() != text {
                self.report(
                    Rule::StrayWhitespace,
                    place,
                    Some(text),
                    text!(
                        "{shown} has a space before or after it, which is ignored",
                        "{shown} 값의 앞이나 뒤에 공백이 있어 무시합니다"
                    ),
                    text!("cells have stray spaces", "앞뒤에 공백이 있는 셀이 있습니다"),
                );
                self.suggest(Some(&*clean));
            }
        }
        clean
    }

    fn variant(&mut self, definition: &Arc<Enum>, text: &str, place: Place<'_>) -> Option<u64> {
        if let Some(id) = definition.spellings.get(text) {
            return Some(id.0.into());
        }
        if let Some(id) = definition.find(&clean_key(text)) {
            self.tidy(text, place);
            return Some(id.0.into());
        }
        let spellings = || definition.spellings.keys().map(String::as_str);
        let suggestion = self
            .suggestions
            .entry((Arc::as_ptr(definition) as usize, text.to_owned()))
            .or_insert_with(|| closest(text, spellings()).map(str::to_owned))
            .clone();
        // Someone who types Korean wants to see the Korean spellings.
        let alike: Vec<&str> = spellings().filter(|name| name.is_ascii() == text.is_ascii()).take(13).collect();
        let (shown, name, known) =
            (quoted(text), &definition.item.name, if alike.is_empty() { listed(spellings()) } else { listed(alike) });
        let message = match suggestion {
            Some(_) => text!("{shown} is not one of the values of `{name}`", "{shown} 값은 `{name}`에 없습니다"),
            None => text!(
                "{shown} is not one of the values of `{name}`: {known}",
                "{shown} 값은 `{name}`에 없습니다. 쓸 수 있는 값: {known}"
            ),
        };
        self.report(
            Rule::UnknownVariant,
            place,
            Some(text),
            message,
            text!("cells hold values that `{name}` does not have", "`{name}`에 없는 값이 든 셀이 있습니다"),
        );
        self.suggest(suggestion);
        None
    }

    /// The number in a cell, exactly. In a `whole` column, groups of three digits are thousands.
    #[inline]
    fn written(&mut self, cell: Cell<'_>, whole: bool, place: Place<'_>) -> Option<Written> {
        let reading = match cell {
            Cell::Number(number, _) => return Written::of(number::denoise(number)),
            Cell::Text(text) => number::parse(text),
            _ => None,
        };
        let stated = if place.points { Some(Mark::Point) } else { self.layout.decimal };
        match reading {
            Some(Reading::Sure(written)) => Some(written),
            Some(Reading::Shows(Mark::Point, written)) if stated != Some(Mark::Comma) => Some(written),
            Some(Reading::Shows(Mark::Comma, written))
                if stated.map_or_else(
                    || self.conventions.is_some_and(|seen| !seen.mostly_points(place.col)),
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
            Some(Reading::Either { point, comma }) => self.ambiguous(cell, [point, comma], stated, whole, place),
            None => self.not_a_number(cell, whole, place),
        }
    }

    fn ambiguous(
        &mut self,
        cell: Cell<'_>,
        [point, comma]: [Written; 2],
        stated: Option<Mark>,
        whole: bool,
        place: Place<'_>,
    ) -> Option<Written> {
        let has_comma = point.exponent > comma.exponent;
        let commas_likely = || self.conventions.is_some_and(|seen| seen.may_have_commas());
        let habit = || match (whole, has_comma) {
            (true, true) => Some(Mark::Point),
            (true, false) => commas_likely().then_some(Mark::Comma),
            (false, true) => None,
            (false, false) => (!commas_likely()).then_some(Mark::Point),
        };
        match stated.or_else(|| self.conventions?.mark(place.col)).or_else(habit) {
            Some(Mark::Point) => Some(point),
            Some(Mark::Comma) => Some(comma),
            None => {
                let (a, b) = (point.to_f64(), comma.to_f64());
                self.refuse(Rule::InvalidValue, cell, place, text!("could be {a} or {b}, and nothing else in the sheet says which; set `decimal` to \".\" or \",\"", "값은 {a}일 수도 {b}일 수도 있는데 시트에서 판단할 근거가 없습니다. `decimal`을 \".\" 또는 \",\"로 지정하세요"))
            }
        }
    }

    #[cold]
    fn not_a_number<T>(&mut self, cell: Cell<'_>, whole: bool, place: Place<'_>) -> Option<T> {
        let typed = cell.shown();
        let mended = number::mended(&typed);
        let kind = if whole { text!("a whole number", "정수") } else { text!("a number", "숫자") };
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
    fn integer(&mut self, int: Int, cell: Cell<'_>, place: Place<'_>) -> Option<u64> {
        let written = self.written(cell, true, place)?;
        let range = int.range();
        match if written.exponent == 0 { Ok(written.digits) } else { written.denoised().scaled(0) } {
            Ok(number) if range.contains(&number) => Some(number as u64),
            Err(Inexact::TooFine) => {
                self.refuse(Rule::InvalidValue, cell, place, text!("is not a whole number", "값은 정수가 아닙니다"))
            }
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
    fn float(&mut self, ty: &Type, cell: Cell<'_>, place: Place<'_>) -> Option<u64> {
        let (number, is_zero) = match cell {
            Cell::Number(number, _) => (number::denoise(number), number == 0.0),
            _ => self.written(cell, false, place).map(|written| (written.to_f64(), written.digits == 0))?,
        };
        let stored = if matches!(ty, Type::F32) { f64::from(number as f32) } else { number };
        if stored.is_finite() && (stored == 0.0) == is_zero {
            return Some(number.to_bits());
        }
        self.refuse(
            Rule::OutOfRange,
            cell,
            place,
            text!("is too large or too small for this column", "값은 이 열에 담기에 너무 크거나 너무 작습니다"),
        )
    }

    fn decimal(&mut self, cell: Cell<'_>, place: Place<'_>) -> Option<u64> {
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
            .or_else(|why| if why == Inexact::TooFine { noisy() } else { Err(why) })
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

    fn moment(&mut self, ty: &Type, cell: Cell<'_>, place: Place<'_>) -> Option<u64> {
        let reading =
            if let Cell::Date(moment) = cell { Some(DateReading::Sure(moment)) } else { time::date(&cell.shown()) };
        let moment: DateTime = match (reading, self.layout.dates) {
            (Some(DateReading::Sure(moment)), _) => moment,
            (Some(DateReading::Shows(order, moment)), stated) if stated.is_none_or(|stated| stated == order) => moment,
            (Some(DateReading::Either { day_first, month_first }), stated) => {
                match stated.or_else(|| self.conventions?.order(place.col)) {
                    Some(DayOrder::DayFirst) => day_first,
                    Some(DayOrder::MonthFirst) => month_first,
                    None => {
                        let (a, b) = (day_first.date(), month_first.date());
                        return self.refuse(Rule::InvalidValue, cell, place, text!("could be {a} or {b}; write it with the year first, or set `dates` to \"dmy\" or \"mdy\"", "값은 {a}일 수도 {b}일 수도 있습니다. 연도를 먼저 쓰거나 `dates`를 \"dmy\" 또는 \"mdy\"로 지정하세요"));
                    }
                }
            }
            _ => {
                return self.refuse(
                    Rule::InvalidValue,
                    cell,
                    place,
                    text!(
                        "is not a date; write one as `2026-03-04` or `2026-03-04 15:30`, with no time zone",
                        "값은 날짜가 아닙니다. 시간대 없이 `2026-03-04`나 `2026-03-04 15:30`처럼 쓰세요"
                    ),
                );
            }
        };
        match ty {
            Type::DateTime => Some(moment.unix_millis() as u64),
            _ if moment == DateTime::at(moment.date(), 0, 0, 0, 0) => Some(i64::from(moment.date().unix_days()) as u64),
            _ => self.refuse(
                Rule::InvalidValue,
                cell,
                place,
                text!(
                    "has a time of day, and this column holds only a date",
                    "값에 시각이 들어 있지만 이 열에는 날짜만 씁니다"
                ),
            ),
        }
    }

    fn duration(&mut self, cell: Cell<'_>, place: Place<'_>) -> Option<u64> {
        let millis = match cell {
            Cell::Time(millis) => Some(millis.into()),
            Cell::Text(text) if number::parse(text).is_none() || text.contains('%') => {
                time::duration(text).map(i128::from)
            }
            Cell::Number(_, NumberLook::Percent) | Cell::Bool(_) | Cell::Date(_) => None,
            _ => self.written(cell, false, place)?.denoised().scaled(3).ok(),
        };
        let millis = millis.and_then(|millis| i64::try_from(millis).ok()).and_then(|millis| u64::try_from(millis).ok());
        millis.or_else(|| {
            self.refuse(
                Rule::InvalidValue,
                cell,
                place,
                text!(
                    "is not a duration; write seconds, `1m 30s` or `0:01:30`, in whole milliseconds",
                    "값은 시간 길이로 읽을 수 없습니다. 초 단위 숫자나 `1m 30s`, `0:01:30`처럼 쓰세요. 밀리초보다 작은 단위는 쓸 수 없습니다"
                ),
            )
        })
    }
}

/// Whether a cell is a long number of which a spreadsheet has kept only the start.
#[inline]
fn has_lost_digits(cell: Cell<'_>) -> bool {
    match cell {
        Cell::Number(number, _) => number.abs() >= IMPRECISE,
        // Excel writes a number of twelve digits or more to a text file as `1.23457E+11`.
        Cell::Text(text) => {
            matches!(text.as_bytes(), [b'1'..=b'9', .., b'E', b'+', tens, ones] if [*tens, *ones] >= *b"11")
                && number::parse(text).is_some()
        }
        _ => false,
    }
}
