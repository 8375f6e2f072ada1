//! Mistakes in a table's source, family, key, lookups and targets.

use crate::diagnostic::facts::Wording;
use crate::diagnostic::{Rule, Text, quoted, text};

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum TableMistake {
    ExtendsInCircle,
    ParentNotAbstract {
        parent: String,
    },
    AbstractWithSource,
    NoSource,
    SingletonWithKeyOrFamily,
    NoColumns,
    ColumnInherited {
        column: String,
    },
    KeyInherited,
    ColumnListedTwice,
    RetiredWithoutKey,
    LiveAlone,
    /// `ty` is spelt as the project file would spell it.
    LookupCannotIdentify {
        column: String,
        ty: String,
    },
    KeyLeftOutOfTarget,
}

impl Wording for TableMistake {
    fn rule(&self) -> Rule {
        Rule::InvalidSchema
    }

    fn message(&self) -> Text {
        match self {
            Self::ExtendsInCircle => text!(
                "the tables that this one extends form a circle",
                "`extends`가 순환합니다"
            ),
            Self::ParentNotAbstract { parent } => {
                let parent = quoted(parent);
                text!(
                    "only a table with `abstract = true` can be extended, and {parent} is not one",
                    "`abstract = true`인 테이블만 확장할 수 있는데 {parent} 테이블은 그렇지 않습니다"
                )
            }
            Self::AbstractWithSource => text!(
                "an abstract table has no `source`; the tables that extend it do",
                "추상 테이블에는 `source`를 쓰지 않습니다. 확장하는 테이블에 쓰세요"
            ),
            Self::NoSource => text!(
                "this table needs a `source`, the file that holds its rows",
                "이 테이블에는 행이 든 파일을 가리키는 `source`가 필요합니다"
            ),
            Self::SingletonWithKeyOrFamily => text!(
                "a singleton has no key and takes no part in inheritance",
                "싱글턴에는 키를 둘 수 없고 상속도 쓸 수 없습니다"
            ),
            Self::NoColumns => text!(
                "this table needs `columns`",
                "이 테이블에는 `columns`가 필요합니다"
            ),
            Self::ColumnInherited { column } => {
                let column = quoted(column);
                text!(
                    "the table already inherits a column {column}",
                    "{column} 열은 이미 상속받았습니다"
                )
            }
            Self::KeyInherited => text!(
                "the table already inherits another key",
                "이미 다른 키를 상속받았습니다"
            ),
            Self::ColumnListedTwice => {
                text!("this column is listed twice", "같은 열이 두 번 나옵니다")
            }
            Self::LiveAlone => text!(
                "one table cannot be `live`; put this line under `[rust]` or under a target",
                "테이블 하나만 `live`로 할 수는 없습니다. 이 줄을 `[rust]`나 타깃 아래로 옮기세요"
            ),
            Self::RetiredWithoutKey => text!(
                "`retired` needs a table with a `key`",
                "`retired`는 `key`가 있는 테이블에만 쓸 수 있습니다"
            ),
            Self::LookupCannotIdentify { column, ty } => {
                let column = quoted(column);
                text!(
                    "rows cannot be found by {column}, because it is `{ty}`",
                    "{column} 열은 `{ty}` 타입이므로 행을 찾는 데 쓸 수 없습니다"
                )
            }
            Self::KeyLeftOutOfTarget => text!(
                "a key cannot be left out of a target",
                "키는 타깃에서 뺄 수 없습니다"
            ),
        }
    }
}
