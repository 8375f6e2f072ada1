//! Why a condition does not compile. Only its first mistake is reported.

use std::ops::Range;

use syn::spanned::Spanned;

use crate::diagnostic::Finding;
use crate::diagnostic::facts::Fact;
use crate::diagnostic::facts::schema::{NameList, RuleMistake, UnknownName};
use crate::schema::source_text::SourceText;
use crate::suggest::closest;

pub(in crate::schema) type Compiled<T> = Result<T, CompileError>;

pub(in crate::schema) enum CompileError {
    /// The condition reads a column whose type has been reported as wrong.
    AlreadyReported,
    Mistake {
        fact: Box<Fact>,
        /// The text at fault, or none if it is the whole condition.
        part: String,
        suggestion: Option<String>,
    },
}

impl CompileError {
    pub(super) fn in_whole(mistake: RuleMistake) -> Self {
        Self::at("", mistake)
    }

    pub(super) fn at(part: &str, mistake: RuleMistake) -> Self {
        Self::suggesting(part, mistake, None)
    }

    pub(super) fn suggesting(
        part: &str,
        fact: impl Into<Fact>,
        suggestion: Option<String>,
    ) -> Self {
        Self::Mistake {
            fact: Box::new(fact.into()),
            part: part.to_owned(),
            suggestion,
        }
    }

    pub(super) fn unknown_name<'a>(
        name: &str,
        among: NameList,
        known: impl IntoIterator<Item = &'a str>,
    ) -> Self {
        let fact = UnknownName {
            name: name.to_owned(),
            among,
        };
        Self::suggesting(name, fact, closest(name, known).map(str::to_owned))
    }

    pub(super) fn unsupported(syntax: &impl Spanned) -> Self {
        let part = text_of(syntax);
        Self::at(&part, RuleMistake::Unsupported { part: part.clone() })
    }

    /// The finding for a condition that is written at `span`.
    pub(in crate::schema) fn into_finding(
        self,
        source: &SourceText,
        span: &Range<usize>,
    ) -> Option<Finding> {
        let Self::Mistake {
            fact,
            part,
            suggestion,
        } = self
        else {
            return None;
        };
        let finding = Finding::new(*fact, source.locate_part(span, &part));
        Some(finding.with_value(part).suggesting(suggestion))
    }
}

/// A part of a condition as it is written.
pub(super) fn text_of(syntax: &impl Spanned) -> String {
    syntax.span().source_text().unwrap_or_default()
}
