//! Text that lines up in a terminal, where a Korean letter is two columns wide.

use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use crate::escape::terminal;

pub(in crate::report) struct Snippet {
    pub(in crate::report) lines: Vec<SnippetLine>,
    /// What goes under the last line.
    pub(in crate::report) marks: String,
}

pub(in crate::report) struct SnippetLine {
    /// The row's or the line's number, counted from 1.
    pub(in crate::report) number: Option<u32>,
    pub(in crate::report) text: String,
}

/// A user's text, made safe for a terminal and cut to a width.
pub(super) fn fitted(text: &str, widest: usize) -> String {
    let text = terminal(text);
    if text.width() <= widest {
        return text.into_owned();
    }
    let mut kept = String::new();
    let mut width = 0;
    for c in text.chars() {
        width += c.width().unwrap_or(0);
        // The last column is for the ellipsis.
        if width >= widest {
            break;
        }
        kept.push(c);
    }
    kept + "…"
}

/// At least one caret, after some spaces.
pub(super) fn carets(indent: usize, count: usize) -> String {
    " ".repeat(indent) + &"^".repeat(count.max(1))
}

pub(super) fn padded(text: &str, width: usize) -> String {
    text.to_owned() + &" ".repeat(width.saturating_sub(text.width()))
}
