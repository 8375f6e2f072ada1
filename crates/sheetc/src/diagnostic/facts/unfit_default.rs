//! A `default` is not a value that its column can hold.

use super::{Fact, Wording};
use crate::diagnostic::{Rule, Text, text};

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct UnfitDefault {
    /// What would be wrong with a cell that held it.
    pub(crate) why: Box<Fact>,
}

impl Wording for UnfitDefault {
    fn rule(&self) -> Rule {
        Rule::InvalidSchema
    }

    fn message(&self) -> Text {
        let why = self.why.message();
        text!(
            "this `default` does not fit: {why}",
            "이 `default`는 쓸 수 없습니다: {why}",
            why
        )
    }
}
