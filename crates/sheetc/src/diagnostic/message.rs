//! A finding's facts, which are put into words only when somebody reads them.

use std::fmt;
use std::sync::OnceLock;

use super::facts::hint::Hint;
use super::facts::{Fact, Wording};
use super::text::{Language, Text};

#[derive(Clone)]
pub(crate) struct Message {
    fact: Box<Fact>,
    hint: Option<Hint>,
    /// Kept, because the library lends messages out as `&str`.
    worded: OnceLock<Box<Text>>,
}

impl Message {
    pub(crate) fn new(fact: impl Into<Fact>) -> Self {
        Self {
            fact: Box::new(fact.into()),
            hint: None,
            worded: OnceLock::new(),
        }
    }

    pub(super) fn with_hint(self, hint: Hint) -> Self {
        Self {
            fact: self.fact,
            hint: Some(hint),
            worded: OnceLock::new(),
        }
    }

    pub(crate) fn fact(&self) -> &Fact {
        &self.fact
    }

    /// The message in every language.
    pub(crate) fn text(&self) -> &Text {
        self.worded.get_or_init(|| {
            let message = self.fact.message();
            Box::new(match self.hint {
                Some(hint) => message.then(&hint.text()),
                None => message,
            })
        })
    }

    pub(crate) fn get(&self, language: Language) -> &str {
        self.text().get(language)
    }

    /// A sentence about all the findings of one rule and column that share this one's cause.
    pub(crate) fn cause(&self) -> Option<Text> {
        self.fact.cause()
    }
}

impl PartialEq for Message {
    fn eq(&self, other: &Self) -> bool {
        self.fact == other.fact && self.hint == other.hint
    }
}

impl fmt::Debug for Message {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.text().en.fmt(f)
    }
}
