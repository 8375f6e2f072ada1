//! A project file's text, and the places in it.

use std::{ops::Range, sync::Arc};

use crate::diagnostic::{FileName, Location, Span};

/// A project file's text, kept so that findings can show their line.
#[derive(Clone, Debug)]
pub(crate) struct SourceText {
    pub(crate) file: FileName,
    pub(crate) text: Arc<str>,
    line_starts: Arc<[usize]>,
}

impl SourceText {
    pub(super) fn new(file: &FileName, text: &str) -> Self {
        let line_starts = [0]
            .into_iter()
            .chain(text.match_indices('\n').map(|(at, _)| at + 1))
            .collect();
        Self {
            file: file.clone(),
            text: text.into(),
            line_starts,
        }
    }

    pub(super) fn locate(&self, span: &Range<usize>) -> Location {
        let line = self
            .line_starts
            .partition_point(|start| *start <= span.start) as u32;
        Location {
            line: Some(line),
            span: Some(Span {
                start: span.start as u32,
                end: span.end as u32,
            }),
            ..Location::file(&self.file)
        }
    }

    /// The place of `part` inside the value at `span`, or of the whole value.
    pub(super) fn locate_part(&self, span: &Range<usize>, part: &str) -> Location {
        let is_word = |c: Option<char>| c.is_some_and(|c| c.is_alphanumeric() || c == '_');
        let value = self.text.get(span.clone()).unwrap_or_default();
        let alone = |at: &usize| {
            !is_word(value[..*at].chars().next_back())
                && !is_word(value[at + part.len()..].chars().next())
        };
        let found = value
            .match_indices(part)
            .map(|(at, _)| at)
            .find(alone)
            .filter(|_| !part.is_empty());
        self.locate(&found.map_or(span.clone(), |at| {
            span.start + at..span.start + at + part.len()
        }))
    }
}
