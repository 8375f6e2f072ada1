//! Mistakes in what a `Ref`, a `Rows` or a `referenced_by` names.

use crate::diagnostic::facts::Wording;
use crate::diagnostic::{Rule, Text, quoted, text};

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum ReferenceMistake {
    NoSuchTable {
        path: String,
    },
    UnlikeKeys,
    TableNamedTwice,
    ColumnNotUnique,
    RowsWithoutColumn {
        table: String,
    },
    NoKey {
        table: String,
    },
    KeysInCircle,
    ColumnCannotIdentify {
        column: String,
    },
    /// What `referenced_by` names has no reference to the table.
    NotAReferrer {
        referrer: String,
        table: String,
    },
    /// `left_out` is `Table` or `Table::column`.
    LeftOutOfTarget {
        column: String,
        left_out: String,
        target: String,
    },
}

impl Wording for ReferenceMistake {
    fn rule(&self) -> Rule {
        Rule::InvalidSchema
    }

    fn message(&self) -> Text {
        match self {
            Self::NoSuchTable { path } => {
                let path = quoted(path);
                text!(
                    "there is no table called {path}",
                    "{path} 테이블이 없습니다"
                )
            }
            Self::UnlikeKeys => text!(
                "the tables of one `Ref` need keys of the same type",
                "한 `Ref`에 든 테이블들은 키의 타입이 같아야 합니다"
            ),
            Self::TableNamedTwice => text!(
                "a `Ref` names the same table twice",
                "`Ref`에 같은 테이블이 두 번 나옵니다"
            ),
            Self::ColumnNotUnique => text!(
                "a `Ref` needs a column with `unique = true`; for a value that rows share, use `Rows`",
                "`Ref`는 `unique = true`인 열만 가리킬 수 있습니다. 여러 행이 공유하는 값에는 `Rows`를 쓰세요"
            ),
            Self::RowsWithoutColumn { table } => text!(
                "`Rows` is written `Rows<{table}::column>`",
                "`Rows` 타입은 `Rows<{table}::column>` 형태로 씁니다"
            ),
            Self::NoKey { table } => text!(
                "`{table}` has no `key` to refer to",
                "`{table}` 테이블에 참조할 `key`가 없습니다"
            ),
            Self::KeysInCircle => text!(
                "this key refers, through other keys, back to itself",
                "이 키가 다른 키를 거쳐 자기 자신을 참조합니다"
            ),
            Self::ColumnCannotIdentify { column } => {
                let column = quoted(column);
                text!(
                    "rows cannot be found by {column}, because of its type",
                    "{column} 열은 타입 때문에 행을 찾는 데 쓸 수 없습니다"
                )
            }
            Self::NotAReferrer { referrer, table } => {
                let referrer = quoted(referrer);
                text!(
                    "{referrer} does not refer to `{table}`",
                    "{referrer}에는 `{table}` 테이블에 대한 참조가 없습니다"
                )
            }
            Self::LeftOutOfTarget {
                column,
                left_out,
                target,
            } => {
                let column = quoted(column);
                text!(
                    "{column} refers to `{left_out}`, which the target `{target}` leaves out; give this column `targets` too",
                    "{column} 열이 참조하는 `{left_out}` 항목은 `{target}` 타깃에 없습니다. 이 열에도 `targets`를 지정하세요"
                )
            }
        }
    }
}
