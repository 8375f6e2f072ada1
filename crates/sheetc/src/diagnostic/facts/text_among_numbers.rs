//! `suspicious-value`: with no project file, a cell keeps its column from being read as numbers.

use super::Wording;
use crate::diagnostic::{Rule, Text, quoted, text};

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct TextAmongNumbers {
    pub(crate) value: String,
}

impl Wording for TextAmongNumbers {
    fn rule(&self) -> Rule {
        Rule::SuspiciousValue
    }

    fn message(&self) -> Text {
        let value = quoted(&self.value);
        text!(
            "{value} is not a number, though the rest of its column is",
            "{value} 값은 숫자가 아니지만 이 열의 나머지는 숫자입니다"
        )
    }

    fn cause(&self) -> Option<Text> {
        Some(text!(
            "words stand in a column of numbers",
            "숫자 열에 숫자가 아닌 값이 있습니다"
        ))
    }
}
