//! Mistakes in what a project adds to its Rust code: derives, dependencies and enums of rows.

use crate::diagnostic::facts::Wording;
use crate::diagnostic::{Rule, Text, quoted, text};

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum RustSettingMistake {
    NotADerive { path: String },
    DeriveWithoutDependency { name: String },
    DefaultOfNoStruct,
    UnknownDerivingType { name: String },
    IllegalDependency { name: String },
    DependencyWithoutSource { name: String },
    RowEnumWithoutName,
    RowEnumWithoutTextKey,
    TooManyRowsForEnum { rows: u32, most: u32 },
}

impl Wording for RustSettingMistake {
    fn rule(&self) -> Rule {
        Rule::InvalidSchema
    }

    fn message(&self) -> Text {
        match self {
            Self::NotADerive { path } => {
                let path = quoted(path);
                text!(
                    "{path} names no derive; write a standard one such as `Default`, or a path from its crate such as `strum::EnumCount`",
                    "{path}: derive 이름이 아닙니다. `Default` 같은 표준 derive나 `strum::EnumCount`처럼 크레이트부터 시작하는 경로를 쓰세요"
                )
            }
            Self::DeriveWithoutDependency { name } => {
                let name = quoted(name);
                text!(
                    "the generated crate does not depend on {name}; add it to `dependencies`",
                    "생성되는 크레이트에 {name} 의존성이 없습니다. `dependencies`에 추가하세요"
                )
            }
            Self::DefaultOfNoStruct => text!(
                "only a struct can derive `Default`, since no row or variant is the default one",
                "`Default`는 구조체에만 쓸 수 있습니다. 행이나 열거형 값에는 기본값이 없습니다"
            ),
            Self::UnknownDerivingType { name } => {
                let name = quoted(name);
                text!(
                    "{name} is no type; a key of `derives` is `tables`, `enums`, `structs`, `unions`, or one type such as `items::Bonus`",
                    "{name}: 그런 타입이 없습니다. `derives`의 키에는 `tables`, `enums`, `structs`, `unions` 또는 `items::Bonus` 같은 타입 이름을 씁니다"
                )
            }
            Self::IllegalDependency { name } => {
                let name = quoted(name);
                text!(
                    "{name} cannot be added as a dependency; use letters, digits, `-` and `_`, and leave out `serde`, `core`, `alloc` and `std`",
                    "{name}: 의존성으로 추가할 수 없습니다. 영문자, 숫자, `-`, `_`를 쓰고 `serde`, `core`, `alloc`, `std`는 빼세요"
                )
            }
            Self::DependencyWithoutSource { name } => {
                let name = quoted(name);
                text!(
                    "the dependency {name} needs a `version`, a `path`, a `git` or `workspace = true`",
                    "{name} 의존성에는 `version`, `path`, `git`, `workspace = true` 중 하나가 필요합니다"
                )
            }
            Self::RowEnumWithoutName => text!(
                "`row_enum` takes the name of the enum, which starts with a letter, such as `WeaponId`",
                "`row_enum`에는 `WeaponId`처럼 글자로 시작하는 열거형 이름을 씁니다"
            ),
            Self::RowEnumWithoutTextKey => text!(
                "`row_enum` names its variants after the keys, so the table needs a `key` of one text column",
                "`row_enum`은 키로 값의 이름을 짓습니다. 테이블의 `key`가 텍스트 열 하나여야 합니다"
            ),
            Self::TooManyRowsForEnum { rows, most } => text!(
                "the table has {rows} rows, and an enum of more than {most} makes builds slow; remove `row_enum`, and match on the rows' constants",
                "테이블의 행이 {rows}개입니다. {most}개를 넘는 열거형은 빌드가 오래 걸리므로 `row_enum`을 지우고 행 상수를 쓰세요"
            ),
        }
    }
}
