//! A list, a map or a record in a cell does not have the parts that its type needs.

use std::sync::Arc;

use super::Wording;
use crate::diagnostic::{CauseKey, Rule, Text, listed, quoted, text};

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct MalformedValue {
    pub(crate) value: String,
    pub(crate) fault: ShapeFault,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum ShapeFault {
    /// The cell is filled, and the variant that its `by` column holds has no payload.
    NoPayload {
        variant: String,
    },
    /// The spreadsheet made one number of a list such as `100,200`.
    CommasTakenForThousands,
    HasThousandsSeparators,
    /// With the quote or the bracket that opens.
    Unclosed(char),
    EmptyElement,
    WrongLength {
        needed: u16,
        found: usize,
    },
    InnerListWithoutBrackets,
    NotAnEntry,
    UnknownOrRepeatedField {
        fields: Vec<Arc<str>>,
    },
    WrongFieldCount {
        fields: Vec<Arc<str>>,
    },
    /// A value after the last field of a union's variant.
    NoFieldInVariant {
        variant: String,
        fields: Vec<Arc<str>>,
    },
    /// A value after all those that a column or a field takes.
    LeftOver {
        field: Arc<str>,
    },
}

impl Wording for MalformedValue {
    fn rule(&self) -> Rule {
        Rule::InvalidValue
    }

    fn message(&self) -> Text {
        let value = quoted(&self.value);
        let why = self.fault.text();
        text!(
            "{value} cannot be read: {why}",
            "{value} 값을 읽을 수 없습니다: {why}",
            why
        )
    }

    fn cause_key(&self) -> Option<CauseKey<'_>> {
        Some(CauseKey::Only)
    }

    fn cause(&self) -> Option<Text> {
        Some(text!(
            "cells do not have the parts that the column needs",
            "열에 필요한 형태와 맞지 않는 셀이 있습니다"
        ))
    }
}

impl ShapeFault {
    fn text(&self) -> Text {
        match self {
            Self::NoPayload { variant } => {
                let variant = quoted(variant);
                text!(
                    "{variant} takes no value here, so the cell must be empty",
                    "{variant}에는 값이 없으므로 셀이 비어 있어야 합니다"
                )
            }
            Self::CommasTakenForThousands => text!(
                "the spreadsheet took the commas for thousands separators; format the cell as text and type the list again",
                "스프레드시트가 쉼표를 천 단위 구분 기호로 보고 숫자 하나로 바꿨습니다. 셀 서식을 텍스트로 바꾸고 목록을 다시 입력하세요"
            ),
            Self::HasThousandsSeparators => text!(
                "it seems to have thousands separators, or spaces in place of commas; write it as `1000, 2500`",
                "천 단위 구분 기호를 썼거나 쉼표 대신 공백을 쓴 것으로 보입니다. `1000, 2500`처럼 쓰세요"
            ),
            Self::Unclosed(sign) => text!(
                "its `{sign}` is never closed",
                "`{sign}` 기호가 닫히지 않았습니다"
            ),
            Self::EmptyElement => text!(
                "one of its elements is empty; remove the spare separator",
                "빈 항목이 있습니다. 남는 구분자를 지우세요"
            ),
            Self::WrongLength { needed, found } => text!(
                "it needs {needed} values and has {found}",
                "값이 {needed}개 필요한데 {found}개입니다"
            ),
            Self::InnerListWithoutBrackets => text!(
                "each inner list needs its own brackets, as in `[1, 2], [3]`",
                "안쪽 목록마다 `[1, 2], [3]`처럼 대괄호가 필요합니다"
            ),
            Self::NotAnEntry => text!(
                "each entry is written `name:value`, as in `iron:2, wood:4`",
                "각 항목은 `iron:2, wood:4`처럼 `이름:값` 형태로 씁니다"
            ),
            Self::UnknownOrRepeatedField { fields } => {
                let names = listed(fields);
                text!(
                    "the parts are {names}, each given once",
                    "{names} 항목을 한 번씩만 쓸 수 있습니다"
                )
            }
            Self::WrongFieldCount { fields } => {
                let count = fields.len();
                let names = listed(fields);
                text!(
                    "it needs {count} parts: {names}",
                    "{count}개 항목({names})이 필요합니다"
                )
            }
            Self::NoFieldInVariant { variant, fields } => no_field_in_variant(variant, fields),
            Self::LeftOver { field } => {
                let field = quoted(field);
                text!(
                    "{field} has all its values before this one; remove it, or look for a spare value before it",
                    "{field}에 필요한 값이 앞에서 모두 채워졌습니다. 이 값을 지우거나 앞에 남는 값이 있는지 확인하세요"
                )
            }
        }
    }
}

fn no_field_in_variant(variant: &str, fields: &[Arc<str>]) -> Text {
    let variant = quoted(variant);
    if fields.is_empty() {
        return text!(
            "{variant} takes no values; remove this one",
            "{variant}에는 값을 쓰지 않습니다. 이 값을 지우세요"
        );
    }
    let names = listed(fields);
    text!(
        "{variant} takes only {names}; remove this value",
        "{variant}에는 {names} 값만 씁니다. 이 값을 지우세요"
    )
}
