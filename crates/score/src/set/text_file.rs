//! Reads and writes delimited text.
//!
//! A CSV library would drop blank lines and choose its own quotes. Here every field that is not
//! edited is written back as it was, so that a planted fault is the only change.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

use super::sheet::{Cell, Sheet, Stored};

/// The lines in which the delimiters are counted: enough to get past a title.
const SAMPLED_LINES: usize = 10;

/// How a text file is written.
#[derive(Clone, Debug)]
pub struct Dialect {
    encoding: &'static Encoding,
    byte_order_mark: Vec<u8>,
    delimiter: char,
    line_end: &'static str,
}

impl Dialect {
    pub fn of(bytes: &[u8], extension: &str) -> Self {
        let (encoding, mark) = Encoding::for_bom(bytes).unwrap_or_else(|| (guess(bytes), 0));
        let (text, _) = encoding.decode_with_bom_removal(bytes);
        Self {
            encoding,
            byte_order_mark: bytes[..mark].to_vec(),
            delimiter: delimiter(&text, extension),
            line_end: line_end(&text),
        }
    }

    pub fn read(&self, bytes: &[u8]) -> Sheet {
        let (text, _) = self.encoding.decode_with_bom_removal(bytes);
        let mut sheet = Sheet::default();
        let mut cells = Vec::new();
        let mut rest = &*text;
        while !rest.is_empty() || !cells.is_empty() {
            let (field, after) = rest.split_at(self.field_length(rest));
            cells.push(cell(field));
            if let Some(next) = after.strip_prefix(self.delimiter) {
                rest = next;
                continue;
            }
            sheet.push(std::mem::take(&mut cells));
            let after = after.strip_prefix('\r').unwrap_or(after);
            rest = after.strip_prefix('\n').unwrap_or(after);
        }
        sheet
    }

    fn field_length(&self, text: &str) -> usize {
        let quoted = quoted_length(text).unwrap_or(0);
        let end = text[quoted..].find([self.delimiter, '\r', '\n']);
        end.map_or(text.len(), |end| quoted + end)
    }

    pub fn write(&self, sheet: &Sheet) -> Vec<u8> {
        let mut text = String::new();
        for row in &sheet.rows {
            let fields: Vec<_> = row.cells.iter().map(|cell| self.field(cell)).collect();
            text += &fields.join(&self.delimiter.to_string());
            text += self.line_end;
        }
        let mut bytes = self.byte_order_mark.clone();
        if self.encoding == UTF_16LE {
            bytes.extend(text.encode_utf16().flat_map(u16::to_le_bytes));
        } else if self.encoding == UTF_16BE {
            bytes.extend(text.encode_utf16().flat_map(u16::to_be_bytes));
        } else {
            bytes.extend_from_slice(&self.encoding.encode(&text).0);
        }
        bytes
    }

    fn field(&self, cell: &Cell) -> String {
        if let Stored::Field(field) = &cell.stored {
            field.clone()
        } else if cell.text.contains([self.delimiter, '"', '\r', '\n']) {
            format!("\"{}\"", cell.text.replace('"', "\"\""))
        } else {
            cell.text.clone()
        }
    }
}

fn guess(bytes: &[u8]) -> &'static Encoding {
    // Without a mark, UTF-16 shows itself by the zero byte of each ASCII character.
    if let Some(zero) = bytes.iter().position(|&byte| byte == 0) {
        return if zero % 2 == 1 { UTF_16LE } else { UTF_16BE };
    }
    if str::from_utf8(bytes).is_ok() {
        return UTF_8;
    }
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    detector.guess(None, Utf8Detection::Deny)
}

fn delimiter(text: &str, extension: &str) -> char {
    if extension == "tsv" {
        return '\t';
    }
    // A delimiter is in every line, while a list's separator is only in the records.
    let lines = || text.lines().take(SAMPLED_LINES);
    let lines_with = |sign: &char| lines().filter(|line| line.contains(*sign)).count();
    // The last one wins a tie.
    let signs = [';', ',', '\t'];
    signs.into_iter().max_by_key(lines_with).unwrap_or(',')
}

fn line_end(text: &str) -> &'static str {
    if text.contains("\r\n") { "\r\n" } else { "\n" }
}

/// The length of the quoted part that the text starts with, quotes included.
fn quoted_length(text: &str) -> Option<usize> {
    let mut rest = text.strip_prefix('"')?;
    loop {
        rest = rest.split_once('"')?.1;
        match rest.strip_prefix('"') {
            Some(after_doubled_quote) => rest = after_doubled_quote,
            None => return Some(text.len() - rest.len()),
        }
    }
}

fn cell(field: &str) -> Cell {
    let text = match quoted_length(field) {
        Some(end) => field[1..end - 1].replace("\"\"", "\"") + &field[end..],
        None => field.to_owned(),
    };
    let stored = Stored::Field(field.to_owned());
    Cell { text, stored }
}
