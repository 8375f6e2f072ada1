//! A finding's facts, which are put into words only when somebody reads them.

use std::fmt;
use std::sync::{Arc, OnceLock};

use super::facts::dangling_ref::DanglingRef;
use super::facts::hint::Hint;
use super::facts::overlay::under_overlays;
use super::facts::translation::TranslationFault;
use super::facts::{Fact, Wording};
use super::text::{Language, Text};

#[derive(Clone)]
pub(crate) struct Message {
    fact: Box<Fact>,
    hint: Option<Hint>,
    /// The overlays without which it would not arise.
    overlays: Option<Arc<[Arc<str>]>>,
    /// Kept, because the library lends messages out as `&str`.
    worded: OnceLock<Box<Text>>,
}

impl Message {
    pub(crate) fn new(fact: impl Into<Fact>) -> Self {
        Self {
            fact: Box::new(fact.into()),
            hint: None,
            overlays: None,
            worded: OnceLock::new(),
        }
    }

    pub(super) fn with_hint(self, hint: Hint) -> Self {
        Self {
            hint: Some(hint),
            worded: OnceLock::new(),
            ..self
        }
    }

    pub(super) fn under_overlays(self, names: Vec<Arc<str>>) -> Self {
        Self {
            overlays: (!names.is_empty()).then(|| names.into()),
            worded: OnceLock::new(),
            ..self
        }
    }

    pub(crate) fn overlays(&self) -> &[Arc<str>] {
        self.overlays.as_deref().unwrap_or_default()
    }

    /// What it says, less the details in which one fault may differ from overlay to overlay.
    pub(crate) fn gist(&self) -> String {
        match &*self.fact {
            Fact::DanglingRef(DanglingRef::NoRow { key, .. }) => key.clone(),
            Fact::FailedRule(failed) => failed.stated.condition.clone(),
            Fact::TranslationFault(TranslationFault::ManyMissing { column, .. }) => {
                column.to_string()
            }
            fact => fact.message().en,
        }
    }

    fn with_overlays(&self, text: Text) -> Text {
        match &self.overlays {
            Some(names) => text.then(&under_overlays(names)),
            None => text,
        }
    }

    pub(crate) fn fact(&self) -> &Fact {
        &self.fact
    }

    /// The message in every language.
    pub(crate) fn text(&self) -> &Text {
        self.worded.get_or_init(|| {
            let message = self.fact.message();
            Box::new(self.with_overlays(match self.hint {
                Some(hint) => message.then(&hint.text()),
                None => message,
            }))
        })
    }

    pub(crate) fn get(&self, language: Language) -> &str {
        self.text().get(language)
    }

    /// A sentence about all the findings of one rule and column that share this one's cause.
    pub(crate) fn cause(&self) -> Option<Text> {
        Some(self.with_overlays(self.fact.cause()?))
    }
}

impl PartialEq for Message {
    fn eq(&self, other: &Self) -> bool {
        self.fact == other.fact && self.hint == other.hint && self.overlays == other.overlays
    }
}

impl fmt::Debug for Message {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.text().en.fmt(f)
    }
}
