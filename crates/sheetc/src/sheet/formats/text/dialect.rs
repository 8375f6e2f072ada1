//! Which character separates a text file's fields.

use crate::notation::text_options::TextOptions;
use crate::sheet::lines::is_line_break;

const CANDIDATES: [u8; 4] = [b',', b';', b'\t', b'|'];

/// How many records are judged: enough to outweigh any titles above the table.
const SAMPLE_RECORDS: usize = 200;
/// Where the sample ends in any case, as it must if a quote is never closed.
const SAMPLE_BYTES: usize = 4 << 20;

/// How often each of the [`CANDIDATES`] stands outside quotes in one record.
type CandidateCounts = [usize; CANDIDATES.len()];

pub(crate) struct Dialect {
    pub(crate) delimiter: u8,
    /// The length of a leading `sep=;` line, which a spreadsheet program obeys and does not show.
    pub(crate) sep_line_len: usize,
}

pub(super) fn detect(text: &str, extension: &str, options: TextOptions) -> Dialect {
    let first_line = first_line(text);
    if let Some(stated) = stated_delimiter(first_line) {
        return Dialect {
            delimiter: options.delimiter.unwrap_or(stated),
            sep_line_len: first_line.len(),
        };
    }
    let usual = if extension == "csv" { b',' } else { b'\t' };
    let guess = || likeliest_delimiter(text, usual, options);
    Dialect {
        delimiter: options.delimiter.unwrap_or_else(guess),
        sep_line_len: 0,
    }
}

/// The first line, with its line end.
fn first_line(text: &str) -> &str {
    let through_lf = text.split_inclusive('\n').next().unwrap_or_default();
    let through_cr = through_lf.split_inclusive('\r').next().unwrap_or_default();
    let ends_with_crlf = through_cr.len() + 1 == through_lf.len();
    if ends_with_crlf {
        through_lf
    } else {
        through_cr
    }
}

/// The delimiter of a line such as `sep=;`. A program that saves such a file again may put the line
/// in quotes, or pad it with empty fields.
fn stated_delimiter(line: &str) -> Option<u8> {
    const KEY: &[u8] = b"sep=";
    let line = line.trim_end_matches(['\r', '\n']).trim_matches('"');
    let (key, value) = line.as_bytes().split_at_checked(KEY.len())?;
    let (&delimiter, padding) = value.split_first()?;
    let is_sep_line = key.eq_ignore_ascii_case(KEY)
        && delimiter.is_ascii()
        && delimiter != b'"'
        && padding.iter().all(|byte| *byte == delimiter);
    is_sep_line.then_some(delimiter)
}

/// Why a character may be the delimiter. The fields are compared in this order.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct DelimiterEvidence {
    records_with_it: usize,
    /// The most records that have it equally often, as the rows of a table do.
    records_alike: usize,
    /// Whether the file's extension suggests it, or it is a tab, which cells seldom hold.
    is_expected: bool,
    /// How often it stands in each of the records that are alike.
    times_in_each: usize,
}

fn likeliest_delimiter(text: &str, usual: u8, options: TextOptions) -> u8 {
    let records = count_candidates(text.as_bytes());
    let mut ranked = Vec::new();
    for (at, candidate) in CANDIDATES.into_iter().enumerate() {
        let counts: Vec<usize> = records.iter().map(|record| record[at]).collect();
        // A table of one column may hold lists, whose separator would win. Such a separator is not in
        // the header, as a delimiter would be.
        if options.one_column && counts.first() == Some(&0) {
            continue;
        }
        let is_expected = candidate == usual || candidate == b'\t';
        if let Some(evidence) = DelimiterEvidence::of(counts, is_expected) {
            ranked.push((evidence, candidate));
        }
    }
    let best = ranked.into_iter().max();
    best.map_or(usual, |(_, delimiter)| delimiter)
}

impl DelimiterEvidence {
    /// Takes how often the character stands in each record. There is none if it is in no record.
    fn of(mut counts: Vec<usize>, is_expected: bool) -> Option<Self> {
        counts.retain(|count| *count > 0);
        counts.sort_unstable();
        let alike = counts
            .chunk_by(PartialEq::eq)
            .max_by_key(|run| (run.len(), run[0]))?;
        Some(Self {
            records_with_it: counts.len(),
            records_alike: alike.len(),
            is_expected,
            times_in_each: alike[0],
        })
    }
}

/// The counts of each of the first records. Blank lines are no records.
fn count_candidates(bytes: &[u8]) -> Vec<CandidateCounts> {
    let mut rest = &bytes[..bytes.len().min(SAMPLE_BYTES)];
    let mut records = Vec::new();
    while records.len() < SAMPLE_RECORDS
        && let Some(start) = rest.iter().position(|byte| !is_line_break(*byte))
    {
        let (counts, after) = count_in_record(&rest[start..]);
        records.push(counts);
        rest = after;
    }
    records
}

/// The counts of the record with which `bytes` start, and the bytes after it.
fn count_in_record(bytes: &[u8]) -> (CandidateCounts, &[u8]) {
    let mut counts = CandidateCounts::default();
    let mut is_quoted = false;
    // A quote opens only at the start of a field, or just after the first half of a doubled quote.
    let mut quote_may_open = true;
    for (at, byte) in bytes.iter().enumerate() {
        if is_quoted {
            is_quoted = *byte != b'"';
        } else if *byte == b'"' && quote_may_open {
            is_quoted = true;
        } else if is_line_break(*byte) {
            return (counts, &bytes[at..]);
        } else if let Some(candidate) = CANDIDATES.iter().position(|known| known == byte) {
            counts[candidate] += 1;
            quote_may_open = true;
        } else {
            quote_may_open = false;
        }
    }
    (counts, &[])
}
