//! A row has a key that its table lists under `retired`.

use super::Wording;
use crate::diagnostic::{CauseKey, Rule, Text, quoted, text};

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct RetiredKey {
    pub(crate) key: String,
    /// The entry of `retired` that the key fits.
    pub(crate) pattern: String,
}

impl Wording for RetiredKey {
    fn rule(&self) -> Rule {
        Rule::RetiredKey
    }

    fn message(&self) -> Text {
        let key = quoted(&self.key);
        let pattern = quoted(&self.pattern);
        text!(
            "{key} is retired ({pattern}) and must not come back, since saved games may still hold it; choose a new key",
            "{key} 키는 폐기되었습니다({pattern}). 저장된 게임에 남아 있을 수 있으므로 새 키를 쓰세요"
        )
    }

    fn cause_key(&self) -> Option<CauseKey<'_>> {
        Some(CauseKey::Only)
    }

    fn cause(&self) -> Option<Text> {
        Some(text!(
            "rows have retired keys",
            "폐기된 키를 쓰는 행이 있습니다"
        ))
    }
}
