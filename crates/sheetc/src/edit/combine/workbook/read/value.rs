//! A cell's value as it is written.

use std::borrow::Cow;

use crate::edit::combine::workbook::xml::{Document, Element, is_true, unescaped};
use crate::sheet::raw::without_excel_escapes;

/// What a cell's `t` attribute says.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum ValueKind {
    Number,
    SharedText,
    InlineText,
    ResultText,
    Bool,
    Error,
    Date,
}

impl ValueKind {
    #[inline]
    pub(super) fn of(written: &str) -> Self {
        match written {
            "s" => Self::SharedText,
            "inlineStr" => Self::InlineText,
            "str" => Self::ResultText,
            "b" => Self::Bool,
            "e" => Self::Error,
            "d" => Self::Date,
            _ => Self::Number,
        }
    }
}

/// The texts are still escaped.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Value<'a> {
    Empty,
    Number(&'a str),
    Text(Text<'a>),
    Bool(bool),
    Error(&'a str),
    Date(&'a str),
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Text<'a> {
    Plain(&'a str),
    /// Elements for runs, each with its own font, or for a pronunciation.
    Rich(&'a str),
}

impl<'a> Value<'a> {
    #[inline]
    pub(super) fn of(kind: ValueKind, stored: &'a str) -> Self {
        match kind {
            _ if stored.is_empty() => Self::Empty,
            ValueKind::Number => Self::Number(stored),
            ValueKind::SharedText | ValueKind::InlineText => Self::of_item(stored),
            ValueKind::ResultText => Self::Text(Text::Plain(stored)),
            ValueKind::Bool => Self::Bool(is_true(stored)),
            ValueKind::Error => Self::Error(stored),
            ValueKind::Date => Self::Date(stored),
        }
    }

    #[inline]
    fn of_item(item: &'a str) -> Self {
        let mut openings = memchr::memchr_iter(b'<', item.as_bytes());
        match (openings.next(), openings.next(), openings.next()) {
            (_, None, _) => Self::Empty,
            (Some(0), Some(end), None) => match item[..end].split_once('>') {
                Some((_, "")) => Self::Empty,
                Some((tag, text)) if !tag.ends_with('/') => Self::Text(Text::Plain(text)),
                _ => Self::Text(Text::Rich(item)),
            },
            _ => Self::Text(Text::Rich(item)),
        }
    }
}

impl Text<'_> {
    /// An element around its runs, if it has such.
    pub(crate) fn item(self) -> Option<Element> {
        let Self::Rich(runs) = self else {
            return None;
        };
        Some(Document::parse(format!("<si>{runs}</si>").as_bytes())?.root)
    }

    /// As it shows.
    pub(crate) fn plain(self) -> String {
        let text: Cow<'_, str> = match (self, self.item()) {
            (_, Some(item)) => {
                let runs = item.named("r").flat_map(|run| run.named("t"));
                item.named("t").chain(runs).map(Element::text).collect()
            }
            (Self::Plain(text) | Self::Rich(text), None) => unescaped(text),
        };
        without_excel_escapes(&text).replace("\r\n", "\n")
    }
}
