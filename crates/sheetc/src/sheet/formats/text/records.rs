//! Splits a text file into rows and fields.
//!
//! The csv crate splits the fields. It skips blank lines, miscounts lines and forgives broken
//! quoting, so rows, lines and quotes are worked out here from each record's own bytes.

use std::borrow::Cow;
use std::ops::Range;

use super::dialect::Dialect;
use super::quotes::{BrokenQuote, first_broken_quote};
use super::recovery::BrokenRecord;
use crate::diagnostic::facts::csv_syntax::CsvSyntaxFault;
use crate::diagnostic::{Address, Col, FileName, Finding, Location};
use crate::sheet::cell::Cell;
use crate::sheet::grid::{Grid, GridBuilder};
use crate::sheet::lines::{is_line_break, line_breaks};
use crate::sheet::result::Read;

/// Each broken row may cost a scan of the rest of the file, and a file with so many is not CSV.
const MOST_BROKEN_ROWS: usize = 100;

pub(super) struct SplitText {
    pub(super) grid: Grid,
    /// The row of the last record, which is not in the grid if all its fields are empty.
    pub(super) last_row: u32,
}

pub(super) fn split(content: &[u8], dialect: &Dialect, file: &FileName) -> Read<SplitText> {
    let mut grid = GridBuilder::for_text_file(file, dialect.delimiter);
    let mut records = RecordReader::new(content, dialect);
    let mut fields = csv::StringRecord::new();
    let mut broken_rows = 0;
    let mut usual_fields = 0;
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
            records.resume_after_broken(&record, &quote, usual_fields);
            continue;
        } else {
            if memchr::memchr(b'\r', written).is_some() {
                fields = fields.iter().map(with_line_feeds).collect();
            }
            push_record(&mut grid, &record, &fields, unshielded)?;
            records.line += line_breaks(written);
        }
        usual_fields = fields.len();
    }
    Ok(SplitText {
        grid: grid.finish(),
        last_row: records.row,
    })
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

/// Git may rewrite the line ends inside cells too, and the data must be the same in every checkout.
fn with_line_feeds(field: &str) -> Cow<'_, str> {
    if field.contains('\r') {
        field.replace("\r\n", "\n").replace('\r', "\n").into()
    } else {
        field.into()
    }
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

    /// Goes on from where a record was meant to end. A broken quote then costs one row, and not all
    /// those that the csv crate took for its text.
    fn resume_after_broken(
        &mut self,
        record: &RecordPlace,
        quote: &BrokenQuote,
        usual_fields: usize,
    ) {
        let broken = BrokenRecord {
            text: self.bytes,
            delimiter: self.delimiter,
            opens: record.bytes.start + quote.opens,
            fields_before: quote.field.into(),
            usual_fields,
        };
        self.done = broken.end();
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

    fn grid_of(text: &str) -> Grid {
        let dialect = Dialect {
            delimiter: b',',
            sep_line_len: 0,
        };
        split(text.as_bytes(), &dialect, &FileName::new("a.csv"))
            .unwrap()
            .grid
    }

    /// Each cell with its place and the number of fields in its row.
    fn cells_of(text: &str) -> Vec<String> {
        let grid = grid_of(text);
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

    #[test]
    fn a_line_break_in_a_cell_is_a_line_feed_whatever_the_file_has() {
        let text = "id,text\naxe,\"sharp\n\nheavy\"\nbow,light\n";
        for line_end in ["\r\n", "\r"] {
            assert_eq!(cells_of(&text.replace('\n', line_end)), cells_of(text));
        }
    }

    #[test]
    fn a_broken_quote_is_one_finding_and_costs_one_row() {
        let broken_rows = [
            "a,\"one\nhe said \"hi\" there\nthree\",1",
            "a,\"one\n\"hi\" there\n\",1",
            "a,\"he said \"hi\", and\nleft, at, last\",1",
            "a,\"one\nhe said \"hi\"\",\"1\n2\"",
            "a,\"a 5\" nail\n\nand \"\"more\"\", too\",1",
            "a,\"one\nsaid \"hi\nthree\",1",
            "a,\"one\ntwo\" and more,1",
            "a,\"one\ntwo\nthree,1",
            "a,\"one\" and more,1",
            "a,\"one,1",
        ];
        let later_rows = ["b,x,2", "b,\"x\",2", "b,5\" nail,2", "b,\"x\ny\",2"];
        for broken in broken_rows {
            for later in later_rows {
                for line_end in ["\n", "\r\n"] {
                    let text = format!("id,text,n\n{broken}\n{later}\nc,y,3\n");
                    let grid = grid_of(&text.replace('\n', line_end));
                    let faults = grid.findings.iter().map(Finding::cell);
                    assert_eq!(Vec::from_iter(faults), [Address::parse("B2")], "{text}");
                    let rows = grid.rows().map(|row| row.address(Col(0)).to_string());
                    assert_eq!(Vec::from_iter(rows), ["A1", "A3", "A4"], "{text}");
                    let last_line = grid.rows().last().unwrap().locate(Col(0)).line;
                    assert_eq!(last_line, Some(text.lines().count() as u32), "{text}");
                }
            }
        }
    }

    fn any_records() -> impl Strategy<Value = Vec<(Vec<&'static str>, &'static str)>> {
        let fields = prop::collection::vec(prop::sample::select(FIELDS), 2..5);
        prop::collection::vec((fields, prop::sample::select(LINE_ENDS)), 0..6)
    }

    proptest! {
        #![proptest_config(crate::seeded::config(256))]

        #[test]
        fn any_quoting_gives_each_row_at_most_one_finding(
            text in crate::seeded::text_of(&["\"", "\"", ",", "a", " ", "검", "\n", "\r"], 24),
        ) {
            let grid = grid_of(&format!("id,name\n{text}"));
            let rows = grid.findings.iter().map(|finding| finding.cell().unwrap().row);
            prop_assert!(rows.is_sorted_by(|above, below| above < below));
        }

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
