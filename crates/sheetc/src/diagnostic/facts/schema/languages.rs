//! Mistakes in a table's `languages`.

use crate::diagnostic::facts::Wording;
use crate::diagnostic::{Rule, Text, quoted, text};

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum LanguagesMistake {
    Empty,
    NotText {
        column: String,
    },
    SameLanguage {
        column: String,
        other: String,
        code: String,
    },
    SourceLeftOut {
        column: String,
        target: String,
    },
}

impl Wording for LanguagesMistake {
    fn rule(&self) -> Rule {
        Rule::InvalidSchema
    }

    fn message(&self) -> Text {
        match self {
            Self::Empty => text!(
                "`languages` needs at least one column, the source",
                "`languages`에는 원문 열을 포함해 열이 하나 이상 필요합니다"
            ),
            Self::NotText { column } => {
                let column = quoted(column);
                text!(
                    "{column} cannot be one of `languages`, because it is not `String` or `Option<String>`",
                    "{column} 열은 `String`이나 `Option<String>` 타입이 아니므로 `languages`에 쓸 수 없습니다"
                )
            }
            Self::SameLanguage {
                column,
                other,
                code,
            } => {
                let column = quoted(column);
                let other = quoted(other);
                text!(
                    "{other} and {column} are both the language `{code}`; `languages` takes one column for each language",
                    "{other} 열과 {column} 열은 같은 언어(`{code}`)입니다. `languages`에는 언어마다 열을 하나만 쓰세요"
                )
            }
            Self::SourceLeftOut { column, target } => {
                let column = quoted(column);
                let target = quoted(target);
                text!(
                    "the target {target} leaves out {column}, which the other `languages` fall back to; add it to this column's `targets`",
                    "{column} 열은 `languages`의 원문이므로 {target} 타깃에서 뺄 수 없습니다. 이 열의 `targets`에 추가하세요"
                )
            }
        }
    }
}
