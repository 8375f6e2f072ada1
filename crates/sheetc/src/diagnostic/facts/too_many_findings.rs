//! A list of findings was cut short.

use super::Wording;
use crate::diagnostic::{Rule, Text, text};

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct TooManyFindings {
    pub(crate) most: usize,
}

impl Wording for TooManyFindings {
    fn rule(&self) -> Rule {
        Rule::LimitExceeded
    }

    fn message(&self) -> Text {
        let most = self.most;
        text!(
            "there are more than {most} findings here, and the rest are not listed",
            "여기에 문제가 {most}개 넘게 있어 나머지는 표시하지 않습니다"
        )
    }
}
