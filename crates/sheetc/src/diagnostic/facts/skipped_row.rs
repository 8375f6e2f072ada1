//! `skipped-row`: a row, or a whole sheet, is not read as data.

use super::Wording;
use crate::diagnostic::{Message, Rule, Text, quoted, text};

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum SkippedRow {
    NamesTypes,
    RepeatsHeaders,
    SeemsToDescribeColumns,
    /// A comment row looks like the record with this key.
    CommentedOut {
        key: String,
        marker: String,
    },
    WholeSheet(NotATable),
}

/// Why inference sees no table in a sheet.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum NotATable {
    /// With the facts of the finding that stopped the reading.
    Unreadable(Message),
    NoHeaders,
    Documentation,
    MostlyHeaderless,
    OnlyMemoColumns,
    /// With the source of the sheet that it is a copy of.
    Backup {
        original: String,
    },
    Guide,
    ChangeLog,
    Scratch,
    /// Its name starts with a sign such as `_`.
    MarkedUnexported,
    /// Another tab of its workbook starts with a tag such as `##var`.
    Untagged,
    /// It lacks the row of types that the team's tables have.
    Untyped,
}

impl Wording for SkippedRow {
    fn rule(&self) -> Rule {
        Rule::SkippedRow
    }

    fn message(&self) -> Text {
        match self {
            Self::NamesTypes => text!(
                "this row lists the columns' types, so it is not read as data",
                "열의 타입을 적은 행이므로 데이터로 읽지 않습니다"
            ),
            Self::RepeatsHeaders => text!(
                "this row repeats the headers, so it is not read as data",
                "헤더를 반복한 행이므로 데이터로 읽지 않습니다"
            ),
            Self::SeemsToDescribeColumns => text!(
                "this row seems to describe the columns, so it is not read as data",
                "열을 설명하는 행으로 보여 데이터로 읽지 않습니다"
            ),
            Self::CommentedOut { key, marker } => {
                let key = quoted(key);
                text!(
                    "the row of {key} starts with `{marker}`, so it is a comment and is left out",
                    "{key} 행은 `{marker}` 표시로 시작하므로 주석으로 보고 건너뜁니다"
                )
            }
            Self::WholeSheet(why) => {
                let why = why.text();
                text!(
                    "this sheet is left out: {why}",
                    "이 시트는 건너뜁니다: {why}",
                    why
                )
            }
        }
    }

    fn cause(&self) -> Option<Text> {
        match self {
            Self::CommentedOut { .. } => Some(text!(
                "rows that look like records are commented out",
                "레코드처럼 보이는 행이 주석 처리되어 있습니다"
            )),
            _ => None,
        }
    }
}

impl NotATable {
    pub(crate) fn text(&self) -> Text {
        match self {
            Self::Unreadable(message) => message.text().clone(),
            Self::NoHeaders => text!("no row looks like headers", "헤더로 보이는 행이 없습니다"),
            Self::Documentation => text!(
                "it looks like documentation, not a table",
                "표가 아니라 설명 문서로 보입니다"
            ),
            Self::MostlyHeaderless => text!(
                "most of its cells are under no header",
                "대부분의 셀 위에 헤더가 없습니다"
            ),
            Self::OnlyMemoColumns => text!("it has only memo columns", "메모 열만 있습니다"),
            Self::Backup { original } => {
                let original = quoted(original);
                text!(
                    "it looks like a copy of {original}",
                    "{original}의 사본으로 보입니다"
                )
            }
            Self::Guide => text!(
                "it describes the columns of other sheets",
                "다른 시트의 열을 설명하는 시트입니다"
            ),
            Self::ChangeLog => text!("it looks like a log of changes", "변경 이력으로 보입니다"),
            Self::Scratch => text!(
                "it looks like notes or calculations beside the workbook's tables",
                "표에 딸린 메모나 계산용 시트로 보입니다"
            ),
            Self::MarkedUnexported => text!(
                "the sign before its name marks it as not exported",
                "이름 앞의 기호로 보아 내보내지 않는 시트입니다"
            ),
            Self::Untagged => text!(
                "it does not start with `##`, as the workbook's tables do",
                "이 통합 문서의 다른 표와 달리 `##`으로 시작하지 않습니다"
            ),
            Self::Untyped => text!(
                "it has no row of types, as the other tables do",
                "다른 표와 달리 타입을 적은 행이 없습니다"
            ),
        }
    }
}
