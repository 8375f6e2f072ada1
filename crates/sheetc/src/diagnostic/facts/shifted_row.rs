//! A row of a text file runs on past its last header.

use super::Wording;
use crate::diagnostic::{Rule, Text, quoted, text};

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct ShiftedRow {
    /// The first value that lies past the last header.
    pub(crate) value: String,
    pub(crate) delimiter: char,
}

impl Wording for ShiftedRow {
    fn rule(&self) -> Rule {
        Rule::MalformedCsv
    }

    fn message(&self) -> Text {
        let value = quoted(&self.value);
        let separator = self.delimiter.escape_default();
        text!(
            "{value} lies past the last header, so the row has shifted; a cell that holds `{separator}` must be in quotes",
            "{value} 값이 마지막 헤더보다 오른쪽에 있어 행이 밀렸습니다. `{separator}` 문자가 든 셀은 따옴표로 묶어야 합니다"
        )
    }
}
