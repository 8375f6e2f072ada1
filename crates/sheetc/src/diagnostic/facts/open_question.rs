//! A column or a struct's field has a `question`.

use std::sync::Arc;

use super::Wording;
use crate::diagnostic::{Rule, Text, quoted, text};

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct OpenQuestion {
    pub(crate) column: Arc<str>,
    pub(crate) question: String,
}

impl Wording for OpenQuestion {
    fn rule(&self) -> Rule {
        Rule::OpenQuestion
    }

    fn message(&self) -> Text {
        let column = quoted(&self.column);
        let question = &self.question;
        text!(
            "open question about {column}: {question}",
            "{column} 열에 대해 확인할 질문: {question}"
        )
    }
}
