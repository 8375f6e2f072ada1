//! A sheet's headers are not those that its table declares.

use std::sync::Arc;

use super::Wording;
use crate::diagnostic::{Rule, Text, quoted, text};

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum HeaderMatchFault {
    Missing { header: String },
    Unknown { header: String, table: Arc<str> },
    Misspelt { header: String, meant: String },
    Aliased { header: String, read_as: String },
    Duplicate { header: String },
}

impl Wording for HeaderMatchFault {
    fn rule(&self) -> Rule {
        match self {
            Self::Missing { .. } => Rule::MissingColumn,
            Self::Unknown { .. } => Rule::UnknownColumn,
            Self::Misspelt { .. } => Rule::MisspeltColumn,
            Self::Aliased { .. } => Rule::AliasedColumn,
            Self::Duplicate { .. } => Rule::DuplicateColumn,
        }
    }

    fn message(&self) -> Text {
        let header = quoted(self.header());
        match self {
            Self::Missing { .. } => text!(
                "the column {header} is missing; add it to the headers",
                "{header} 열이 없습니다. 헤더에 추가하세요"
            ),
            Self::Unknown { table, .. } => text!(
                "`{table}` has no column {header}, so it is not read; declare it, or list it under `ignore`",
                "`{table}` 테이블에 {header} 열이 선언되어 있지 않아 읽지 않습니다. 열을 선언하거나 `ignore`에 넣으세요"
            ),
            Self::Misspelt { meant, .. } => {
                let meant = quoted(meant);
                text!(
                    "the header {header} looks like a misspelling of {meant}",
                    "{header} 헤더는 {meant}의 오타로 보입니다"
                )
            }
            Self::Aliased { read_as, .. } => {
                let read_as = quoted(read_as);
                text!(
                    "the header {header} is an old or misspelt name, and is read as {read_as}",
                    "{header} 헤더는 예전 이름이거나 오타이며, {read_as} 열로 읽습니다"
                )
            }
            Self::Duplicate { .. } => text!(
                "{header} is the second header for one column; rename or remove one of them",
                "{header} 헤더가 앞의 헤더와 같은 열을 가리킵니다. 하나를 지우거나 이름을 바꾸세요"
            ),
        }
    }

    fn cause(&self) -> Option<Text> {
        match self {
            Self::Unknown { .. } => Some(text!(
                "columns are not declared, so they are not read; declare them, or list them under `ignore`",
                "선언되어 있지 않아 읽지 않는 열이 있습니다. 열을 선언하거나 `ignore`에 넣으세요"
            )),
            Self::Duplicate { .. } => Some(text!(
                "headers repeat an earlier one; rename or remove one of each pair",
                "앞의 헤더와 같은 열을 가리키는 헤더가 있습니다. 하나를 지우거나 이름을 바꾸세요"
            )),
            Self::Missing { .. } | Self::Misspelt { .. } | Self::Aliased { .. } => None,
        }
    }
}

impl HeaderMatchFault {
    fn header(&self) -> &str {
        match self {
            Self::Missing { header }
            | Self::Unknown { header, .. }
            | Self::Misspelt { header, .. }
            | Self::Aliased { header, .. }
            | Self::Duplicate { header } => header,
        }
    }
}
