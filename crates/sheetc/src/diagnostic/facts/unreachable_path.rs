//! A search for sheets met something that may hold some, and could not look into it.

use super::Wording;
use crate::diagnostic::{Rule, Text, text};

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct UnreachablePath {
    pub(crate) obstacle: PathObstacle,
    /// What the operating system said.
    pub(crate) error: String,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum PathObstacle {
    UnreadableFolder,
    BrokenLink,
    /// The name is in an encoding such as CP949, as after unpacking an archive from Windows.
    NameNotUnicode,
}

impl Wording for UnreachablePath {
    fn rule(&self) -> Rule {
        Rule::UnreadableFile
    }

    fn message(&self) -> Text {
        let error = &self.error;
        match self.obstacle {
            PathObstacle::UnreadableFolder => text!(
                "the folder cannot be opened, so any sheets in it were not read: {error}",
                "폴더를 열 수 없어 그 안의 시트를 읽지 못했습니다: {error}"
            ),
            PathObstacle::BrokenLink => text!(
                "this is a link that cannot be followed; mend it or delete it: {error}",
                "따라갈 수 없는 링크입니다. 링크를 고치거나 지우세요: {error}"
            ),
            PathObstacle::NameNotUnicode => text!(
                "this was not read, because its name is in an encoding such as CP949 and not in UTF-8; rename it",
                "이름이 UTF-8이 아니라 CP949 같은 인코딩으로 되어 있어 읽지 못했습니다. 이름을 다시 지정하세요"
            ),
        }
    }
}
