//! A sheet that lists the variants of an enum has a mistake.

use std::sync::Arc;

use super::Wording;
use crate::diagnostic::{Rule, Text, listed, quoted, text};

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum EnumSheetFault {
    EmptyName,
    /// No cell of the `enum` column in or above the row is filled.
    NoOwner,
    /// A name or an alias already stands for a variant.
    SpellingTaken {
        spelling: String,
        variant: String,
    },
    NotANumber {
        value: String,
    },
    NumberTaken {
        number: i64,
        variant: String,
    },
    /// The number is left empty below the greatest that there is.
    NoNextNumber,
    MisspeltOwner {
        value: String,
        enum_name: Arc<str>,
    },
    NoRows {
        enum_name: Arc<str>,
        /// What the `enum` column holds.
        owners: Vec<String>,
    },
}

impl Wording for EnumSheetFault {
    fn rule(&self) -> Rule {
        match self {
            Self::EmptyName | Self::NoOwner | Self::NoNextNumber | Self::NoRows { .. } => {
                Rule::MissingValue
            }
            Self::SpellingTaken { .. } | Self::NumberTaken { .. } => Rule::DuplicateKey,
            Self::NotANumber { .. } | Self::MisspeltOwner { .. } => Rule::InvalidValue,
        }
    }

    fn message(&self) -> Text {
        match self {
            Self::EmptyName => text!(
                "this row has no name; type one, or clear the row",
                "이 행에 이름이 없습니다. 이름을 입력하거나 행을 비우세요"
            ),
            Self::NoOwner => text!(
                "no cell here or above says which enum this row belongs to",
                "이 행이 어느 enum의 값인지 이 셀에도 위쪽 셀에도 적혀 있지 않습니다"
            ),
            Self::SpellingTaken { spelling, variant } if spelling == variant => {
                let spelling = quoted(spelling);
                text!(
                    "{spelling} is already the name of an earlier row",
                    "{spelling}: 앞의 행이 이미 쓰고 있는 이름입니다"
                )
            }
            Self::SpellingTaken { spelling, variant } => {
                let spelling = quoted(spelling);
                let variant = quoted(variant);
                text!(
                    "{spelling} already stands for {variant}",
                    "{spelling}: 이미 {variant} 값의 별칭입니다"
                )
            }
            Self::NotANumber { value } => {
                let value = quoted(value);
                text!(
                    "{value} is neither a whole number nor names from the rows above joined by `|`",
                    "{value} 값은 정수도 아니고 위쪽 행의 이름을 `|`로 이은 것도 아닙니다"
                )
            }
            Self::NumberTaken { number, variant } => {
                let variant = quoted(variant);
                text!(
                    "this row has the number {number}, which {variant} has too",
                    "이 행의 번호({number})는 {variant} 값이 이미 쓰고 있습니다"
                )
            }
            Self::NoNextNumber => text!(
                "no number follows the one above, so this row needs its own",
                "위 행의 다음 번호가 없으므로 이 행에 번호를 입력해야 합니다"
            ),
            Self::MisspeltOwner { value, enum_name } => {
                let value = quoted(value);
                text!(
                    "{value} looks like a misspelling of the enum `{enum_name}`",
                    "{value} 값은 `{enum_name}` enum의 오타로 보입니다"
                )
            }
            Self::NoRows { enum_name, owners } if owners.is_empty() => text!(
                "no row lists a value of `{enum_name}`",
                "`{enum_name}`의 값이 적힌 행이 없습니다"
            ),
            Self::NoRows { enum_name, owners } => {
                let owners = listed(owners);
                text!(
                    "no row lists a value of `{enum_name}`; the rows are of {owners}",
                    "`{enum_name}`의 값이 적힌 행이 없습니다. 시트에 있는 enum: {owners}"
                )
            }
        }
    }
}
