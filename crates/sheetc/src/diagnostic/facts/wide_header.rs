//! The cells under a header that covers several columns do not go together.

use super::Wording;
use crate::diagnostic::{Rule, Text, quoted, text};

/// A column of single values has filled cells beyond the first under its header.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct CellBeyondValue {
    pub(crate) header: String,
    pub(crate) count: usize,
}

impl Wording for CellBeyondValue {
    fn rule(&self) -> Rule {
        Rule::UnreadCell
    }

    fn message(&self) -> Text {
        let header = quoted(&self.header);
        let count = self.count;
        text!(
            "{header} holds one value, so only the first cell under it is read ({count} not read); make it a list, or give this column a header of its own",
            "{header} 열은 값이 하나이므로 헤더 아래의 첫 셀만 읽습니다(읽지 않은 셀 {count}개). 목록으로 선언하거나 이 열에 따로 헤더를 붙이세요"
        )
    }
}

/// The tag of an optional struct, whose `name` is given, is wrong.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum StructTagFault {
    NoneWithFields { name: String },
    OtherName { tag: String, name: String },
}

impl Wording for StructTagFault {
    fn rule(&self) -> Rule {
        Rule::InvalidValue
    }

    fn message(&self) -> Text {
        match self {
            Self::NoneWithFields { name } => text!(
                "this cell says that there is no `{name}`, but its parts are filled; type `{name}` here, or empty them",
                "이 셀은 `{name}` 값이 없다는 뜻인데 항목이 채워져 있습니다. 여기에 `{name}`을(를) 입력하거나 항목을 비우세요"
            ),
            Self::OtherName { tag, name } => {
                let tag = quoted(tag);
                text!(
                    "{tag} cannot be read: type `{name}` here, or leave the cell empty if there is none",
                    "{tag} 값을 읽을 수 없습니다: `{name}`을(를) 입력하거나, 값이 없으면 셀을 비우세요"
                )
            }
        }
    }
}
