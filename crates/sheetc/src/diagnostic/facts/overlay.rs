//! A row or a cell of an overlay cannot be applied.

use std::sync::Arc;

use super::Wording;
use crate::diagnostic::{Rule, Text, listed, quoted, text};

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum OverlayFault {
    NoRowToChange {
        table: Arc<str>,
        key: String,
    },
    NoRowToRemove {
        table: Arc<str>,
        key: String,
    },
    RowExists {
        table: Arc<str>,
        key: String,
    },
    KeyTwice {
        key: String,
    },
    BothMarks,
    UnreadableMark {
        value: String,
    },
    MarkInSingleton {
        table: Arc<str>,
    },
    NoKey {
        table: Arc<str>,
    },
    /// An added row could belong to none of these tables, or to several.
    UnclearTable {
        tables: Vec<Arc<str>>,
    },
    /// The cell that a `where` goes by would move the row out of this table.
    LeavesTable {
        table: Arc<str>,
    },
    /// The cell holds a part of a value, and the sheet below has no such part.
    NoPlace {
        column: Arc<str>,
    },
}

impl Wording for OverlayFault {
    fn rule(&self) -> Rule {
        match self {
            Self::NoRowToChange { .. } | Self::NoRowToRemove { .. } => Rule::DanglingRef,
            Self::RowExists { .. } | Self::KeyTwice { .. } => Rule::DuplicateKey,
            _ => Rule::InvalidValue,
        }
    }

    fn message(&self) -> Text {
        match self {
            Self::NoRowToChange { table, key } => {
                let key = quoted(key);
                text!(
                    "`{table}` has no row {key} to change; to add one, type `yes` under the header `(add)`",
                    "`{table}` 테이블에 바꿀 {key} 행이 없습니다. 새 행이라면 `(add)` 헤더 아래에 `yes`를 입력하세요"
                )
            }
            Self::NoRowToRemove { table, key } => {
                let key = quoted(key);
                text!(
                    "`{table}` has no row {key} to remove",
                    "`{table}` 테이블에 삭제할 {key} 행이 없습니다"
                )
            }
            Self::RowExists { table, key } => {
                let key = quoted(key);
                text!(
                    "`{table}` has a row {key} already; to change it, leave `(add)` empty",
                    "`{table}` 테이블에 {key} 행이 이미 있습니다. 그 행을 바꾸려면 `(add)` 칸을 비우세요"
                )
            }
            Self::KeyTwice { key } => {
                let key = quoted(key);
                text!(
                    "this overlay has the row {key} twice; put its changes in one row",
                    "이 오버레이에 {key} 행이 두 번 나옵니다. 바꿀 내용을 한 행에 모으세요"
                )
            }
            Self::BothMarks => text!(
                "a row cannot be both added and removed; empty `(add)` or `(remove)`",
                "한 행을 추가하면서 삭제할 수는 없습니다. `(add)`나 `(remove)` 칸을 비우세요"
            ),
            Self::UnreadableMark { value } => {
                let value = quoted(value);
                text!(
                    "{value} is neither true nor false; type `yes`, or leave the cell empty",
                    "{value} 값은 참도 거짓도 아닙니다. `yes`를 입력하거나 셀을 비우세요"
                )
            }
            Self::MarkInSingleton { table } => text!(
                "`{table}` always has one record, which an overlay can only change",
                "`{table}`에는 레코드가 항상 하나 있어, 오버레이로는 값만 바꿀 수 있습니다"
            ),
            Self::NoKey { table } => text!(
                "`{table}` has no key, so an overlay can only add rows to it; type `yes` under the header `(add)`, or give the table a key",
                "`{table}` 테이블에는 키가 없어 오버레이로는 행을 추가만 할 수 있습니다. `(add)` 헤더 아래에 `yes`를 입력하거나 테이블에 키를 정하세요"
            ),
            Self::UnclearTable { tables } => {
                let tables = listed(tables.iter());
                text!(
                    "it is not clear which of {tables} gets this row; fill the column that tells them apart, or add the row in a sheet for that table alone",
                    "이 행을 {tables} 중 어느 테이블에 추가할지 알 수 없습니다. 테이블을 구분하는 열을 채우거나, 그 테이블만의 시트에 행을 추가하세요"
                )
            }
            Self::LeavesTable { table } => text!(
                "with this value, the row is not one of `{table}`; to move a row, remove it and add it to the other table",
                "이 값이면 `{table}` 테이블의 행이 아닙니다. 행을 옮기려면 삭제한 뒤 다른 테이블에 추가하세요"
            ),
            Self::NoPlace { column } => {
                let column = quoted(column);
                text!(
                    "this cell holds a part of {column} that the base's sheet has no cell for; use the base's headers, or give the whole value",
                    "{column} 값의 일부인 이 셀에 해당하는 셀이 원본 시트에 없습니다. 원본과 같은 헤더를 쓰거나 값 전체를 입력하세요"
                )
            }
        }
    }
}

/// Says under which overlays alone a finding arises.
pub(in crate::diagnostic) fn under_overlays(names: &[Arc<str>]) -> Text {
    let all = listed(names.iter());
    if names.len() == 1 {
        return text!(
            "with the overlay {all}",
            "{all} 오버레이를 적용한 경우입니다"
        );
    }
    text!(
        "with the overlays {all}",
        "{all} 오버레이를 적용한 경우입니다"
    )
}
