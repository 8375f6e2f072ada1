//! A header or a declared name looks misspelt.

use super::Wording;
use crate::diagnostic::{Rule, Text, quoted, text};

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct MisspeltName {
    pub(crate) name: String,
    /// The words in it that look wrong, in lower case.
    pub(crate) words: Vec<String>,
}

impl Wording for MisspeltName {
    fn rule(&self) -> Rule {
        Rule::Spelling
    }

    fn message(&self) -> Text {
        let name = quoted(&self.name);
        let words = format!("\"{}\"", self.words.join("\", \""));
        text!(
            "{name} looks misspelt; if it is right, add {words} to `words` under `[lints]`",
            "{name}에 오타가 있는 것 같습니다. 맞는 표기라면 `[lints]`의 `words`에 {words} 항목을 넣으세요"
        )
    }

    fn cause(&self) -> Option<Text> {
        let words = self.words.join(" ");
        let words = quoted(&words);
        Some(text!(
            "{words} looks misspelt in several names",
            "여러 이름의 {words} 부분에 오타가 있는 것 같습니다"
        ))
    }
}
