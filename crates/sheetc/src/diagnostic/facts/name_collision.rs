//! The names that a project needs in Rust clash, or are too many.

use std::sync::Arc;

use super::Wording;
use crate::diagnostic::{Rule, Text, quoted, text};

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct NameCollision {
    pub(crate) name: String,
    pub(crate) rust_name: String,
    pub(crate) remedy: CollisionRemedy,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum CollisionRemedy {
    ChooseAnotherName,
    RenameColumn,
    RenameVariant,
    ChangeKey,
}

impl Wording for NameCollision {
    fn rule(&self) -> Rule {
        Rule::NameCollision
    }

    fn message(&self) -> Text {
        let name = quoted(&self.name);
        let rust_name = &self.rust_name;
        let collision = text!(
            "{name} would be `{rust_name}` in Rust, and that name is taken",
            "{name}의 Rust 이름(`{rust_name}`)은 이미 쓰이고 있습니다"
        );
        collision.then(&self.remedy.text())
    }
}

impl CollisionRemedy {
    fn text(self) -> Text {
        match self {
            Self::ChooseAnotherName => text!("choose another name", "다른 이름을 쓰세요"),
            Self::RenameColumn => text!("give the column a `rename`", "열에 `rename`을 지정하세요"),
            Self::RenameVariant => text!(
                "rename the variant, and keep this spelling as an alias",
                "값의 이름을 바꾸고 이 표기는 별칭으로 두세요"
            ),
            Self::ChangeKey => text!(
                "change one of the keys, or set `constants = false`",
                "키 하나를 바꾸거나 `constants = false`를 지정하세요"
            ),
        }
    }
}

/// A large table does not say whether it wants a constant for each row.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct TooManyConstants {
    pub(crate) table: Arc<str>,
    pub(crate) rows: u32,
    pub(crate) most: u32,
}

impl Wording for TooManyConstants {
    fn rule(&self) -> Rule {
        Rule::InvalidSchema
    }

    fn message(&self) -> Text {
        let Self { table, rows, most } = self;
        text!(
            "`{table}` has {rows} rows, and a constant for each of more than {most} makes builds slow; set `constants` to true or false",
            "`{table}` 테이블의 행이 {rows}개입니다. {most}개를 넘으면 행마다 상수를 만드는 데 빌드 시간이 오래 걸리므로 `constants`를 true나 false로 지정하세요"
        )
    }
}

/// A target's crate has the name of another crate of the project.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct SharedCrateName {
    pub(crate) target: String,
    pub(crate) name: String,
}

impl Wording for SharedCrateName {
    fn rule(&self) -> Rule {
        Rule::NameCollision
    }

    fn message(&self) -> Text {
        let target = quoted(&self.target);
        let name = quoted(&self.name);
        text!(
            "the crate of the target {target} is called {name}, as another is, so one Cargo workspace cannot hold both; give the target a `crate` of its own",
            "{target} 타깃의 크레이트 이름({name})이 다른 크레이트와 같아서 한 Cargo 워크스페이스에 함께 둘 수 없습니다. 타깃의 `crate`에 다른 이름을 지정하세요"
        )
    }
}
