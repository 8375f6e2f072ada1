//! The fast path for a text file: it is cut between records, and the sections are split side by side.
//!
//! It gives up on a file that earns a finding or comes near a limit. That is then split in one run.

use rayon::prelude::*;

use super::dialect::Dialect;
use super::records::{self, SplitText};
use super::unquoted;
use crate::diagnostic::FileName;
use crate::sheet::grid::{Grid, GridBuilder, RowShift};
use crate::sheet::limits;
use crate::sheet::lines::{is_line_break, line_breaks};

/// A section is long enough to be worth handing to a thread, and short enough to stay in its cache.
const SECTION_BYTES: usize = 1 << 18;

const BYTE_ORDER_MARK: char = '\u{FEFF}';

pub(super) fn split(content: &str, dialect: &Dialect, file: &FileName) -> Option<Grid> {
    split_every(SECTION_BYTES, content, dialect, file)
}

fn split_every(bytes: usize, content: &str, dialect: &Dialect, file: &FileName) -> Option<Grid> {
    let text = &content[dialect.sep_line_len..];
    // The csv crate drops a second byte order mark, which nothing here does.
    if text.len() > limits::TEXT_BYTES || text.starts_with(BYTE_ORDER_MARK) {
        return None;
    }
    let sections: Vec<Section<'_>> = cut(text, bytes)
        .into_par_iter()
        .map(|text| Section::measure(text, dialect.delimiter))
        .collect();
    let most_cells: usize = sections.iter().map(Section::most_cells).sum();
    let lines: u32 = sections.iter().map(|section| section.line_breaks).sum();
    if most_cells > limits::CELLS || lines >= limits::ROWS {
        return None;
    }
    let split_sections: Vec<SplitText> = sections
        .par_iter()
        .map(|section| section.split(file))
        .collect::<Option<_>>()?;

    let mut grid = GridBuilder::for_text_file(file, dialect.delimiter).finish();
    let mut shift = RowShift {
        rows: 0,
        lines: u32::from(dialect.sep_line_len > 0),
    };
    for (section, split) in sections.iter().zip(split_sections) {
        grid.append(split.grid, shift);
        shift.rows += split.last_row;
        shift.lines += section.line_breaks;
    }
    Some(grid)
}

/// Cuts a text into sections of at least so many `bytes`. Each but the first starts with a line end.
fn cut(mut text: &str, bytes: usize) -> Vec<&str> {
    let mut sections = Vec::new();
    while let Some(end) = record_end_after(text.as_bytes(), bytes) {
        let (section, rest) = text.split_at(end);
        sections.push(section);
        text = rest;
    }
    sections.push(text);
    sections
}

/// The first line end from `start` on that follows a record and an even number of quotes.
///
/// A stray quote can mislead it into a quoted cell. The section then has a quote that is not closed.
fn record_end_after(text: &[u8], start: usize) -> Option<usize> {
    let mut quotes = 0;
    let mut counted_to = 0;
    for offset in memchr::memchr2_iter(b'\n', b'\r', text.get(start..)?) {
        let at = start + offset;
        quotes += count(b'"', &text[counted_to..at]);
        counted_to = at;
        if quotes.is_multiple_of(2) && !is_line_break(text[at - 1]) {
            return Some(at);
        }
    }
    None
}

fn count(byte: u8, text: &[u8]) -> usize {
    memchr::memchr_iter(byte, text).count()
}

/// Some whole records.
struct Section<'a> {
    text: &'a str,
    delimiter: u8,
    delimiter_count: usize,
    line_breaks: u32,
}

impl<'a> Section<'a> {
    fn measure(text: &'a str, delimiter: u8) -> Self {
        Self {
            text,
            delimiter,
            delimiter_count: count(delimiter, text.as_bytes()),
            line_breaks: line_breaks(text.as_bytes()),
        }
    }

    fn most_cells(&self) -> usize {
        self.delimiter_count + self.line_breaks as usize + 1
    }

    /// Its cells, as if it were a file of its own.
    fn split(&self, file: &FileName) -> Option<SplitText> {
        if memchr::memchr(b'"', self.text.as_bytes()).is_some() {
            return self.split_with_quotes(file);
        }
        let mut grid = GridBuilder::for_text_file(file, self.delimiter);
        grid.reserve(self.most_cells(), self.text.len());
        let last_row = unquoted::split_into(&mut grid, self.text, self.delimiter)?;
        Some(SplitText {
            grid: grid.finish(),
            last_row,
        })
    }

    fn split_with_quotes(&self, file: &FileName) -> Option<SplitText> {
        let dialect = Dialect {
            delimiter: self.delimiter,
            sep_line_len: 0,
        };
        let split = records::split(self.text.as_bytes(), &dialect, file).ok()?;
        split.grid.findings.is_empty().then_some(split)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::diagnostic::Col;
    use crate::seeded::{config, text_of};

    #[rustfmt::skip]
    const UNQUOTED: &[&str] = &[
        ",", ",", ",", "a", "12", " ", "검", "#N/A", "Err:502", "\u{FEFF}", "\n", "\n", "\r\n", "\r",
    ];
    #[rustfmt::skip]
    const QUOTED: &[&str] = &[
        ",", "a", "검", "\u{FEFF}", "\n", "\n", "\r\n", "\r", ",\"a\nb\",", "\n\"a\r\n\r\n\"\"\"\n",
        ",\"\"\n", ",=\"007\",", ",5\" nail", "\"",
    ];
    const FIRST_LINES: &[&str] = &["", "sep=,\n"];

    fn commas_after(first_line: &str) -> Dialect {
        Dialect {
            delimiter: b',',
            sep_line_len: first_line.len(),
        }
    }

    /// Each row with its place, its number of fields and its cells.
    fn rows_of(grid: &Grid) -> Vec<String> {
        let mut rows = Vec::new();
        for row in grid.rows() {
            let cells = Vec::from_iter(row.cells());
            rows.push(format!("{:?}", (row.locate(Col(0)), row.fields(), cells)));
        }
        rows
    }

    /// Compares the two ways to split a text, and says whether the fast one took it.
    fn splits_as_in_one_run(first_line: &str, text: &str, section_bytes: usize) -> bool {
        let content = [first_line, text].concat();
        let dialect = commas_after(first_line);
        let file = FileName::new("a.csv");
        let Some(fast) = split_every(section_bytes, &content, &dialect, &file) else {
            return false;
        };
        let plain = records::split(content.as_bytes(), &dialect, &file).unwrap();
        assert!(plain.grid.findings.is_empty(), "{content:?}");
        assert_eq!(rows_of(&fast), rows_of(&plain.grid), "{content:?}");
        true
    }

    #[test]
    fn a_cell_with_line_breaks_is_not_cut() {
        let text = "id,text\r\naxe,\"sharp\r\n\r\n\"\"heavy\"\"\"\r\n,\r\n\r\nbow,light\r\n";
        for section_bytes in 1..text.len() {
            assert!(splits_as_in_one_run("", text, section_bytes));
        }
    }

    #[test]
    fn a_text_past_a_limit_is_left_to_the_one_run() {
        let too_long = "a".repeat(limits::CELL_BYTES + 1);
        let too_wide = ",".repeat(limits::COLUMNS as usize) + "a";
        for record in [too_long, too_wide] {
            assert!(!splits_as_in_one_run("", &format!("id\n{record}\n"), 1));
        }
    }

    proptest! {
        #![proptest_config(config(2000))]

        #[test]
        fn sections_without_quotes_split_as_one_run_does(
            first_line in prop::sample::select(FIRST_LINES),
            text in text_of(UNQUOTED, 30),
            section_bytes in 1..40_usize,
        ) {
            let was_taken = splits_as_in_one_run(first_line, &text, section_bytes);
            prop_assert_eq!(was_taken, !text.starts_with(BYTE_ORDER_MARK));
        }

        #[test]
        fn sections_with_quotes_split_as_one_run_does_or_not_at_all(
            first_line in prop::sample::select(FIRST_LINES),
            text in text_of(QUOTED, 16),
            section_bytes in 1..20_usize,
        ) {
            let was_taken = splits_as_in_one_run(first_line, &text, section_bytes);
            prop_assert!(was_taken || text.contains(['"', BYTE_ORDER_MARK]));
        }
    }
}
