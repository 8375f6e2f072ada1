//! Where each field of a text file is written, which the csv crate does not tell.

use std::ops::Range;

use crate::diagnostic::{Address, Col};
use crate::sheet::raw::end_of_quotes;

pub(in crate::edit) struct WrittenField {
    pub(in crate::edit) address: Address,
    /// Its bytes in the text, quotes included.
    pub(in crate::edit) range: Range<usize>,
}

/// The fields from the offset `start` on, in a text whose quotes are all closed.
pub(in crate::edit) fn written_fields(
    text: &[u8],
    mut start: usize,
    delimiter: u8,
) -> impl Iterator<Item = WrittenField> {
    let mut address = Address {
        row: 0,
        col: Col(0),
    };
    std::iter::from_fn(move || {
        let end = end_of_field(text, start, delimiter)?;
        let field = WrittenField {
            address,
            range: start..end,
        };
        if text.get(end) == Some(&delimiter) {
            address.col = Col(address.col.0.saturating_add(1));
        } else {
            address.row += 1;
            address.col = Col(0);
        }
        let separator_len = if text[end..].starts_with(b"\r\n") {
            2
        } else {
            1
        };
        start = end + separator_len;
        Some(field)
    })
}

fn end_of_field(text: &[u8], start: usize, delimiter: u8) -> Option<usize> {
    let unquoted = end_of_quotes(text, start)?;
    let separator = memchr::memchr3(delimiter, b'\r', b'\n', text.get(unquoted..)?);
    Some(separator.map_or(text.len(), |at| unquoted + at))
}
