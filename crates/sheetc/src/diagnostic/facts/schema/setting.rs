//! Mistakes in the project's format, outputs and lints.

use super::unknown_name::NameList;
use crate::diagnostic::facts::Wording;
use crate::diagnostic::{Rule, Text, quoted, text};

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum SettingMistake {
    UnknownFormat {
        stated: u32,
        known: u32,
    },
    NoFormat,
    NotInMainFile,
    MalformedSkip {
        glob: String,
    },
    IllegalCrateName {
        name: String,
    },
    IllegalNamespace {
        name: String,
    },
    /// An output has a key that only another language takes.
    ForAnotherLanguage {
        key: &'static str,
        language: &'static str,
    },
    FolderTaken,
    /// A lint is given no level, or several.
    NotOneLevel,
    CannotBeLowered {
        rule: Rule,
    },
}

impl Wording for SettingMistake {
    fn rule(&self) -> Rule {
        Rule::InvalidSchema
    }

    fn message(&self) -> Text {
        match self {
            Self::UnknownFormat { stated, known } => text!(
                "this sheetc reads format {known}, not {stated}; update sheetc",
                "이 sheetc는 형식 {known}만 읽습니다(파일: {stated}). sheetc를 업데이트하세요"
            ),
            Self::NoFormat => text!(
                "the project file must begin with `format = 1`",
                "프로젝트 파일은 `format = 1`로 시작해야 합니다"
            ),
            Self::NotInMainFile => text!(
                "`include`, `skip`, `[rust]`, `[targets]` and `[lints]` belong in the main project file",
                "`include`, `skip`, `[rust]`, `[targets]`, `[lints]`는 주 프로젝트 파일에만 쓸 수 있습니다"
            ),
            Self::MalformedSkip { glob } => {
                let glob = quoted(glob);
                text!(
                    "{glob} is no glob; close each `[`, and let `**` stand alone between slashes",
                    "{glob}: 올바른 glob이 아닙니다. `[`는 닫아야 하고 `**`는 슬래시 사이에 단독으로 써야 합니다"
                )
            }
            Self::IllegalCrateName { name } => {
                let name = quoted(name);
                text!(
                    "{name} cannot name a crate; use lower-case letters, digits, `-` and `_`, and no name that Rust reserves",
                    "{name}: 크레이트 이름으로 쓸 수 없습니다. 영문 소문자, 숫자, `-`, `_`를 쓰고 Rust 예약어는 피하세요"
                )
            }
            Self::IllegalNamespace { name } => {
                let name = quoted(name);
                text!(
                    "{name} cannot be a namespace; write words such as `Game.Data`, each of which starts with a capital, and none of which is `System`",
                    "{name}: 네임스페이스로 쓸 수 없습니다. `Game.Data`처럼 각 단어를 영문 대문자로 시작하고 `System`은 피하세요"
                )
            }
            Self::ForAnotherLanguage { key, language } => text!(
                "`{key}` is only for an output whose `language` is `{language}`; remove it",
                "`{key}` 설정은 `language`가 `{language}`인 출력에만 쓸 수 있습니다. 이 설정을 지우세요"
            ),
            Self::FolderTaken => text!(
                "another crate is already written to this folder",
                "다른 크레이트가 이미 이 폴더에 생성됩니다"
            ),
            Self::NotOneLevel => {
                let levels = NameList::Levels.text();
                text!(
                    "a rule takes {levels}",
                    "규칙에는 {levels} 하나를 씁니다",
                    levels
                )
            }
            Self::CannotBeLowered { rule } => {
                let rule = quoted(rule.name());
                text!(
                    "{rule} cannot be lowered or silenced, because it leaves no value to generate",
                    "{rule} 규칙을 어기면 생성할 값이 없으므로 수준을 낮추거나 끌 수 없습니다"
                )
            }
        }
    }
}
