//! A project file cannot be read, or is not shaped as one.

use crate::diagnostic::facts::Wording;
use crate::diagnostic::{Rule, Text, listed, quoted, text};

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum ProjectFileMistake {
    NotUtf8,
    /// `reason` is the TOML parser's own.
    InvalidToml {
        reason: String,
    },
    /// An unknown key that is close to a known one, which the finding suggests.
    MisspeltKey {
        key: String,
    },
    UnknownKey {
        key: String,
        known: Vec<String>,
    },
    /// The key takes one of a few words.
    UnknownWord {
        word: String,
        known: Vec<String>,
    },
    /// `reason` is serde's own.
    WrongForm {
        reason: String,
    },
    IncludeMatchesNothing {
        path: String,
    },
    /// `reason` is the operating system's own.
    IncludeUnreadable {
        path: String,
        reason: String,
    },
}

impl Wording for ProjectFileMistake {
    fn rule(&self) -> Rule {
        Rule::InvalidSchema
    }

    fn message(&self) -> Text {
        match self {
            Self::NotUtf8 => text!(
                "the file is not UTF-8; save it as UTF-8",
                "UTF-8 파일이 아닙니다. UTF-8로 저장하세요"
            ),
            Self::InvalidToml { reason } => text!(
                "this is not valid TOML: {reason}",
                "올바른 TOML이 아닙니다: {reason}"
            ),
            Self::MisspeltKey { key } => {
                let key = quoted(key);
                text!(
                    "{key} is not a key here",
                    "{key} 키는 여기에 쓸 수 없습니다"
                )
            }
            Self::UnknownKey { key, known } => {
                let key = quoted(key);
                let known = known.join(", ");
                text!(
                    "{key} is not a key here; the keys are {known}",
                    "{key} 키는 여기에 쓸 수 없습니다. 쓸 수 있는 키: {known}"
                )
            }
            Self::UnknownWord { word, known } => {
                let word = quoted(word);
                let known = listed(known);
                text!(
                    "{word} is not one of {known}",
                    "{word} 값은 {known} 중 어느 것에도 해당하지 않습니다"
                )
            }
            Self::WrongForm { reason } => text!(
                "this value has the wrong form: {reason}",
                "값의 형식이 맞지 않습니다: {reason}"
            ),
            Self::IncludeMatchesNothing { path } => {
                let path = quoted(path);
                text!(
                    "{path} cannot be included: no file matches it",
                    "{path} 파일을 포함할 수 없습니다: 일치하는 파일이 없습니다"
                )
            }
            Self::IncludeUnreadable { path, reason } => {
                let path = quoted(path);
                text!(
                    "{path} cannot be included: {reason}",
                    "{path} 파일을 포함할 수 없습니다: {reason}"
                )
            }
        }
    }
}
