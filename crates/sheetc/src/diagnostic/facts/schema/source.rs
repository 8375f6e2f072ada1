//! Mistakes in the keys that say where values come from: `range`, `where`, `from` and an enum's
//! `source`.

use crate::diagnostic::facts::Wording;
use crate::diagnostic::{Rule, Text, quoted, text};

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum SourceKeyMistake {
    MalformedRange { range: String },
    EmptyWhere,
    FromWithCompoundType,
    KeyBesideFrom { key: &'static str },
    OnlyFromColumns,
    ValuesBesideSource,
    ColumnsWithoutSource,
    NoNameColumn,
}

impl Wording for SourceKeyMistake {
    fn rule(&self) -> Rule {
        Rule::InvalidSchema
    }

    fn message(&self) -> Text {
        match self {
            Self::MalformedRange { range } => {
                let range = quoted(range);
                text!(
                    "{range} is not a range; give its top left and then its bottom right, as in `D:E`, `A1:B3` or `A5:B`, or the name of an Excel table",
                    "{range}: 범위가 아닙니다. `D:E`, `A1:B3`, `A5:B`처럼 왼쪽 위와 오른쪽 아래를 차례로 쓰거나 Excel 표 이름을 쓰세요"
                )
            }
            Self::EmptyWhere => text!(
                "`where` needs a header and at least one value, as in `{{ kind = \"Sword\" }}`",
                "`where`에는 `{{ kind = \"Sword\" }}`처럼 헤더와 하나 이상의 값이 필요합니다"
            ),
            Self::FromWithCompoundType => text!(
                "a name is a single value, so `from` needs a type such as a text, a number, an enum or a reference",
                "이름은 값 하나이므로 `from`은 텍스트, 숫자, enum, 참조 같은 타입에만 쓸 수 있습니다"
            ),
            Self::KeyBesideFrom { key } => text!(
                "a column with `from` is read from no cell, so it cannot have `{key}`",
                "`from`이 있는 열은 셀에서 읽지 않으므로 `{key}` 키를 쓸 수 없습니다"
            ),
            Self::OnlyFromColumns => text!(
                "a table needs a column without `from`, by which its rows are found",
                "행을 찾으려면 테이블에 `from`이 없는 열이 하나는 있어야 합니다"
            ),
            Self::ValuesBesideSource => text!(
                "an enum has either `values` or a `source`, not both",
                "enum에는 `values`와 `source` 중 하나만 쓸 수 있습니다"
            ),
            Self::ColumnsWithoutSource => text!(
                "`columns` names headers in the enum's `source`, and it has none",
                "`columns`는 enum의 `source`에 있는 헤더를 가리키는데 `source`가 없습니다"
            ),
            Self::NoNameColumn => text!(
                "an enum with a `source` needs the header of its names, as in `columns = {{ name = \"Name\" }}`",
                "`source`가 있는 enum에는 `columns = {{ name = \"Name\" }}`처럼 이름이 든 열의 헤더가 필요합니다"
            ),
        }
    }
}
