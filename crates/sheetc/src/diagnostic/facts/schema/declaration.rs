//! Mistakes in declaring a name, an enum, a struct or a union.

use crate::diagnostic::facts::Wording;
use crate::diagnostic::{Rule, Text, quoted, text};

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum DeclarationMistake {
    NameTaken { name: String },
    NoVariants,
    VariantEmptyOrRepeated { variant: String },
    NumberTaken { variant: String, number: i64 },
    AliasTaken { alias: String },
    StructHoldsItself,
    StructEmptyOrTooLarge { most_fields: usize },
    UnionWithoutVariants,
    UnionHoldsItself,
    UnionTooLarge { most_fields: usize },
    ColumnKeyOnField,
}

impl Wording for DeclarationMistake {
    fn rule(&self) -> Rule {
        match self {
            Self::NameTaken { .. } => Rule::NameCollision,
            _ => Rule::InvalidSchema,
        }
    }

    fn message(&self) -> Text {
        match self {
            Self::NameTaken { name } => {
                let name = quoted(name);
                text!(
                    "the module already has an enum, a struct, a union or a table called {name}",
                    "이 모듈에 이미 {name} 이름의 enum, struct, union 또는 테이블이 있습니다"
                )
            }
            Self::NoVariants => text!(
                "an enum needs `values`, with at least one name",
                "enum에는 이름이 하나 이상 든 `values`가 필요합니다"
            ),
            Self::VariantEmptyOrRepeated { variant } => {
                let variant = quoted(variant);
                text!(
                    "{variant} is empty or is listed twice",
                    "{variant} 이름이 비었거나 두 번 나옵니다"
                )
            }
            Self::NumberTaken { variant, number } => {
                let variant = quoted(variant);
                text!(
                    "{variant} has the number {number}, which an earlier variant has too",
                    "{variant}의 번호({number})를 앞의 값이 이미 쓰고 있습니다"
                )
            }
            Self::AliasTaken { alias } => {
                let alias = quoted(alias);
                text!(
                    "{alias} is already the name of another variant",
                    "{alias}: 이미 다른 값의 이름입니다"
                )
            }
            Self::StructHoldsItself => text!(
                "this struct holds itself, or lies too deep inside other structs",
                "이 struct가 자기 자신을 담고 있거나 너무 깊이 중첩되어 있습니다"
            ),
            Self::StructEmptyOrTooLarge { most_fields } => text!(
                "a struct needs `fields`, at most {most_fields} in all, and cannot nest without end",
                "struct에는 `fields`가 필요하며, 필드는 모두 {most_fields}개까지이고 너무 깊이 중첩할 수 없습니다"
            ),
            Self::UnionWithoutVariants => text!(
                "a union needs `variants`, with at least one, as in `Flee = {{}}`",
                "union에는 `Flee = {{}}`처럼 값이 하나 이상 든 `variants`가 필요합니다"
            ),
            Self::UnionHoldsItself => text!(
                "this union holds itself, or lies too deep inside structs and other unions",
                "이 union이 자기 자신을 담고 있거나 너무 깊이 중첩되어 있습니다"
            ),
            Self::UnionTooLarge { most_fields } => text!(
                "a union may have at most {most_fields} fields in all its variants, and cannot nest without end",
                "union의 필드는 모두 {most_fields}개까지이고 너무 깊이 중첩할 수 없습니다"
            ),
            Self::ColumnKeyOnField => text!(
                "this key belongs on a table's column, not on a struct's field",
                "이 키는 struct의 필드가 아니라 테이블의 열에 씁니다"
            ),
        }
    }
}
