//! A row repeats an earlier row's key, or its value in a `unique` column.

use std::sync::Arc;

use super::Wording;
use crate::diagnostic::{Rule, Text, quoted, text};

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct DuplicateKey {
    pub(crate) columns: Arc<[Arc<str>]>,
    pub(crate) key: String,
}

impl Wording for DuplicateKey {
    fn rule(&self) -> Rule {
        Rule::DuplicateKey
    }

    fn message(&self) -> Text {
        let columns = self.columns.join(" + ");
        let key = quoted(&self.key);
        text!(
            "another row already has the {columns} {key}",
            "{columns} 열의 {key} 값은 다른 행에서 이미 쓰고 있습니다"
        )
    }

    fn cause(&self) -> Option<Text> {
        let columns = self.columns.join(" + ");
        Some(text!(
            "rows repeat an earlier row's {columns}",
            "앞의 행과 {columns} 값이 같은 행이 있습니다"
        ))
    }
}
