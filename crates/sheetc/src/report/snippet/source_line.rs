//! Shows a finding in its line of a project file.

use unicode_width::UnicodeWidthStr;

use super::drawing::{Snippet, SnippetLine, carets, fitted};
use crate::diagnostic::{Location, Span};
use crate::escape::terminal;
use crate::schema::Schema;

const WIDEST_LINE: usize = 120;
/// How many characters are shown before the fault, so that it is never cut off.
const LONGEST_LEAD_IN: usize = WIDEST_LINE / 2;

pub(super) fn draw(schema: &Schema, location: &Location, span: Span) -> Option<Snippet> {
    let source = schema
        .files
        .iter()
        .find(|source| source.file == location.file)?;
    let (before, after) = source.text.split_at_checked(span.start as usize)?;
    let lead_in = lead_in(before.rsplit('\n').next()?);
    let rest_of_line = after.lines().next().unwrap_or_default();

    let length = span.end.saturating_sub(span.start) as usize;
    let at_fault = rest_of_line.get(..length).unwrap_or(rest_of_line);
    let room = WIDEST_LINE.saturating_sub(lead_in.width());
    let line = SnippetLine {
        number: location.line,
        text: fitted(&format!("{lead_in}{rest_of_line}"), WIDEST_LINE),
    };
    Some(Snippet {
        lines: vec![line],
        marks: carets(lead_in.width(), terminal(at_fault).width().min(room)),
    })
}

/// The end of what comes before the fault in its line.
fn lead_in(start_of_line: &str) -> String {
    match start_of_line.char_indices().rev().nth(LONGEST_LEAD_IN) {
        Some((start, _)) => format!("…{}", terminal(&start_of_line[start..])),
        None => terminal(start_of_line).into_owned(),
    }
}
