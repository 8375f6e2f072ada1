//! Mistakes in the layout keys that say how a sheet writes its headers.

use crate::diagnostic::facts::Wording;
use crate::diagnostic::{Rule, Text, text};

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum HeaderLayoutMistake {
    RowCount { most: u32 },
    RowsAndMarker,
    EmptyMarker,
    Pattern,
    Brackets,
}

impl Wording for HeaderLayoutMistake {
    fn rule(&self) -> Rule {
        Rule::InvalidSchema
    }

    fn message(&self) -> Text {
        match self {
            Self::RowCount { most } => text!(
                "`header_rows` is how many rows the headers take, from 1 to {most}; `header_row` says where they start",
                "`header_rows`는 헤더가 차지하는 행 수이며 1부터 {most}까지입니다. 시작 행은 `header_row`로 지정합니다"
            ),
            Self::RowsAndMarker => text!(
                "give either `header_rows` or `header_marker`, and not both",
                "`header_rows`와 `header_marker`는 둘 중 하나만 쓸 수 있습니다"
            ),
            Self::EmptyMarker => text!(
                "a `header_marker` cannot be empty",
                "`header_marker`는 비어 있을 수 없습니다"
            ),
            Self::Pattern => text!(
                "`header_pattern` must be a regular expression with one group, for the name, as in `([^#]*).*`",
                "`header_pattern`은 `([^#]*).*`처럼 이름을 나타내는 그룹이 하나인 정규식이어야 합니다"
            ),
            Self::Brackets => text!(
                "`header_brackets` needs a sign that opens and one that closes, as in `['[', ']']`",
                "`header_brackets`에는 `['[', ']']`처럼 여는 기호와 닫는 기호가 필요합니다"
            ),
        }
    }
}
