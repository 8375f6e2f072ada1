//! Finds where each value of a document stands in its printed text.
//!
//! toml_edit knows the places only of what it has parsed. So the printer notes each token that it
//! hands over, in the order of the text: keys, single values, brackets and comments. Only spaces,
//! line breaks, `=`, `,` and `.` lie between them, and no token starts with one of those, so one
//! pass over the text finds them all.

use std::ops::Range;

#[derive(Default)]
pub(super) struct SpanRecorder<'a> {
    tokens: Vec<String>,
    requests: Vec<SpanRequest<'a>>,
}

/// A span that is to cover some tokens.
struct SpanRequest<'a> {
    tokens: Range<usize>,
    span: &'a mut Range<usize>,
}

impl<'a> SpanRecorder<'a> {
    /// Notes the next token of the text.
    pub(super) fn note(&mut self, token: impl Into<String>) {
        self.tokens.push(token.into());
    }

    /// How many tokens have been noted, which is the position of the next.
    pub(super) fn count(&self) -> usize {
        self.tokens.len()
    }

    /// Has `span` cover the tokens from position `first` to the last one noted.
    pub(super) fn cover_from(&mut self, first: usize, span: &'a mut Range<usize>) {
        let tokens = first..self.count();
        self.requests.push(SpanRequest { tokens, span });
    }

    /// Sets every span, given the finished text.
    pub(super) fn finish(self, text: &str) {
        let mut places = Vec::with_capacity(self.tokens.len());
        let mut end = 0;
        for token in &self.tokens {
            let Some(gap) = text[end..].find(token.as_str()) else {
                break;
            };
            let start = end + gap;
            end = start + token.len();
            places.push(start..end);
        }
        for request in self.requests {
            let covered = places.get(request.tokens).unwrap_or_default();
            if let (Some(first), Some(last)) = (covered.first(), covered.last()) {
                *request.span = first.start..last.end;
            }
        }
    }
}
