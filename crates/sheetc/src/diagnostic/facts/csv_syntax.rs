//! A text file cannot be split into rows and fields.

use super::Wording;
use crate::diagnostic::{Rule, Text, text};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum CsvSyntaxFault {
    UnclosedQuote,
}

impl Wording for CsvSyntaxFault {
    fn rule(&self) -> Rule {
        Rule::MalformedCsv
    }

    fn message(&self) -> Text {
        match self {
            Self::UnclosedQuote => text!(
                "the quote that opens this cell is not closed at the cell's end; close it, and write a quote inside the cell as two (\"\")",
                "이 셀을 연 따옴표가 셀 끝에서 닫히지 않았습니다. 따옴표를 닫고, 셀 안의 따옴표는 두 번(\"\") 쓰세요"
            ),
        }
    }
}
