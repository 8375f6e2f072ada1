//! The kinds of value that a rule computes with, as a message names them.

use crate::diagnostic::{Text, text};

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum OperandKind {
    /// An element of an empty list.
    Nothing,
    Bool,
    Number,
    Text,
    Date,
    Variant {
        of_enum: String,
    },
    Row {
        of_tables: Vec<String>,
    },
    Struct,
    Union {
        name: String,
    },
    ByColumn,
    Optional,
    List,
    Map,
}

impl OperandKind {
    pub(super) fn text(&self) -> Text {
        match self {
            Self::Nothing => text!("nothing", "빈 값"),
            Self::Bool => text!("true or false", "참/거짓"),
            Self::Number => text!("a number", "숫자"),
            Self::Text => text!("text", "텍스트"),
            Self::Date => text!("a date", "날짜"),
            Self::Variant { of_enum } => text!("a variant of `{of_enum}`", "`{of_enum}` 값"),
            Self::Row { of_tables } => {
                let tables = of_tables.join("`, `");
                text!("a row of `{tables}`", "`{tables}` 행")
            }
            Self::Struct => text!("a struct", "struct 값"),
            Self::Union { name } => text!("a value of the union `{name}`", "`{name}` union 값"),
            Self::ByColumn => text!("a `by` column", "`by` 열"),
            Self::Optional => text!(
                "a value that may be empty (try `unwrap_or` or `is_some_and`)",
                "비어 있을 수 있는 값(`unwrap_or`나 `is_some_and`를 쓰세요)"
            ),
            Self::List => text!("a list", "목록"),
            Self::Map => text!("a map", "맵"),
        }
    }
}
