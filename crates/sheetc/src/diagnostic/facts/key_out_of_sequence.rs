//! `suspicious-value`: with no project file, a key is a slip of the number that its place calls for.

use super::Wording;
use crate::diagnostic::{Rule, Text, text};

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct KeyOutOfSequence {
    pub(crate) key: i64,
    /// The keys of the rows above and below it.
    pub(crate) before: i64,
    pub(crate) after: i64,
    pub(crate) expected: i64,
}

impl Wording for KeyOutOfSequence {
    fn rule(&self) -> Rule {
        Rule::SuspiciousValue
    }

    fn message(&self) -> Text {
        let Self {
            key,
            before,
            after,
            expected,
        } = self;
        text!(
            "`{key}` stands between `{before}` and `{after}`, and no row has `{expected}`",
            "`{before}` 행과 `{after}` 행 사이에 `{key}` 행이 있고, `{expected}` 행은 없습니다"
        )
    }
}
