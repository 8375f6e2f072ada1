//! Replaces fields of a text file, and copies every other byte.

mod fields;
mod splice;

pub(super) use self::fields::{WrittenField, written_fields};
use self::splice::EncodedSplice;
pub(super) use self::splice::encode;
use super::cell_edit::{CellEdits, CellPlace, is_plain_number};
use super::refusal::{Refusal, RefusedCells};
use crate::sheet::Request;
use crate::sheet::raw::TextFile;

pub(super) fn patch(
    bytes: &[u8],
    request: &Request<'_>,
    edits: &CellEdits,
    refused: &mut RefusedCells,
) -> Result<Vec<u8>, Refusal> {
    let file = TextFile::decode(bytes, request)?;
    let content = file.content();
    let delimiter = file.dialect.delimiter;
    let file_line_end = first_line_end(content);
    let mut splice = EncodedSplice::new(bytes, &file.decoded.text, file.decoded.encoding);
    let fields = written_fields(content.as_bytes(), file.dialect.sep_line_len, delimiter);
    for WrittenField { address, range } in fields {
        let place = CellPlace {
            sheet: None,
            address,
        };
        let Some(new) = edits.get(&place) else {
            continue;
        };
        let old = &content[range.clone()];
        // Excel ends rows with CRLF and the lines of a cell with LF, so the cell's own comes first.
        let line_end = first_line_end(old).or(file_line_end).unwrap_or("\n");
        let field = new_field(old, &new.text.replace('\n', line_end), delimiter.into());
        match field.and_then(|field| splice.encode(field)) {
            Ok(field) => splice.replace(range, &field)?,
            Err(refusal) => {
                refused.insert(place, refusal);
            }
        }
    }
    splice.finish()
}

pub(super) fn first_line_end(text: &str) -> Option<&'static str> {
    let from_line_end = &text[text.find(['\r', '\n'])?..];
    let mut line_ends = ["\r\n", "\r", "\n"].into_iter();
    line_ends.find(|line_end| from_line_end.starts_with(line_end))
}

/// The field to write in place of the `old` one, in quotes if that had them or this needs them.
fn new_field(old: &str, text: &str, delimiter: char) -> Result<String, Refusal> {
    if old.trim_start_matches('"').starts_with('=') {
        return Err(Refusal::FormulaResult);
    }
    if would_become_formula(text) && !starts_alike(old, text) {
        return Err(Refusal::WouldBecomeFormula);
    }
    // A quote inside a bare field, as in `5" nail`, may stay as it was.
    let has_new_quote = text.starts_with('"') || (text.contains('"') && !old.contains('"'));
    if old.starts_with('"') || has_new_quote || text.contains([delimiter, '\r', '\n']) {
        Ok(format!("\"{}\"", text.replace('"', "\"\"")))
    } else {
        Ok(text.to_owned())
    }
}

/// A list such as `-1;1001` is no more of a formula with another element than it was.
fn starts_alike(old_field: &str, text: &str) -> bool {
    let old = old_field.trim_matches('"');
    would_become_formula(old) && old.starts_with('-') && text.starts_with('-')
}

fn would_become_formula(text: &str) -> bool {
    let starts_like_one =
        text.starts_with(['\t', '\r']) || text.trim_start().starts_with(['=', '+', '-', '@']);
    starts_like_one && !is_plain_number(text)
}
