//! Mistakes in the keys that say how a table lies in its sheets.

use crate::diagnostic::facts::Wording;
use crate::diagnostic::{Rule, Text, quoted, text};

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum LayoutKeyMistake {
    RowZero,
    DataNotBelowHeader,
    UnusableDelimiter { delimiter: String },
    EmptyMarker,
}

impl Wording for LayoutKeyMistake {
    fn rule(&self) -> Rule {
        Rule::InvalidSchema
    }

    fn message(&self) -> Text {
        match self {
            Self::RowZero => text!("rows are counted from 1", "행 번호는 1부터 셉니다"),
            Self::DataNotBelowHeader => text!(
                "`data_row` must be below `header_row`",
                "`data_row`는 `header_row`보다 아래여야 합니다"
            ),
            Self::UnusableDelimiter { delimiter } => {
                let delimiter = quoted(delimiter);
                text!(
                    "{delimiter} cannot separate fields; give one ASCII character, such as `;`",
                    "{delimiter}: 구분자로 쓸 수 없습니다. `;` 같은 ASCII 문자 하나를 쓰세요"
                )
            }
            Self::EmptyMarker => text!(
                "a marker or a separator cannot be empty",
                "표시 문자나 구분자는 비어 있을 수 없습니다"
            ),
        }
    }
}
