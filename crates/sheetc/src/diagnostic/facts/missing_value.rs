//! A column or a struct's field that needs a value is empty.

use std::sync::Arc;

use super::Wording;
use crate::diagnostic::{CauseKey, Rule, Text, quoted, text};

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct MissingValue {
    pub(crate) field: Arc<str>,
}

impl Wording for MissingValue {
    fn rule(&self) -> Rule {
        Rule::MissingValue
    }

    fn message(&self) -> Text {
        let field = quoted(&self.field);
        text!(
            "{field} is empty, and needs a value",
            "{field} 값이 비어 있습니다. 값을 입력하세요"
        )
    }

    fn cause_key(&self) -> Option<CauseKey<'_>> {
        Some(CauseKey::Only)
    }

    fn cause(&self) -> Option<Text> {
        Some(text!(
            "cells are empty that need a value",
            "값이 필요한 셀이 비어 있습니다"
        ))
    }
}
