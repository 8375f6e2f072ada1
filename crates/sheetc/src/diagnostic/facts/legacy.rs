//! Findings that their stage still words itself. Nothing new may use this.

use std::sync::Arc;

use super::{Fact, Wording};
use crate::diagnostic::{Finding, Location, Message, Rule, Text};

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Legacy {
    rule: Rule,
    message: Text,
    cause: Option<Arc<Text>>,
}

impl Wording for Legacy {
    fn rule(&self) -> Rule {
        self.rule
    }

    fn message(&self) -> Text {
        self.message.clone()
    }

    fn cause(&self) -> Option<Text> {
        self.cause.as_deref().cloned()
    }
}

#[allow(dead_code)]
impl Finding {
    pub(crate) fn legacy(rule: Rule, location: Location, message: Text) -> Self {
        let cause = None;
        Self::new(
            Legacy {
                rule,
                message,
                cause,
            },
            location,
        )
    }

    pub(crate) fn because(self, cause: impl Into<Arc<Text>>) -> Self {
        self.reworded(|legacy| legacy.cause = Some(cause.into()))
    }

    pub(crate) fn legacy_then(self, next: &Text) -> Self {
        self.reworded(|legacy| legacy.message = legacy.message.clone().then(next))
    }

    fn reworded(mut self, change: impl FnOnce(&mut Legacy)) -> Self {
        if let Fact::Legacy(legacy) = self.message.fact() {
            let mut legacy = legacy.clone();
            change(&mut legacy);
            self.message = Message::new(legacy);
        }
        self
    }
}
