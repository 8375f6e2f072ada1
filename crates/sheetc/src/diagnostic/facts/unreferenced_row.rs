//! None of the columns in a table's `referenced_by` refers to a row.

use std::sync::Arc;

use super::Wording;
use crate::diagnostic::{CauseKey, Rule, Text, quoted, text};

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct UnreferencedRow {
    /// The tables that have those columns.
    pub(crate) referring_tables: Arc<[Arc<str>]>,
    /// The row's key, if its table has one.
    pub(crate) key: Option<String>,
}

impl Wording for UnreferencedRow {
    fn rule(&self) -> Rule {
        Rule::UnreferencedRow
    }

    fn message(&self) -> Text {
        let tables = self.table_names();
        match self.key.as_deref().map(quoted) {
            Some(key) => text!(
                "nothing in {tables} refers to {key}",
                "{tables}에서 {key} 행을 참조하지 않습니다"
            ),
            None => text!(
                "nothing in {tables} refers to this row",
                "{tables}에서 이 행을 참조하지 않습니다"
            ),
        }
    }

    fn cause_key(&self) -> Option<CauseKey<'_>> {
        Some(CauseKey::Tables(&self.referring_tables))
    }

    fn cause(&self) -> Option<Text> {
        let tables = self.table_names();
        Some(text!(
            "rows are not referred to by {tables}",
            "{tables}에서 참조하지 않는 행이 있습니다"
        ))
    }
}

impl UnreferencedRow {
    fn table_names(&self) -> String {
        format!("`{}`", self.referring_tables.join("`, `"))
    }
}
