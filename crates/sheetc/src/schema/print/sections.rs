//! A TOML file that is put together from top to bottom: headers, keys and comments.

use std::ops::Range;

use toml_edit::{ArrayOfTables, DocumentMut, Item, Key, Table, Value};

use super::spans::SpanRecorder;
use super::values::{KeyValues, key, named_key};
use crate::escape;
use crate::schema::document::At;

/// One step of a header such as `[tables.Item.columns]`.
pub(super) enum HeaderStep<'s, 'a> {
    Word(&'s str),
    /// A name in the first header that holds it, which is where findings about it point.
    Declares(&'a mut At<String>),
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum SectionKind {
    /// `[header]`.
    #[default]
    Table,
    /// `[[header]]`.
    ListElement,
}

/// A header and the keys below it. The keys at the top of the file have an empty path.
#[derive(Default)]
struct TomlSection {
    kind: SectionKind,
    /// The blank lines and comments above the header.
    above: String,
    path: Vec<Key>,
    pairs: Vec<(Key, Value)>,
}

#[derive(Default)]
pub(super) struct TomlFile<'a> {
    spans: SpanRecorder<'a>,
    finished: Vec<TomlSection>,
    current: TomlSection,
    /// The blank lines and comments that will stand above the next header.
    above_next: String,
    /// The position of the latest header's first token.
    header_start: usize,
}

impl<'a> TomlFile<'a> {
    /// A file that opens with some lines of comment.
    pub(super) fn new(comments: &[String]) -> Self {
        let mut file = Self::default();
        file.comments(comments);
        file.current.above = std::mem::take(&mut file.above_next);
        file
    }

    /// A blank line, unless the file is still empty.
    pub(super) fn blank_line(&mut self) {
        if self.spans.count() > 0 {
            self.above_next.push('\n');
        }
    }

    pub(super) fn comments(&mut self, lines: &[String]) {
        for line in lines {
            let line = comment(line, &mut self.spans);
            self.above_next.extend([&line, "\n"]);
        }
    }

    /// Puts a comment at the end of the line of the latest key.
    pub(super) fn comment_after_key(&mut self, text: &str) {
        if let Some((_, value)) = self.current.pairs.last_mut() {
            let comment = comment(text, &mut self.spans);
            value.decor_mut().set_suffix(format!("  {comment}"));
        }
    }

    pub(super) fn header<'s>(
        &mut self,
        kind: SectionKind,
        steps: impl IntoIterator<Item = HeaderStep<'s, 'a>>,
    ) {
        let is_list = kind == SectionKind::ListElement;
        self.header_start = self.spans.count();
        self.spans.note(if is_list { "[[" } else { "[" });
        let path = steps
            .into_iter()
            .map(|step| match step {
                HeaderStep::Word(word) => key(word, &mut self.spans),
                HeaderStep::Declares(name) => named_key(name, &mut self.spans),
            })
            .collect();
        self.spans.note(if is_list { "]]" } else { "]" });
        let next = TomlSection {
            kind,
            above: std::mem::take(&mut self.above_next),
            path,
            pairs: Vec::new(),
        };
        let finished = std::mem::replace(&mut self.current, next);
        self.finished.push(finished);
    }

    /// Has `span` cover the header that was just written.
    pub(super) fn place_at_header(&mut self, span: &'a mut Range<usize>) {
        self.spans.cover_from(self.header_start, span);
    }

    /// The keys below the latest header.
    pub(super) fn keys(&mut self) -> KeyValues<'_, 'a> {
        KeyValues {
            spans: &mut self.spans,
            pairs: &mut self.current.pairs,
        }
    }

    /// Gives the text, and sets the spans of all that was written.
    pub(super) fn finish(mut self) -> String {
        self.finished.push(self.current);
        let mut document = DocumentMut::new();
        for (section, position) in self.finished.into_iter().zip(0..) {
            section.add_to(&mut document, position);
        }
        document.set_trailing(self.above_next);
        let text = document.to_string();
        self.spans.finish(&text);
        text
    }
}

impl TomlSection {
    fn add_to(self, document: &mut DocumentMut, position: isize) {
        let mut table = Table::new();
        table.decor_mut().set_prefix(self.above);
        table.set_position(Some(position));
        for (key, value) in self.pairs {
            table.insert_formatted(&key, Item::Value(value));
        }
        let Some((name, outer)) = self.path.split_last() else {
            *document.as_table_mut() = table;
            return;
        };
        let Some(parent) = table_at(document.as_table_mut(), outer) else {
            return;
        };
        if self.kind == SectionKind::Table {
            parent.insert_formatted(name, Item::Table(table));
            return;
        }
        let list = parent
            .entry_format(name)
            .or_insert(ArrayOfTables::new().into());
        if let Some(list) = list.as_array_of_tables_mut() {
            list.push(table);
        }
    }
}

/// The table at a path. Those on the way that do not exist yet are made, with no header of their
/// own.
fn table_at<'t>(mut table: &'t mut Table, path: &[Key]) -> Option<&'t mut Table> {
    for step in path {
        let mut headless = Table::new();
        headless.set_implicit(true);
        let inner = table.entry_format(step).or_insert(Item::Table(headless));
        table = inner.as_table_mut()?;
    }
    Some(table)
}

fn comment(text: &str, spans: &mut SpanRecorder<'_>) -> String {
    let comment = format!("# {}", escape::terminal(text));
    spans.note(&comment);
    comment
}
