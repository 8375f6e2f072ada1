//! A reference names no row, or a row in each of two tables.

use std::sync::Arc;

use super::Wording;
use crate::diagnostic::{CauseKey, Rule, Text, quoted, text};

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum DanglingRef {
    NoRow {
        key: String,
        searched: Arc<SearchedTables>,
        why: Option<WhyNoRow>,
    },
    RowInSeveralTables {
        key: String,
        searched: Arc<SearchedTables>,
    },
}

/// Where a reference's key is looked for.
#[derive(Debug, PartialEq)]
pub(crate) struct SearchedTables {
    pub(crate) tables: Vec<Arc<str>>,
    pub(crate) columns: Arc<[Arc<str>]>,
}

/// What is known of a key that no row has.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum WhyNoRow {
    CommentedOut,
    Retired,
    RemovedByOverlay,
    InOtherTable { table: Arc<str> },
}

impl Wording for DanglingRef {
    fn rule(&self) -> Rule {
        Rule::DanglingRef
    }

    fn message(&self) -> Text {
        match self {
            Self::NoRow { key, searched, why } => {
                let key = quoted(key);
                let tables = searched.table_names();
                let columns = searched.columns.join(" + ");
                let message = text!(
                    "no row of {tables} has the {columns} {key}",
                    "{tables} 테이블에 {columns} 값이 {key}인 행이 없습니다"
                );
                match why {
                    Some(why) => message.then(&why.text()),
                    None => message,
                }
            }
            Self::RowInSeveralTables { key, searched } => {
                let key = quoted(key);
                let tables = searched.table_names();
                text!(
                    "{key} is in more than one of {tables}, so it is not clear which row is meant",
                    "{key} 값이 {tables} 중 여러 테이블에 있어 어느 행인지 알 수 없습니다"
                )
            }
        }
    }

    fn cause_key(&self) -> Option<CauseKey<'_>> {
        match self {
            Self::NoRow { searched, .. } => Some(CauseKey::Tables(&searched.tables)),
            _ => self.cause().map(CauseKey::Worded),
        }
    }

    fn cause(&self) -> Option<Text> {
        let Self::NoRow { searched, .. } = self else {
            return None;
        };
        let tables = searched.table_names();
        Some(text!(
            "cells name rows that {tables} does not have",
            "{tables} 테이블에 없는 행을 가리키는 셀이 있습니다"
        ))
    }
}

impl SearchedTables {
    fn table_names(&self) -> String {
        format!("`{}`", self.tables.join("` / `"))
    }
}

impl WhyNoRow {
    fn text(&self) -> Text {
        match self {
            Self::CommentedOut => {
                text!("its row is commented out", "그 행은 주석 처리되어 있습니다")
            }
            Self::Retired => text!("that key is retired", "폐기된 키입니다"),
            Self::RemovedByOverlay => text!("its row is removed", "그 행은 삭제되었습니다"),
            Self::InOtherTable { table } => text!(
                "it is a row of `{table}`",
                "그 값은 `{table}` 테이블의 행입니다"
            ),
        }
    }
}
