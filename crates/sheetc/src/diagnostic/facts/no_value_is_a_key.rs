//! `dangling-ref`: with no project file, a header names a table that has none of its values.

use super::Wording;
use crate::diagnostic::{Rule, Text, quoted, text};

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct NoValueIsAKey {
    pub(crate) header: String,
    pub(crate) table: String,
}

impl Wording for NoValueIsAKey {
    fn rule(&self) -> Rule {
        Rule::DanglingRef
    }

    fn message(&self) -> Text {
        let header = quoted(&self.header);
        let table = &self.table;
        text!(
            "by its name, {header} refers to `{table}`, but none of its values is a key there",
            "{header} 열은 이름으로 보아 `{table}` 테이블을 가리키는데, 어느 값도 그 테이블에 없습니다"
        )
    }
}
