//! A single value, such as a number or a date, cannot be read as its type.

use super::Wording;
use crate::builtin::Date;
use crate::diagnostic::{CauseKey, Rule, Text, quoted, text};

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct UnreadableValue {
    pub(crate) value: String,
    pub(crate) fault: ValueFault,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum ValueFault {
    /// The spreadsheet took what was typed for a date.
    ConvertedToDate,
    /// The spreadsheet took what was typed for a time.
    ConvertedToTime,
    /// The letters that its author sees belong to the number's format, and not to its value.
    LettersFromFormat,
    LostDigits,
    NotTrueOrFalse,
    NotANumber(NumberKind),
    LetterForDigit {
        wanted: NumberKind,
        letter: char,
    },
    WrongDecimalMark {
        expected: char,
    },
    /// With what it would be under each decimal mark.
    AmbiguousNumber {
        point: f64,
        comma: f64,
    },
    IntegerOutOfRange {
        least: i64,
        most: u64,
    },
    FloatOutOfRange,
    DecimalOutOfRange,
    TooManyDecimalPlaces,
    NotADate,
    AmbiguousDate {
        day_first: Date,
        month_first: Date,
    },
    HasTimeOfDay,
    NotADuration,
}

/// Which numbers a column holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum NumberKind {
    Whole,
    Any,
}

impl Wording for UnreadableValue {
    fn rule(&self) -> Rule {
        if self.fault.is_out_of_range() {
            Rule::OutOfRange
        } else {
            Rule::InvalidValue
        }
    }

    fn message(&self) -> Text {
        let value = quoted(&self.value);
        let predicate = self.fault.predicate();
        text!("{value} {predicate}", "{value} {predicate}", predicate)
    }

    fn cause_key(&self) -> Option<CauseKey<'_>> {
        Some(CauseKey::Only)
    }

    fn cause(&self) -> Option<Text> {
        Some(if self.fault.is_out_of_range() {
            text!(
                "numbers do not fit the column's type",
                "열의 타입에 담을 수 없는 숫자가 있습니다"
            )
        } else {
            text!(
                "cells cannot be read as the column's type",
                "열의 타입으로 읽을 수 없는 셀이 있습니다"
            )
        })
    }
}

impl ValueFault {
    fn is_out_of_range(self) -> bool {
        matches!(
            self,
            Self::IntegerOutOfRange { .. } | Self::FloatOutOfRange | Self::DecimalOutOfRange
        )
    }

    /// The rest of a sentence whose subject is the value.
    fn predicate(self) -> Text {
        match self {
            Self::ConvertedToDate => converted_to(&text!("a date", "날짜")),
            Self::ConvertedToTime => converted_to(&text!("a time", "시각")),
            Self::LettersFromFormat => text!(
                "is shown with letters or signs that are only its number format; format the cell as text and type them in",
                "값에 표시 형식으로만 붙은 글자나 기호가 있습니다. 셀 서식을 텍스트로 바꾸고 직접 입력하세요"
            ),
            Self::LostDigits => text!(
                "is too long for a spreadsheet's number, which has lost its last digits; format the cell as text and type it again",
                "값은 스프레드시트의 숫자로 담기에 너무 길어 뒷자리가 사라졌습니다. 셀 서식을 텍스트로 바꾸고 다시 입력하세요"
            ),
            Self::NotTrueOrFalse => text!(
                "is neither true nor false; type `TRUE` or `FALSE`",
                "값은 참도 거짓도 아닙니다. `TRUE`나 `FALSE`를 입력하세요"
            ),
            Self::NotANumber(wanted) => {
                let kind = wanted.text();
                text!("is not {kind}", "값은 {kind}가 아닙니다", kind)
            }
            Self::LetterForDigit { wanted, letter } => {
                let kind = wanted.text();
                text!(
                    "is not {kind}: it has the letter `{letter}` in place of a digit",
                    "값은 {kind}가 아닙니다. 숫자 대신 글자 `{letter}`가 들어 있습니다",
                    kind
                )
            }
            Self::WrongDecimalMark { expected } => text!(
                "is not a number here, where the decimal mark is `{expected}`",
                "값은 숫자가 아닙니다. 여기서는 소수점이 `{expected}`입니다"
            ),
            Self::AmbiguousNumber { point, comma } => text!(
                "could be {point} or {comma}, and the rest of the sheet does not settle which; set `decimal` to \".\" or \",\"",
                "값은 {point}일 수도 {comma}일 수도 있는데 시트에서 판단할 근거가 없습니다. `decimal`을 \".\" 또는 \",\"로 지정하세요"
            ),
            Self::IntegerOutOfRange { least, most } => text!(
                "does not fit this column, which holds {least} to {most}",
                "값은 이 열의 범위({least} ~ {most})를 벗어납니다"
            ),
            Self::FloatOutOfRange => text!(
                "is too large or too small for this column",
                "값은 이 열에 담기에 너무 크거나 너무 작습니다"
            ),
            Self::DecimalOutOfRange => text!(
                "does not fit this column, which holds up to about 9 trillion",
                "값은 이 열의 범위(약 ±9조)를 벗어납니다"
            ),
            Self::TooManyDecimalPlaces => text!(
                "has more than six decimal places; round it",
                "값의 소수 자리가 여섯 자리를 넘습니다. 반올림하세요"
            ),
            Self::NotADate => text!(
                "is not a date; write one as `2026-03-04` or `2026-03-04 15:30`, with no time zone",
                "값은 날짜가 아닙니다. 시간대 없이 `2026-03-04`나 `2026-03-04 15:30`처럼 쓰세요"
            ),
            Self::AmbiguousDate {
                day_first,
                month_first,
            } => text!(
                "could be {day_first} or {month_first}; write it with the year first, or set `dates` to \"dmy\" or \"mdy\"",
                "값은 {day_first}일 수도 {month_first}일 수도 있습니다. 연도를 먼저 쓰거나 `dates`를 \"dmy\" 또는 \"mdy\"로 지정하세요"
            ),
            Self::HasTimeOfDay => text!(
                "has a time of day, and this column holds only a date",
                "값에 시각이 들어 있지만 이 열에는 날짜만 씁니다"
            ),
            Self::NotADuration => text!(
                "is not a duration; write seconds, `1m 30s` or `0:01:30`, in whole milliseconds",
                "값은 시간 길이로 읽을 수 없습니다. 초 단위 숫자나 `1m 30s`, `0:01:30`처럼 쓰세요. 밀리초보다 작은 단위는 쓸 수 없습니다"
            ),
        }
    }
}

fn converted_to(kind: &Text) -> Text {
    text!(
        "is {kind}: the spreadsheet converted what was typed; format the cell as text and type it again",
        "값은 {kind}입니다. 입력한 내용을 스프레드시트가 바꿨습니다. 셀 서식을 텍스트로 바꾸고 다시 입력하세요",
        kind
    )
}

impl NumberKind {
    fn text(self) -> Text {
        match self {
            Self::Whole => text!("a whole number", "정수"),
            Self::Any => text!("a number", "숫자"),
        }
    }
}
