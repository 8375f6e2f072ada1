//! The records of a text file as they are written.

use std::collections::HashMap;
use std::ops::Range;

use encoding_rs::{Encoding, UTF_8};

use crate::edit::csv::{WrittenField, encode, first_line_end, written_fields};
use crate::edit::refusal::Refusal;
use crate::sheet::Request;
use crate::sheet::raw::TextFile;

pub(super) struct Records<'a> {
    bytes: &'a [u8],
    file: TextFile<'a>,
    delimiter: String,
    fields: Vec<Range<usize>>,
    /// Each record's part of `fields`.
    records: Vec<Range<usize>>,
    usual_line_end: &'static str,
    ends_with_line_end: bool,
}

impl<'a> Records<'a> {
    pub(super) fn read(bytes: &'a [u8], request: &Request<'_>) -> Result<Self, Refusal> {
        let file = TextFile::decode(bytes, request)?;
        let content = file.content();
        let delimiter = file.dialect.delimiter;
        let mut fields = Vec::new();
        let mut records: Vec<Range<usize>> = Vec::new();
        let written = written_fields(content.as_bytes(), file.dialect.sep_line_len, delimiter);
        for WrittenField { address, range } in written {
            match records.get_mut(address.row as usize) {
                Some(record) => record.end += 1,
                None => records.push(fields.len()..fields.len() + 1),
            }
            fields.push(range);
        }
        let ends_with_line_end = content.is_empty() || content.ends_with(['\r', '\n']);
        if ends_with_line_end {
            records.pop();
        }
        let first_end = records.first().map_or(0, |first| fields[first.end - 1].end);
        Ok(Self {
            bytes,
            delimiter: char::from(delimiter).into(),
            usual_line_end: first_line_end(&content[first_end..]).unwrap_or("\n"),
            fields,
            records,
            ends_with_line_end,
            file,
        })
    }

    pub(super) fn len(&self) -> u32 {
        self.records.len() as u32
    }

    pub(super) fn width(&self, row: u32) -> u32 {
        self.fields_of(row).len() as u32
    }

    /// With its quotes.
    pub(super) fn field(&self, row: u32, col: u32) -> Option<&str> {
        let range = self.fields_of(row).get(col as usize)?;
        self.file.decoded.text.get(range.clone())
    }

    fn fields_of(&self, row: u32) -> &[Range<usize>] {
        let record = self.records.get(row as usize);
        record.map_or(&[], |record| &self.fields[record.clone()])
    }

    pub(super) fn line_end(&self, row: u32) -> Option<&'static str> {
        first_line_end(&self.file.content()[self.fields_of(row).last()?.end..])
    }

    pub(super) fn usual_line_end(&self) -> &'static str {
        self.usual_line_end
    }

    pub(super) fn ends_with_line_end(&self) -> bool {
        self.ends_with_line_end
    }

    pub(super) fn delimiter(&self) -> &str {
        &self.delimiter
    }

    /// Any `sep=` line.
    pub(super) fn before_records(&self) -> &str {
        &self.file.content()[..self.file.dialect.sep_line_len]
    }

    /// Any mark that ends the file.
    pub(super) fn after_records(&self) -> &str {
        &self.file.decoded.text[self.file.content().len()..]
    }

    /// The field to write in place of the `old` one, in quotes if that had them or this needs them.
    pub(super) fn field_for(&self, text: &str, old: &str) -> String {
        let needs_quotes = text.contains(['"', '\r', '\n']) || text.contains(self.delimiter());
        if needs_quotes || old.starts_with('"') {
            format!("\"{}\"", text.replace('"', "\"\""))
        } else {
            text.to_owned()
        }
    }

    /// A text in this file's encoding, with its byte order mark.
    pub(super) fn encoded(&self, text: &str) -> Result<Vec<u8>, Refusal> {
        let encoding = self.file.decoded.encoding;
        let mark_len = Encoding::for_bom(self.bytes).map_or(0, |(_, len)| len);
        let (mark, body) = self.bytes.split_at(mark_len);
        if encoding == UTF_8 {
            return Ok([mark, text.as_bytes()].concat());
        }
        // Some encodings have two spellings of a character, so a line that stays is copied.
        let mut own_lines = HashMap::new();
        if encoding.is_ascii_compatible() {
            let lines = self.file.decoded.text.split_inclusive(['\r', '\n']);
            own_lines.extend(lines.zip(body.split_inclusive(|byte| b"\r\n".contains(byte))));
        }
        let mut bytes = mark.to_vec();
        for line in text.split_inclusive(['\r', '\n']) {
            match own_lines.get(line) {
                Some(own) => bytes.extend_from_slice(own),
                None => bytes.extend(encode(encoding, line).ok_or(Refusal::NotInEncoding {
                    encoding: encoding.name(),
                })?),
            }
        }
        Ok(bytes)
    }
}
