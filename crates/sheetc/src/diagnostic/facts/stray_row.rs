//! `missing-value`, with no project file: one row is unlike all the records of its table.

use super::Wording;
use crate::diagnostic::{Rule, Text, quoted, text};

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum StrayRow {
    /// It has only this text, where the records have their keys.
    Note { text: String },
    /// It has nothing under the header of the key.
    NoKey { header: String },
    /// It has nothing from this header on.
    HalfTyped { header: String },
}

impl Wording for StrayRow {
    fn rule(&self) -> Rule {
        Rule::MissingValue
    }

    fn message(&self) -> Text {
        match self {
            Self::Note { text } => {
                let note = quoted(text);
                text!(
                    "this row holds only {note}, which is no record; delete it, or make it a comment with `//`",
                    "이 행에는 레코드가 아닌 {note}만 있습니다. 행을 지우거나 앞에 `//`를 붙여 주석으로 만드세요"
                )
            }
            Self::NoKey { header } => {
                let header = quoted(header);
                text!(
                    "this row has no {header}, though the other rows do; type one, or delete the row",
                    "다른 행과 달리 이 행에는 {header} 값이 없습니다. 값을 입력하거나 행을 지우세요"
                )
            }
            Self::HalfTyped { header } => {
                let header = quoted(header);
                text!(
                    "this row is empty from {header} on, though the other rows are not; finish it, or delete it",
                    "다른 행과 달리 이 행은 {header} 열부터 비어 있습니다. 마저 입력하거나 행을 지우세요"
                )
            }
        }
    }
}
