//! Finds broken quoting in a record, which the csv crate forgives.

/// A quoted field that is never closed, or is closed before its end.
pub(super) struct BrokenQuote {
    /// Counted from 0.
    pub(super) field: u16,
    /// The offset of the opening quote in the record.
    pub(super) opens: usize,
}

pub(super) fn first_broken_quote(record: &[u8], delimiter: u8) -> Option<BrokenQuote> {
    let mut at = 0;
    let mut field = 0_u16;
    while at < record.len() {
        if record[at] == b'"' {
            match end_of_quotes(record, at) {
                Some(end) if ends_field(&record[end..], delimiter) => at = end,
                _ => return Some(BrokenQuote { field, opens: at }),
            }
        }
        at += memchr::memchr(delimiter, &record[at..])? + 1;
        field = field.saturating_add(1);
    }
    None
}

/// The offset just past the closing quote of the field at `start`, or `start` if it has no quotes.
/// A doubled quote closes nothing.
pub(crate) fn end_of_quotes(text: &[u8], start: usize) -> Option<usize> {
    let mut at = start;
    while text.get(at) == Some(&b'"') {
        let inside = at + 1;
        at = inside + memchr::memchr(b'"', &text[inside..])? + 1;
    }
    Some(at)
}

/// Whether nothing but spaces stands before the next field.
fn ends_field(rest: &[u8], delimiter: u8) -> bool {
    rest.iter()
        .take_while(|byte| **byte != delimiter)
        .all(|byte| *byte == b' ')
}
