//! Decides where a record with a broken quote was meant to end, so that it costs one row and the
//! rows after it keep their addresses.

use super::quotes::end_of_quotes;
use crate::sheet::lines::is_line_break;

/// No cell is taken to run on for more lines than this.
const MOST_LINES_IN_CELL: usize = 100;

pub(super) struct BrokenRecord<'a> {
    /// The whole file.
    pub(super) text: &'a [u8],
    pub(super) delimiter: u8,
    /// The offset of the quote that opens the broken field.
    pub(super) opens: usize,
    pub(super) fields_before: usize,
    /// How many fields the last sound record had.
    pub(super) usual_fields: usize,
}

/// A record, or the rest of one, whose quotes are all as they should be.
struct SoundFields {
    end: usize,
    count: usize,
    has_quoted_field: bool,
}

impl BrokenRecord<'_> {
    /// The offset of the line end after the record.
    pub(super) fn end(&self) -> usize {
        let Some(closed) = self.end_of_cell() else {
            return self.end_by_counting_fields();
        };
        let rest = self.sound_fields(closed);
        rest.map_or_else(|| self.end_of_line(closed), |rest| rest.end)
    }

    /// The offset past the quote that was meant to close the cell, if one comes before the next row.
    fn end_of_cell(&self) -> Option<usize> {
        // In `"he said "stop", and left"`, the quote after `stop` closes only the quotation.
        let mut is_in_quotation = false;
        let mut lines = 1;
        let mut at = self.opens + 1;
        while let Some(&byte) = self.text.get(at) {
            if is_line_break(byte) {
                at = self.next_line(at)?;
                lines += 1;
                if lines > MOST_LINES_IN_CELL || self.starts_row_with_quotes(at) {
                    return None;
                }
                continue;
            }
            if byte == b'"' {
                if is_in_quotation {
                    is_in_quotation = false;
                } else if self.text.get(at + 1) == Some(&b'"') {
                    at += 1;
                } else if self.ends_field(at + 1) {
                    return Some(at + 1);
                } else {
                    // A quote after a letter or a digit, as in `5" nail`, opens nothing.
                    let before = self.text[at - 1];
                    is_in_quotation = before.is_ascii() && !before.is_ascii_alphanumeric();
                }
            }
            at += 1;
        }
        None
    }

    /// With no closing quote to go by, takes lines until the record has as many fields as is usual.
    fn end_by_counting_fields(&self) -> usize {
        let mut end = self.end_of_line(self.opens);
        let mut fields = self.fields_before + 1 + self.delimiters_to_line_end(self.opens);
        while let Some(line) = self.next_line(end) {
            let delimiters = self.delimiters_to_line_end(line);
            let is_whole_row = delimiters + 1 >= self.usual_fields;
            let is_only_text = delimiters == 0 && self.end_of_line(line) > line;
            if is_whole_row || (fields >= self.usual_fields && !is_only_text) {
                break;
            }
            fields += delimiters;
            end = self.end_of_line(line);
        }
        end
    }

    fn starts_row_with_quotes(&self, line: usize) -> bool {
        self.sound_fields(line)
            .is_some_and(|row| row.has_quoted_field && row.count >= self.usual_fields)
    }

    /// The fields from `start` to the end of their record.
    fn sound_fields(&self, start: usize) -> Option<SoundFields> {
        let mut fields = SoundFields {
            end: start,
            count: 0,
            has_quoted_field: false,
        };
        loop {
            let unquoted = end_of_quotes(self.text, fields.end)?;
            let is_quoted = unquoted > fields.end;
            if is_quoted && !self.ends_field(unquoted) {
                return None;
            }
            let separator = memchr::memchr3(self.delimiter, b'\r', b'\n', &self.text[unquoted..]);
            fields.end = separator.map_or(self.text.len(), |at| unquoted + at);
            fields.count += 1;
            fields.has_quoted_field |= is_quoted;
            if self.text.get(fields.end) != Some(&self.delimiter) {
                return Some(fields);
            }
            fields.end += 1;
        }
    }

    /// Whether nothing but spaces stands between an offset and the next field or line.
    fn ends_field(&self, at: usize) -> bool {
        let mut rest = self.text[at..].iter().copied();
        let next = rest.find(|byte| *byte != b' ' || *byte == self.delimiter);
        next.is_none_or(|byte| byte == self.delimiter || is_line_break(byte))
    }

    fn delimiters_to_line_end(&self, from: usize) -> usize {
        memchr::memchr_iter(self.delimiter, &self.text[from..self.end_of_line(from)]).count()
    }

    fn end_of_line(&self, from: usize) -> usize {
        let line_end = memchr::memchr2(b'\n', b'\r', &self.text[from..]);
        line_end.map_or(self.text.len(), |at| from + at)
    }

    /// The start of the line after the one that ends at an offset.
    fn next_line(&self, line_end: usize) -> Option<usize> {
        match self.text[line_end..] {
            [] => None,
            [b'\r', b'\n', ..] => Some(line_end + "\r\n".len()),
            _ => Some(line_end + 1),
        }
    }
}
