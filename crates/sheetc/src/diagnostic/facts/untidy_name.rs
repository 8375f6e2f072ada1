//! A key or a variant's name holds more than its author sees.

use super::Wording;
use crate::diagnostic::{CauseKey, Rule, Text, quoted, text};

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct UntidyName {
    /// The name as it is read.
    pub(crate) clean: String,
    pub(crate) ignored: IgnoredCharacter,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum IgnoredCharacter {
    Invisible(char),
    OuterSpace,
}

impl Wording for UntidyName {
    fn rule(&self) -> Rule {
        match self.ignored {
            IgnoredCharacter::Invisible(_) => Rule::InvisibleCharacter,
            IgnoredCharacter::OuterSpace => Rule::StrayWhitespace,
        }
    }

    fn message(&self) -> Text {
        let name = quoted(&self.clean);
        match self.ignored {
            IgnoredCharacter::Invisible(character) => {
                let code = u32::from(character);
                text!(
                    "{name} holds an invisible character (U+{code:04X}), which is ignored; type it again",
                    "{name} 값에 보이지 않는 문자(U+{code:04X})가 있어 무시합니다. 다시 입력하세요"
                )
            }
            IgnoredCharacter::OuterSpace => text!(
                "{name} has a space before or after it, which is ignored",
                "{name} 값의 앞이나 뒤에 공백이 있어 무시합니다"
            ),
        }
    }

    fn cause_key(&self) -> Option<CauseKey<'_>> {
        Some(CauseKey::Only)
    }

    fn cause(&self) -> Option<Text> {
        Some(match self.ignored {
            IgnoredCharacter::Invisible(_) => text!(
                "cells hold invisible characters",
                "보이지 않는 문자가 든 셀이 있습니다"
            ),
            IgnoredCharacter::OuterSpace => text!(
                "cells have stray spaces",
                "앞뒤에 공백이 있는 셀이 있습니다"
            ),
        })
    }
}
