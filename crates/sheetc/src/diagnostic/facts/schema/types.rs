//! Mistakes in a column's type.

use crate::diagnostic::facts::Wording;
use crate::diagnostic::{Rule, Text, quoted, text};

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum TypeMistake {
    Missing,
    TooLarge {
        longest: usize,
        deepest: usize,
    },
    Malformed {
        written: String,
    },
    NoSuchType {
        path: String,
    },
    TableAsType {
        path: String,
    },
    WrongArguments {
        generic: GenericType,
    },
    ArrayLength {
        longest: u16,
    },
    OptionInOption,
    FlagsWithoutEnum,
    UnfitMapKey,
    /// There is a `by` with one type, or a table of types with no `by`.
    ByOrTypesAlone,
    ByNotAnEnum,
}

impl Wording for TypeMistake {
    fn rule(&self) -> Rule {
        Rule::InvalidSchema
    }

    fn message(&self) -> Text {
        match self {
            Self::Missing => text!("this needs a `type`", "`type`이 필요합니다"),
            Self::TooLarge { longest, deepest } => text!(
                "a type may have at most {longest} characters and {deepest} levels",
                "타입은 {longest}자, {deepest}단계까지만 쓸 수 있습니다"
            ),
            Self::Malformed { written } => {
                let written = quoted(written);
                text!(
                    "{written} is not a type; write one such as `u32`, `Vec<String>`, `[f32; 3]` or `Ref<Item>`",
                    "{written}: 타입이 아닙니다. `u32`, `Vec<String>`, `[f32; 3]`, `Ref<Item>`처럼 쓰세요"
                )
            }
            Self::NoSuchType { path } => {
                let path = quoted(path);
                text!("there is no type called {path}", "{path} 타입이 없습니다")
            }
            Self::TableAsType { path } => {
                let path = quoted(path);
                text!(
                    "{path} is a table; a column refers to its rows with `Ref`",
                    "{path}: 테이블입니다. 행을 가리키려면 `Ref`를 쓰세요"
                )
            }
            Self::WrongArguments { generic } => {
                let name = generic.name();
                let form = generic.form();
                text!(
                    "`{name}` is written `{form}`",
                    "`{name}` 타입은 `{form}` 형태로 씁니다"
                )
            }
            Self::ArrayLength { longest } => text!(
                "an array has from 1 to {longest} elements",
                "배열의 길이는 1에서 {longest}까지입니다"
            ),
            Self::OptionInOption => text!(
                "a cell is empty or not, so an `Option` cannot hold another",
                "`Option` 안에 `Option`을 넣을 수 없습니다"
            ),
            Self::FlagsWithoutEnum => {
                text!("`Flags` takes an enum", "`Flags`에는 enum을 넣어야 합니다")
            }
            Self::UnfitMapKey => text!(
                "a map's key cannot be a float, a list, a struct or an `Option`",
                "맵의 키로 실수, 목록, struct, `Option`은 쓸 수 없습니다"
            ),
            Self::ByOrTypesAlone => text!(
                "`by` and a table of types go together: `{{ by = \"kind\", type = {{ Gold = \"u32\" }} }}`",
                "`by`와 타입 표는 함께 씁니다: `{{ by = \"kind\", type = {{ Gold = \"u32\" }} }}`"
            ),
            Self::ByNotAnEnum => text!(
                "`by` must name a column whose type is an enum",
                "`by`에는 타입이 enum인 열을 써야 합니다"
            ),
        }
    }
}

/// A built-in type that takes arguments.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum GenericType {
    Option,
    Vec,
    Map,
    Flags,
    Ref,
    Rows,
}

impl GenericType {
    pub(crate) const ALL: [Self; 6] = [
        Self::Option,
        Self::Vec,
        Self::Map,
        Self::Flags,
        Self::Ref,
        Self::Rows,
    ];

    pub(crate) fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|generic| generic.name() == name)
    }

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Option => "Option",
            Self::Vec => "Vec",
            Self::Map => "Map",
            Self::Flags => "Flags",
            Self::Ref => "Ref",
            Self::Rows => "Rows",
        }
    }

    fn form(self) -> &'static str {
        match self {
            Self::Option => "Option<T>",
            Self::Vec => "Vec<T>",
            Self::Map => "Map<K, V>",
            Self::Flags => "Flags<T>",
            Self::Ref => "Ref<Table>",
            Self::Rows => "Rows<Table::column>",
        }
    }
}
