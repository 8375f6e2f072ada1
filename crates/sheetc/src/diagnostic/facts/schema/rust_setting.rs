//! Mistakes in what a project adds to its Rust code: derives, dependencies and enums of rows.

use crate::diagnostic::facts::Wording;
use crate::diagnostic::{Rule, Text, text};

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum RustSettingMistake {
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
