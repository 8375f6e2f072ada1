//! What another place has to do with a finding.

use crate::diagnostic::{Text, text};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Relation {
    /// Where the project file names the file or the sheet.
    NamedHere,
    /// The first of two headers for one column.
    FirstHeader,
    /// The first row that has the key.
    FirstUse,
    /// What has the name already.
    NameTaken,
    /// The row that was, or may have been, meant.
    RowMeant,
    /// The cell of an overlay that removes the row.
    RemovedHere,
    /// A cell on which a failed rule depends.
    ReadByRule,
    /// The maximum that a minimum exceeds.
    Maximum,
    /// The text that a translation is of.
    SourceText,
}

impl Relation {
    pub(crate) fn text(self) -> Text {
        match self {
            Self::NamedHere => text!("named here", "여기에서 지정했습니다"),
            Self::FirstHeader => text!("the first is here", "여기에 먼저 나옵니다"),
            Self::FirstUse => text!("first used here", "여기에서 처음 쓰였습니다"),
            Self::NameTaken => text!("taken here", "여기에서 쓰고 있습니다"),
            Self::RowMeant => text!("it is here", "여기에 있습니다"),
            Self::RemovedHere => text!("removed here", "여기에서 삭제했습니다"),
            Self::ReadByRule => text!("the rule read this", "규칙이 읽은 셀입니다"),
            Self::Maximum => text!("the maximum is here", "최댓값은 여기입니다"),
            Self::SourceText => text!("the source is here", "원문은 여기입니다"),
        }
    }
}
