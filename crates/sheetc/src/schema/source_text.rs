//! A project file's text, and the places in it.

use std::ops::Range;
use std::sync::Arc;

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
        let later_starts = text.match_indices('\n').map(|(at, _)| at + 1);
        Self {
            file: file.clone(),
            text: text.into(),
            line_starts: std::iter::once(0).chain(later_starts).collect(),
        }
    }

    /// The line of a byte, counted from 1.
    pub(super) fn line_of(&self, byte: usize) -> u32 {
        self.line_starts.partition_point(|start| *start <= byte) as u32
    }

    pub(super) fn locate(&self, span: &Range<usize>) -> Location {
        Location {
            line: Some(self.line_of(span.start)),
            span: Some(Span {
                start: span.start as u32,
                end: span.end as u32,
            }),
            ..Location::file(&self.file)
        }
    }

    /// The place of `part` inside the value at `span`, or else of the whole value.
    pub(super) fn locate_part(&self, span: &Range<usize>, part: &str) -> Location {
        let value = self.text.get(span.clone()).unwrap_or_default();
        let Some(offset) = find_whole_word(value, part) else {
            return self.locate(span);
        };
        let start = span.start + offset;
        self.locate(&(start..start + part.len()))
    }
}

/// Where `word` first stands in `text` other than as a part of a longer name.
fn find_whole_word(text: &str, word: &str) -> Option<usize> {
    if word.is_empty() {
        return None;
    }
    let is_in_name = |c: char| c.is_alphanumeric() || c == '_';
    let mut starts = text.match_indices(word).map(|(at, _)| at);
    starts.find(|at| {
        !text[..*at].ends_with(is_in_name) && !text[at + word.len()..].starts_with(is_in_name)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_part_is_found_only_as_a_whole_word() {
        let source = SourceText::new(&FileName::new("a.toml"), "x = 1\ny = \"max_hp > hp\"");
        let value = 10..23;
        let part = source.locate_part(&value, "hp");
        assert_eq!(part.line, Some(2));
        assert_eq!(part.span, Some(Span { start: 20, end: 22 }));
        assert_eq!(source.locate_part(&value, "max"), source.locate(&value));
        assert_eq!(source.locate_part(&value, ""), source.locate(&value));
    }
}
