//! Tables divide the rows of a sheet with `where`, and something in it is left to none of them.

use std::sync::Arc;

use super::Wording;
use crate::diagnostic::{Rule, Text, listed, quoted, text};

/// No table's `where` takes a row.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct UntakenRow {
    pub(crate) header: Arc<str>,
    pub(crate) value: String,
    /// What some table takes under that header.
    pub(crate) taken: Arc<[String]>,
    pub(crate) purpose: WherePurpose,
}

/// What `where` is there for in a sheet.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum WherePurpose {
    /// To give each row to one of several tables, so a row that is left over is a mistake.
    Divides,
    /// To pick some rows for one table.
    Picks,
}

impl Wording for UntakenRow {
    fn rule(&self) -> Rule {
        match self.purpose {
            WherePurpose::Divides if self.value.is_empty() => Rule::MissingValue,
            WherePurpose::Divides => Rule::InvalidValue,
            WherePurpose::Picks => Rule::UnreadCell,
        }
    }

    fn message(&self) -> Text {
        let header = quoted(&self.header);
        let value = quoted(&self.value);
        let taken = listed(self.taken.iter());
        if self.value.is_empty() {
            return text!(
                "no table reads this row, because its {header} is empty; the rows that are read have {taken}",
                "{header} 열이 비어 있어 어느 테이블도 이 행을 읽지 않습니다. 읽는 행의 값: {taken}"
            );
        }
        text!(
            "no table reads this row, because its {header} is {value}; the rows that are read have {taken}",
            "{header} 열의 값({value}) 때문에 어느 테이블도 이 행을 읽지 않습니다. 읽는 행의 값: {taken}"
        )
    }

    fn cause(&self) -> Option<Text> {
        let header = quoted(&self.header);
        Some(text!(
            "no table reads some rows, because of their {header}",
            "{header} 열의 값 때문에 어느 테이블도 읽지 않는 행이 있습니다"
        ))
    }
}

/// A cell is filled in a column that only the rows of another table have.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct CellOfOtherTable {
    pub(crate) value: String,
    pub(crate) table_of_row: Arc<str>,
    pub(crate) table_of_column: Arc<str>,
}

impl Wording for CellOfOtherTable {
    fn rule(&self) -> Rule {
        Rule::InvalidValue
    }

    fn message(&self) -> Text {
        let value = quoted(&self.value);
        let own = &self.table_of_row;
        let other = &self.table_of_column;
        text!(
            "{value} is not read: this is a row of `{own}`, and the column is for rows of `{other}`",
            "{value} 값은 읽지 않습니다. 이 행은 `{own}` 테이블의 행인데 이 열은 `{other}` 테이블의 열입니다"
        )
    }
}
