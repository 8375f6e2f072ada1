//! Says what to type in place of a text that is no variant of its enum.

use std::borrow::Cow;
use std::collections::HashMap;
use std::sync::Arc;

use super::problem::Problem;
use crate::diagnostic::Col;
use crate::diagnostic::facts::unknown_variant::UnknownVariant;
use crate::schema::Enum;
use crate::suggest::Suggester;

/// Remembers its advice, because one wrong spelling is often copied down a whole column.
#[derive(Default)]
pub(super) struct VariantAdviser {
    /// Each enum is known by its address.
    by_enum: HashMap<usize, EnumAdvice>,
}

struct EnumAdvice {
    /// The spellings to list for a text in ASCII.
    for_ascii: Arc<[String]>,
    /// The spellings to list for any other. Someone who types Korean wants to see the Korean ones.
    for_other_scripts: Arc<[String]>,
    /// A suggester changes its method after many questions. Each column has its own, so that the
    /// answers do not depend on which columns share a thread.
    by_column: HashMap<Col, ColumnAdvice>,
}

struct ColumnAdvice {
    suggester: Suggester<'static>,
    /// The suggestion for each text so far.
    suggestions: HashMap<String, Option<String>>,
}

impl VariantAdviser {
    #[cold]
    pub(super) fn problem(&mut self, definition: &Arc<Enum>, text: &str, col: Col) -> Problem {
        let advice = self
            .by_enum
            .entry(Arc::as_ptr(definition).addr())
            .or_insert_with(|| EnumAdvice::new(definition));
        let suggestion = advice.suggestion(definition, text, col);
        let spellings = match suggestion {
            Some(_) => None,
            None if text.is_ascii() => Some(advice.for_ascii.clone()),
            None => Some(advice.for_other_scripts.clone()),
        };
        let fact = UnknownVariant {
            value: text.to_owned(),
            enum_name: definition.item.name.clone(),
            declared_at: definition.item.at.clone(),
            spellings,
            listed_in: definition.listed_in.clone(),
        };
        Problem::new(fact, col)
            .with_value(text)
            .suggesting(suggestion)
    }
}

impl EnumAdvice {
    fn new(definition: &Enum) -> Self {
        Self {
            for_ascii: preferred_spellings(definition, str::is_ascii),
            for_other_scripts: preferred_spellings(definition, |name| !name.is_ascii()),
            by_column: HashMap::new(),
        }
    }

    fn suggestion(&mut self, definition: &Enum, text: &str, col: Col) -> Option<String> {
        let column = self.by_column.entry(col).or_insert_with(|| ColumnAdvice {
            suggester: Suggester::new(definition.spellings.keys().cloned().map(Cow::Owned), 0),
            suggestions: HashMap::new(),
        });
        column
            .suggestions
            .entry(text.to_owned())
            .or_insert_with(|| column.suggester.suggest_next(text).map(str::to_owned))
            .clone()
    }
}

/// The spellings that are preferred or, if none is, all of them.
fn preferred_spellings(definition: &Enum, is_preferred: fn(&str) -> bool) -> Arc<[String]> {
    let all = definition.spellings.keys();
    if all.clone().any(|name| is_preferred(name)) {
        all.filter(|name| is_preferred(name)).cloned().collect()
    } else {
        all.cloned().collect()
    }
}
