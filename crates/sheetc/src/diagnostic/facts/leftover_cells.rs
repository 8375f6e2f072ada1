//! `unread-cell`: some filled cells are neither read nor memos.

use std::sync::Arc;

use super::Wording;
use crate::diagnostic::{Rule, Text, quoted, text};

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct LeftoverCells {
    pub(crate) place: LeftoverPlace,
    /// What the first of them holds.
    pub(crate) first: String,
    pub(crate) count: usize,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum LeftoverPlace {
    AboveHeaders,
    RecordsAboveHeaders,
    /// Between the headers and the data.
    BelowHeaders,
    Comments,
    LeftOutColumn {
        header: String,
    },
    Headerless,
    /// With no header, directly after a list, map, struct or union.
    AfterCompound {
        column: Arc<str>,
    },
    /// With no header, in rows that have nothing else.
    AloneInRow,
    UnderMerge,
    OutsideRanges,
}

impl Wording for LeftoverCells {
    fn rule(&self) -> Rule {
        Rule::UnreadCell
    }

    fn message(&self) -> Text {
        let first = quoted(&self.first);
        let unread = match self.count.saturating_sub(1) {
            0 => text!("{first} is not read", "{first} 셀을 읽지 않습니다"),
            1 => text!(
                "{first} and 1 more cell are not read",
                "{first} 외 1개 셀을 읽지 않습니다"
            ),
            more => text!(
                "{first} and {more} more cells are not read",
                "{first} 외 {more}개 셀을 읽지 않습니다"
            ),
        };
        let why = self.place.reason();
        text!("{unread}: {why}", "{unread}: {why}", unread, why)
    }

    fn cause(&self) -> Option<Text> {
        match self.place {
            LeftoverPlace::LeftOutColumn { .. } => Some(text!(
                "columns that look like memos or legends are not read",
                "메모나 범례로 보이는 열을 읽지 않습니다"
            )),
            LeftoverPlace::AfterCompound { .. } => None,
            _ => Some(self.place.reason()),
        }
    }
}

impl LeftoverPlace {
    fn reason(&self) -> Text {
        match self {
            Self::AboveHeaders => text!(
                "rows above the headers are taken for titles",
                "헤더 위의 행은 제목으로 봅니다"
            ),
            Self::RecordsAboveHeaders => text!(
                "a row above the headers looks like a record; move it below them, or set `header_row`",
                "헤더 위의 행이 레코드처럼 보입니다. 헤더 아래로 옮기거나 `header_row`를 지정하세요"
            ),
            Self::BelowHeaders => text!(
                "rows between the headers and the data are taken to describe the columns",
                "헤더와 데이터 사이의 행은 열에 대한 설명으로 봅니다"
            ),
            Self::Comments => text!(
                "rows that start with a marker are taken for comments",
                "주석 표시로 시작하는 행은 주석으로 봅니다"
            ),
            Self::LeftOutColumn { header } => {
                let header = quoted(header);
                text!(
                    "the column {header} is taken for a memo or a legend",
                    "{header} 열은 메모나 범례로 봅니다"
                )
            }
            Self::Headerless => text!(
                "a column with no header is taken for a memo",
                "헤더가 없는 열은 메모로 봅니다"
            ),
            Self::AfterCompound { column } => text!(
                "the column has no header; if it continues `{column}`, set `span = true` there",
                "헤더가 없는 열입니다. `{column}` 열의 값이 이어지는 것이라면 그 열에 `span = true`를 지정하세요"
            ),
            Self::AloneInRow => text!(
                "the row has nothing under any header",
                "이 행에는 헤더가 있는 열에 값이 하나도 없습니다"
            ),
            Self::UnderMerge => text!(
                "a merge shows only its first cell, and hides the others",
                "병합된 셀은 첫 칸만 보이고 나머지는 가려집니다"
            ),
            Self::OutsideRanges => text!(
                "no table's `range` reaches there",
                "어느 테이블의 `range`에도 들어가지 않습니다"
            ),
        }
    }
}
