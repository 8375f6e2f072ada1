//! A key of a column does not fit the column, or holds a wrong value.

use crate::diagnostic::facts::Wording;
use crate::diagnostic::{Rule, Text, quoted, text};

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum ColumnKeyMistake {
    BackrefWithoutReference,
    NeedlessDefault,
    BoundWithoutOrder,
    BoundNotComparable {
        bound: String,
    },
    MinAboveMax,
    PatternWithoutText,
    /// `reason` is the regex crate's own.
    InvalidPattern {
        reason: String,
    },
    UnfitFile,
}

impl Wording for ColumnKeyMistake {
    fn rule(&self) -> Rule {
        Rule::InvalidSchema
    }

    fn message(&self) -> Text {
        match self {
            Self::BackrefWithoutReference => text!(
                "`backref` needs a column that refers to a table",
                "`backref`는 테이블을 참조하는 열에만 쓸 수 있습니다"
            ),
            Self::NeedlessDefault => text!(
                "an empty cell already means `None` or an empty list here, so there is no use for a `default`",
                "여기서 빈 셀은 이미 `None`이나 빈 목록을 뜻하므로 `default`를 쓸 수 없습니다"
            ),
            Self::BoundWithoutOrder => text!(
                "`min` and `max` need a column of numbers, dates or durations",
                "`min`과 `max`는 숫자, 날짜, 기간 열에만 쓸 수 있습니다"
            ),
            Self::BoundNotComparable { bound } => {
                let bound = quoted(bound);
                text!(
                    "{bound} cannot be compared with this column's values",
                    "{bound} 값은 이 열의 값과 비교할 수 없습니다"
                )
            }
            Self::MinAboveMax => text!("`min` is above `max`", "`min`이 `max`보다 큽니다"),
            Self::PatternWithoutText => text!(
                "`pattern` needs a column of text",
                "`pattern`은 텍스트 열에만 쓸 수 있습니다"
            ),
            Self::InvalidPattern { reason } => text!(
                "this is not a regular expression: {reason}",
                "정규식이 아닙니다: {reason}"
            ),
            Self::UnfitFile => text!(
                "`file` needs a `{{}}` for the value, and a column of text, whole numbers or an enum",
                "`file`에는 값이 들어갈 `{{}}`가 필요하고, 텍스트, 정수, enum 열에만 쓸 수 있습니다"
            ),
        }
    }
}
