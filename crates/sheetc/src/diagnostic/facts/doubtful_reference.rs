//! `dangling-ref`: with no project file, a column may refer to a table that lacks some of its values.

use super::Wording;
use crate::diagnostic::{Rule, Text, quoted, text};

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct DoubtfulReference {
    pub(crate) header: String,
    pub(crate) table: String,
    pub(crate) first_miss: String,
    /// Of the column's distinct `values`, so many are not found.
    pub(crate) misses: usize,
    pub(crate) values: usize,
}

impl Wording for DoubtfulReference {
    fn rule(&self) -> Rule {
        Rule::DanglingRef
    }

    fn message(&self) -> Text {
        let header = quoted(&self.header);
        let first = quoted(&self.first_miss);
        let table = &self.table;
        let misses = self.misses;
        let values = self.values;
        if misses == 1 {
            return text!(
                "{header} may refer to `{table}`, which has no row {first}",
                "{header} 열은 `{table}` 테이블을 가리키는 것 같은데, 그 테이블에 {first} 행이 없습니다"
            );
        }
        text!(
            "{header} may refer to `{table}`, which lacks {misses} of its {values} different values, such as {first}; they may belong to a base game or to a table that is not here",
            "{header} 열은 `{table}` 테이블을 가리키는 것 같은데, 서로 다른 값 {values}개 중 {first} 등 {misses}개가 그 테이블에 없습니다. 원본 게임이나 여기에 없는 테이블의 값일 수 있습니다"
        )
    }
}
