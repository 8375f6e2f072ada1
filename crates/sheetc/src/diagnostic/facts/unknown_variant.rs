//! A cell names no variant of its enum.

use std::sync::Arc;

use super::Wording;
use crate::diagnostic::{CauseKey, Location, Rule, Text, listed, quoted, text};

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct UnknownVariant {
    pub(crate) value: String,
    pub(crate) enum_name: Arc<str>,
    /// Where the enum is declared, which tells it from one of the same name in another module.
    pub(crate) declared_at: Location,
    /// The spellings to choose from, unless the finding suggests one.
    pub(crate) spellings: Option<Arc<[String]>>,
    /// The sheet that lists the variants, unless the project file does.
    pub(crate) listed_in: Option<Location>,
}

impl Wording for UnknownVariant {
    fn rule(&self) -> Rule {
        Rule::UnknownVariant
    }

    fn message(&self) -> Text {
        let value = quoted(&self.value);
        let name = &self.enum_name;
        let message = match self.spellings.as_deref().map(listed) {
            None => text!(
                "{value} is not one of the values of `{name}`",
                "{value} 값은 `{name}`에 없습니다"
            ),
            Some(known) => text!(
                "{value} is not one of the values of `{name}`: {known}",
                "{value} 값은 `{name}`에 없습니다. 쓸 수 있는 값: {known}"
            ),
        };
        match &self.listed_in {
            Some(sheet) => message.then(&text!(
                "a new value is added as a row in `{sheet}`",
                "새 값은 `{sheet}`에 행으로 추가합니다"
            )),
            None => message,
        }
    }

    fn cause_key(&self) -> Option<CauseKey<'_>> {
        Some(CauseKey::Name(&self.enum_name))
    }

    fn cause(&self) -> Option<Text> {
        let name = &self.enum_name;
        Some(text!(
            "cells hold values that `{name}` does not have",
            "`{name}`에 없는 값이 든 셀이 있습니다"
        ))
    }
}
