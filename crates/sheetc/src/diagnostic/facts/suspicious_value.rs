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
    /// Whether those rows may each have their own numbers, so that `common` is only an example.
    pub(crate) is_pattern: bool,
}

impl Wording for NearTwin {
    fn rule(&self) -> Rule {
        Rule::SuspiciousValue
    }

    fn message(&self) -> Text {
        let rare = quoted(&self.rare);
        let common = quoted(&self.common);
        let rows = self.common_rows;
        if self.is_pattern {
            return text!(
                "{rare} breaks the pattern of {rows} other values, such as {common}",
                "{rare} 값이 {common} 등 다른 {rows}개 값의 형식과 다릅니다"
            );
        }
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

/// A word in a value is nearly one that the project uses widely.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct MisspeltValue {
    pub(crate) value: String,
    pub(crate) typed: String,
    pub(crate) meant: String,
}

impl Wording for MisspeltValue {
    fn rule(&self) -> Rule {
        Rule::SuspiciousValue
    }

    fn message(&self) -> Text {
        let value = quoted(&self.value);
        let typed = quoted(&self.typed);
        let meant = quoted(&self.meant);
        text!(
            "{value} has {typed}, which is spelt {meant} elsewhere",
            "{value} 값의 {typed} 부분이 다른 곳에서는 {meant}입니다"
        )
    }

    fn cause(&self) -> Option<Text> {
        let typed = self.typed.to_lowercase();
        let typed = quoted(&typed);
        let meant = self.meant.to_lowercase();
        let meant = quoted(&meant);
        Some(text!(
            "values have {typed}, which is spelt {meant} elsewhere",
            "값에 든 {typed} 부분이 다른 곳에서는 {meant}입니다"
        ))
    }
}

/// A value is not made from its row's key, as the rest of its column is.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct UnlikeItsKey {
    pub(crate) value: String,
    pub(crate) key_name: Arc<str>,
    pub(crate) key: String,
    /// How many rows follow the pattern.
    pub(crate) regular_rows: usize,
}

impl Wording for UnlikeItsKey {
    fn rule(&self) -> Rule {
        Rule::SuspiciousValue
    }

    fn message(&self) -> Text {
        let value = quoted(&self.value);
        let key_name = quoted(&self.key_name);
        let key = quoted(&self.key);
        let rows = self.regular_rows;
        text!(
            "{value} does not match this row's {key_name}, {key}, as the values of {rows} other rows match theirs",
            "다른 {rows}개 행과 달리 {value} 값이 이 행의 {key_name} 값({key})과 맞지 않습니다"
        )
    }

    fn cause(&self) -> Option<Text> {
        let key_name = quoted(&self.key_name);
        Some(text!(
            "values do not match their row's {key_name}",
            "값이 그 행의 {key_name} 값과 맞지 않습니다"
        ))
    }
}

/// A range that is written in one cell starts above its end.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct BackwardRange {
    pub(crate) name: Arc<str>,
    pub(crate) start: String,
    pub(crate) end: String,
}

impl Wording for BackwardRange {
    fn rule(&self) -> Rule {
        Rule::SuspiciousValue
    }

    fn message(&self) -> Text {
        let Self { start, end, .. } = self;
        let name = quoted(&self.name);
        text!(
            "{name} runs from {start} down to {end}, though it runs upward in other rows",
            "{name} 범위의 시작({start})이 다른 행과 달리 끝({end})보다 큽니다"
        )
    }

    fn cause(&self) -> Option<Text> {
        let name = quoted(&self.name);
        Some(text!(
            "{name} runs downward",
            "{name} 범위의 시작이 끝보다 큽니다"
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
