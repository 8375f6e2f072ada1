//! `suspicious-value`: with no project file, an id is a slip although no reference is broken by it.

use super::Wording;
use crate::diagnostic::{Rule, Text, quoted, text};

/// A number stands far above the rest of its column, because one of its digits is doubled.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct OutlyingId {
    pub(crate) id: i64,
    pub(crate) greatest_other: i64,
}

impl Wording for OutlyingId {
    fn rule(&self) -> Rule {
        Rule::SuspiciousValue
    }

    fn message(&self) -> Text {
        let Self { id, greatest_other } = self;
        text!(
            "`{id}` may have a digit typed twice: the other ids of its column go up to `{greatest_other}`",
            "`{id}` 값에 숫자가 두 번 입력된 것 같습니다. 이 열의 다른 ID는 `{greatest_other}` 이하입니다"
        )
    }
}

/// A number has one digit fewer than every other id of its column.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct ShortId {
    pub(crate) id: i64,
    /// How many digits the others have.
    pub(crate) length: u32,
    pub(crate) meant: i64,
}

impl Wording for ShortId {
    fn rule(&self) -> Rule {
        Rule::SuspiciousValue
    }

    fn message(&self) -> Text {
        let Self { id, length, .. } = self;
        text!(
            "`{id}` may have lost a digit: the other ids of its column have {length}",
            "`{id}` 값에서 숫자가 하나 빠진 것 같습니다. 이 열의 다른 ID는 {length}자리입니다"
        )
    }
}

/// A key does not go on from the row beside it, and is a slip of the number that would.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct KeyOutOfStep {
    pub(crate) key: i64,
    pub(crate) neighbour: i64,
    pub(crate) expected: i64,
}

impl Wording for KeyOutOfStep {
    fn rule(&self) -> Rule {
        Rule::SuspiciousValue
    }

    fn message(&self) -> Text {
        let Self {
            key,
            neighbour,
            expected,
        } = self;
        text!(
            "`{key}` stands next to `{neighbour}`, and no row has `{expected}`",
            "`{neighbour}` 행 바로 옆에 `{key}` 행이 있고, `{expected}` 행은 없습니다"
        )
    }
}

/// An id that nothing else uses is nearly one that another column has.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct LoneId {
    pub(crate) id: String,
    pub(crate) known: String,
}

impl Wording for LoneId {
    fn rule(&self) -> Rule {
        Rule::SuspiciousValue
    }

    fn message(&self) -> Text {
        let id = quoted(&self.id);
        let known = quoted(&self.known);
        text!(
            "{id} is nearly {known}, which another column of the same ids has",
            "{id} 값이 같은 ID를 쓰는 다른 열의 {known} 값과 거의 같습니다"
        )
    }
}

/// A text is nearly the word with which its column says "empty".
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct MisspeltNull {
    pub(crate) typed: String,
    pub(crate) null: &'static str,
}

impl Wording for MisspeltNull {
    fn rule(&self) -> Rule {
        Rule::SuspiciousValue
    }

    fn message(&self) -> Text {
        let typed = quoted(&self.typed);
        let null = quoted(self.null);
        text!(
            "{typed} is nearly {null}, which means empty in this column",
            "{typed} 값이 이 열에서 빈 값을 뜻하는 {null} 값과 거의 같습니다"
        )
    }
}

/// A number that no table has is a slip of a key, in a column that has other keys of that table.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct NearlyAKey {
    pub(crate) id: i64,
    pub(crate) meant: i64,
    pub(crate) table: String,
}

impl Wording for NearlyAKey {
    fn rule(&self) -> Rule {
        Rule::SuspiciousValue
    }

    fn message(&self) -> Text {
        let Self { id, meant, table } = self;
        text!(
            "no other table has `{id}`, which is nearly `{meant}` of `{table}`; its column has more ids of that table",
            "`{id}` 값은 다른 어느 테이블에도 없고, `{table}` 테이블의 `{meant}` 값과 거의 같습니다. 이 열에는 그 테이블의 다른 ID도 있습니다"
        )
    }
}

/// A code is one key-stroke from the form that many others of its column have.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct OddCode {
    pub(crate) id: String,
    pub(crate) example: String,
    /// How many codes have the form of the example.
    pub(crate) alike: usize,
}

impl Wording for OddCode {
    fn rule(&self) -> Rule {
        Rule::SuspiciousValue
    }

    fn message(&self) -> Text {
        let id = quoted(&self.id);
        let example = quoted(&self.example);
        let alike = self.alike;
        text!(
            "{id} may be mistyped: {alike} other ids of its column are written like {example}",
            "{id} 값은 오타인 것 같습니다. 이 열의 다른 ID {alike}개는 {example} 형식입니다"
        )
    }
}
