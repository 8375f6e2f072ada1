//! A text file's encoding is a guess that its author should confirm.

use super::Wording;
use crate::diagnostic::{Rule, Text, text};

/// The encodings are named as a project file would name them.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct GuessedEncoding {
    pub(crate) chosen: String,
    /// Another encoding that fits the file.
    pub(crate) rival: Option<String>,
}

impl Wording for GuessedEncoding {
    fn rule(&self) -> Rule {
        Rule::SuspiciousValue
    }

    fn message(&self) -> Text {
        let name = &self.chosen;
        let rival = match &self.rival {
            Some(other) => text!(", though it could be {other}", "({other}일 수도 있습니다)"),
            None => Text::default(),
        };
        text!(
            "the file's encoding was guessed to be {name}{rival}; if this cell looks right, set `encoding = \"{name}\"`, or save the file as CSV UTF-8",
            "파일의 인코딩을 {name}{rival}로 추측했습니다. 이 셀이 제대로 보이면 `encoding = \"{name}\"` 설정을 넣거나 CSV UTF-8로 저장하세요",
            rival
        )
    }
}
