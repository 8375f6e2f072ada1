//! Splits a text file into rows and fields.
//!
//! The csv crate splits the fields. It skips blank lines, miscounts lines and forgives broken
//! quoting, so rows, lines and quotes are worked out here from each record's own bytes.

use std::ops::Range;

use super::dialect::Dialect;
use super::quotes::{BrokenQuote, first_broken_quote};
use crate::diagnostic::facts::csv_syntax::CsvSyntaxFault;
use crate::diagnostic::{Address, Col, FileName, Finding, Location};
use crate::sheet::cell::Cell;
use crate::sheet::grid::{Grid, GridBuilder};
use crate::sheet::lines::{is_line_break, line_breaks};
use crate::sheet::result::Read;

/// Each broken row may cost a scan of the rest of the file, and a file with so many is not CSV.
const MOST_BROKEN_ROWS: usize = 100;

pub(super) fn split(content: &[u8], dialect: &Dialect, file: &FileName) -> Read<Grid> {
    let mut grid = GridBuilder::for_text_file(file, dialect.delimiter);
    let mut records = RecordReader::new(content, dialect);
    let mut fields = csv::StringRecord::new();
    let mut broken_rows = 0;
    while broken_rows < MOST_BROKEN_ROWS
        && let Some(record) = records.next_into(&mut fields)
    {
        let written = &records.bytes[record.bytes.clone()];
        // Most records have no quotes, and so no broken quote, no line break and no shielded text.
        if memchr::memchr(b'"', written).is_none() {
            push_record(&mut grid, &record, &fields, |field| field)?;
        } else if let Some(quote) = first_broken_quote(written, dialect.delimiter) {
            grid.lose_row(unclosed_quote(&grid, &record, written, &quote));
            broken_rows += 1;
            records.resume_after_line_of(&record, quote.opens);
        } else {
            push_record(&mut grid, &record, &fields, unshielded)?;
            records.line += line_breaks(written);
        }
    }
    Ok(grid.finish())
}

#[inline]
fn push_record(
    grid: &mut GridBuilder,
    record: &RecordPlace,
    fields: &csv::StringRecord,
    shown: impl Fn(&str) -> &str,
) -> Read<()> {
    for (field, col) in fields.iter().zip(0..) {
        grid.push(record.row, col, Cell::typed(shown(field)))?;
    }
    grid.end_record(record.row, record.line, fields.len());
    Ok(())
}

/// Exporters write `="007"` to keep Excel from dropping the zeros, and Excel shows `007`.
fn unshielded(field: &str) -> &str {
    let inside = field
        .strip_prefix("=\"")
        .and_then(|rest| rest.strip_suffix('"'));
    match inside {
        Some(inside) if !inside.contains('"') => inside,
        _ => field,
    }
}

fn unclosed_quote(
    grid: &GridBuilder,
    record: &RecordPlace,
    written: &[u8],
    quote: &BrokenQuote,
) -> Finding {
    let cell = Address {
        row: record.row,
        col: Col(quote.field),
    };
    let location = Location {
        cell: Some(cell),
        line: Some(record.line + line_breaks(&written[..quote.opens])),
        ..grid.whole()
    };
    Finding::new(CsvSyntaxFault::UnclosedQuote, location)
}

/// Where a record is written.
struct RecordPlace {
    /// Without the line ends before and after it.
    bytes: Range<usize>,
    /// Counted from 0, with blank lines, as a spreadsheet program would show it.
    row: u32,
    /// The physical line on which it starts, counted from 1.
    line: u32,
}

struct RecordReader<'a> {
    bytes: &'a [u8],
    delimiter: u8,
    reader: csv::Reader<&'a [u8]>,
    /// The offset in `bytes` from which `reader` counts its positions.
    reader_start: usize,
    /// The end of the last record, before its line end.
    done: usize,
    /// The row in which `done` lies.
    row: u32,
    /// The line in which `done` lies.
    line: u32,
}

impl<'a> RecordReader<'a> {
    fn new(content: &'a [u8], dialect: &Dialect) -> Self {
        let bytes = &content[dialect.sep_line_len..];
        let has_sep_line = dialect.sep_line_len > 0;
        Self {
            bytes,
            delimiter: dialect.delimiter,
            reader: csv_reader(bytes, dialect.delimiter),
            reader_start: 0,
            done: 0,
            row: 0,
            line: if has_sep_line { 2 } else { 1 },
        }
    }

    /// Reads the next record's fields, and says where it is.
    #[inline]
    fn next_into(&mut self, fields: &mut csv::StringRecord) -> Option<RecordPlace> {
        if !self.reader.read_record(fields).unwrap_or(false) {
            return None;
        }
        let start = self.done + leading_breaks(self.bytes[self.done..].iter());
        let lines_passed = line_breaks(&self.bytes[self.done..start]);
        self.row += lines_passed;
        self.line += lines_passed;

        let read_to = (self.reader_start + self.reader.position().byte() as usize).max(start);
        self.done = read_to - leading_breaks(self.bytes[start..read_to].iter().rev());
        Some(RecordPlace {
            bytes: start..self.done,
            row: self.row,
            line: self.line,
        })
    }

    /// Goes on from the line after the one that holds the byte at an `offset` in the record. A broken
    /// quote then costs one row, and not all those that the csv crate took for its text.
    fn resume_after_line_of(&mut self, record: &RecordPlace, offset: usize) {
        let from = record.bytes.start + offset;
        let line_end = memchr::memchr2(b'\n', b'\r', &self.bytes[from..]);
        self.done = line_end.map_or(self.bytes.len(), |at| from + at);
        self.line += line_breaks(&self.bytes[record.bytes.start..self.done]);
        self.reader = csv_reader(&self.bytes[self.done..], self.delimiter);
        self.reader_start = self.done;
    }
}

fn csv_reader(bytes: &[u8], delimiter: u8) -> csv::Reader<&[u8]> {
    csv::ReaderBuilder::new()
        .has_headers(false)
        .flexible(true)
        .delimiter(delimiter)
        .from_reader(bytes)
}

/// How many of the first bytes are CR or LF.
fn leading_breaks<'a>(bytes: impl Iterator<Item = &'a u8>) -> usize {
    bytes.take_while(|byte| is_line_break(**byte)).count()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    const FIELDS: &[&str] = &["", "a", " b ", "007", "=1", "검", "#N/A"];
    const LINE_ENDS: &[&str] = &["\n", "\r\n", "\r", "\n\n"];

    /// Each cell with its place and the number of fields in its row.
    fn cells_of(text: &str) -> Vec<String> {
        let dialect = Dialect {
            delimiter: b',',
            sep_line_len: 0,
        };
        let grid = split(text.as_bytes(), &dialect, &FileName::new("a.csv")).unwrap();
        let mut cells = Vec::new();
        for row in grid.rows() {
            for (col, cell) in row.cells() {
                cells.push(format!(
                    "{} {cell:?} of {:?}",
                    row.locate(col),
                    row.fields()
                ));
            }
        }
        cells
    }

    fn any_records() -> impl Strategy<Value = Vec<(Vec<&'static str>, &'static str)>> {
        let fields = prop::collection::vec(prop::sample::select(FIELDS), 2..5);
        prop::collection::vec((fields, prop::sample::select(LINE_ENDS)), 0..6)
    }

    proptest! {
        #![proptest_config(crate::seeded::config(256))]

        #[test]
        fn records_without_quotes_read_as_they_do_in_quotes(records in any_records()) {
            let mut bare = "id,name\n".to_owned();
            let mut quoted = bare.clone();
            for (fields, line_end) in records {
                bare += &format!("{}{line_end}", fields.join(","));
                quoted += &format!("\"{}\"{line_end}", fields.join("\",\""));
            }
            let cells = cells_of(&bare);
            prop_assert!(cells.len() >= 2);
            prop_assert_eq!(cells, cells_of(&quoted));
        }
    }
}
