//! A value can be read, but the rest of its table suggests that it is a slip.

use std::sync::Arc;

use super::Wording;
use crate::diagnostic::{Rule, Text, quoted, text};

/// A rare value is nearly the same as a common one.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct NearTwin {
    pub(crate) rare: String,
    pub(crate) common: String,
    /// How many rows have the common value.
    pub(crate) common_rows: usize,
}

impl Wording for NearTwin {
    fn rule(&self) -> Rule {
        Rule::SuspiciousValue
    }

    fn message(&self) -> Text {
        let rare = quoted(&self.rare);
        let common = quoted(&self.common);
        let rows = self.common_rows;
        text!(
            "{rare} is nearly {common}, which {rows} other rows have",
            "{rare} 값이 다른 {rows}개 행에 쓰인 {common} 값과 거의 같습니다"
        )
    }

    fn cause(&self) -> Option<Text> {
        Some(text!(
            "rare values are nearly the same as common ones",
            "드물게 쓰인 값이 자주 쓰인 값과 거의 같습니다"
        ))
    }
}

/// A minimum is above its maximum.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct CrossedRange {
    pub(crate) min_name: Arc<str>,
    pub(crate) min: String,
    pub(crate) max_name: Arc<str>,
    pub(crate) max: String,
}

impl Wording for CrossedRange {
    fn rule(&self) -> Rule {
        Rule::SuspiciousValue
    }

    fn message(&self) -> Text {
        let Self { min, max, .. } = self;
        let min_name = quoted(&self.min_name);
        let max_name = quoted(&self.max_name);
        text!(
            "{min_name} is {min}, which is above {max_name}, {max}",
            "{min_name} 값({min})이 {max_name} 값({max})보다 큽니다"
        )
    }

    fn cause(&self) -> Option<Text> {
        let min_name = quoted(&self.min_name);
        let max_name = quoted(&self.max_name);
        Some(text!(
            "{min_name} is above {max_name}",
            "{min_name} 값이 {max_name} 값보다 큽니다"
        ))
    }
}
