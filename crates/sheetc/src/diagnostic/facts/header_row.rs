//! A table's row of headers is not in its sheet.

use std::sync::Arc;

use super::Wording;
use crate::diagnostic::{Rule, Text, listed, text};

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum HeaderRowFault {
    /// With the row that `header_row` states, counted from 1.
    StatedRowIsEmpty { row: u32 },
    NoRowMatches {
        table: Arc<str>,
        headers: Vec<String>,
    },
    SheetIsEmpty {
        table: Arc<str>,
        headers: Vec<String>,
    },
}

impl Wording for HeaderRowFault {
    fn rule(&self) -> Rule {
        Rule::MissingColumn
    }

    fn message(&self) -> Text {
        match self {
            Self::StatedRowIsEmpty { row } => text!(
                "`header_row` is {row}, but that row is empty",
                "`header_row`로 지정한 {row}행이 비어 있습니다"
            ),
            Self::NoRowMatches { table, headers } => {
                let headers = listed(headers);
                text!(
                    "no row holds the headers of `{table}`: {headers}",
                    "`{table}` 테이블의 헤더가 있는 행을 찾지 못했습니다: {headers}"
                )
            }
            Self::SheetIsEmpty { table, headers } => {
                let headers = listed(headers);
                text!(
                    "the sheet is empty; `{table}` needs the headers {headers}",
                    "시트가 비어 있습니다. `{table}` 테이블에 필요한 헤더: {headers}"
                )
            }
        }
    }
}
