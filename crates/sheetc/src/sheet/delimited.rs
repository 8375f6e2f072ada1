//! CSV and its kin.
//!
//! The csv crate splits the fields. It skips blank lines, miscounts lines and forgives broken
//! quoting, so rows, lines and quotes are worked out here from each record's own bytes.

use super::{Book, Cell, Grid, Read, Request, Tab, dialect, encoding};
use crate::diagnostic::{Address, Col, Finding, Location, Rule, Text, text};

pub(super) fn read(bytes: &[u8], request: &Request<'_>) -> Read<Book> {
    let decoded = encoding::decode(bytes, request)?;
    // Old DOS programs end a file with Ctrl-Z.
    let text = decoded.text.trim_end_matches('\u{1A}');
    if memchr::memchr(0, text.as_bytes()).is_some() {
        return Err(request.unreadable(text!(
            "the file holds zero bytes, so it is damaged or is not text",
            "파일에 NUL 바이트가 있습니다. 손상되었거나 텍스트 파일이 아닙니다"
        )));
    }
    if let Some(line) = merge_conflict(text) {
        let message = text!(
            "the file has an unresolved merge conflict; keep one side, and delete the `<<<<<<<`, `=======` and `>>>>>>>` lines",
            "해결되지 않은 병합 충돌이 있습니다. 한쪽만 남기고 `<<<<<<<`, `=======`, `>>>>>>>` 줄을 지우세요"
        );
        return Err(Box::new(Finding::legacy(
            Rule::MalformedCsv,
            Location {
                line: Some(line),
                ..Location::file(request.file)
            },
            message,
        )));
    }
    let dialect = dialect::detect(text, &request.file.extension(), request.text);
    Ok(Book::read(
        vec![Tab {
            name: None,
            hidden: false,
        }],
        request,
        |_| {
            let mut grid = split(
                &text[dialect.skip..],
                dialect.delimiter,
                1 + u32::from(dialect.skip > 0),
                Grid::new(request.file, None),
            )?;
            let foreign = |doubt: &Text| {
                grid.rows().find_map(|row| {
                    let (col, cell) = row.cells().find(|(_, cell)| !cell.shown().is_ascii())?;
                    Some(
                        Finding::legacy(Rule::SuspiciousValue, row.locate(col), doubt.clone())
                            .with_value(cell.shown()),
                    )
                })
            };
            let finding = decoded.doubt.as_ref().and_then(foreign);
            grid.findings.extend(finding);
            Ok(grid)
        },
    ))
}

/// The line of the first marker that git leaves round a conflict.
fn merge_conflict(text: &str) -> Option<u32> {
    let bytes = text.as_bytes();
    let starts_line = |at: &usize| *at == 0 || matches!(bytes[at - 1], b'\n' | b'\r');
    let find = |marker: &str| memchr::memmem::find_iter(bytes, marker).find(starts_line);
    let at = find("<<<<<<< ").or_else(|| find(">>>>>>> "))?;
    // Inside a quoted cell it is only text.
    memchr::memchr_iter(b'"', &bytes[..at])
        .count()
        .is_multiple_of(2)
        .then(|| 1 + line_breaks(&bytes[..at]))
}

/// How many line ends there are in `bytes`: LF, CRLF or a lone CR.
pub(super) fn line_breaks(bytes: &[u8]) -> u32 {
    memchr::memchr2_iter(b'\n', b'\r', bytes)
        .filter(|at| bytes[*at] == b'\n' || bytes.get(at + 1) != Some(&b'\n'))
        .count() as u32
}

fn split(text: &str, delimiter: u8, first_line: u32, mut grid: Grid) -> Read<Grid> {
    grid.delimiter = Some(delimiter.into());
    let bytes = text.as_bytes();
    let is_break = |byte: &&u8| matches!(byte, b'\r' | b'\n');
    let records = |from: usize| {
        csv::ReaderBuilder::new()
            .has_headers(false)
            .flexible(true)
            .delimiter(delimiter)
            .from_reader(&bytes[from..])
    };
    let (mut reader, mut base) = (records(0), 0);
    let mut record = csv::StringRecord::new();
    // `done` is the end of the last record, before its line end; `row` and `line` are that place's.
    let (mut done, mut row, mut line) = (0, 0_u32, first_line);
    while reader.read_record(&mut record).unwrap_or(false) {
        let start = done + bytes[done..].iter().take_while(is_break).count();
        let breaks = line_breaks(&bytes[done..start]);
        (row, line) = (row + breaks, line + breaks);
        let end = (base + reader.position().byte() as usize).max(start);
        done = end - bytes[start..end].iter().rev().take_while(is_break).count();
        let raw = &bytes[start..done];
        let quoted = memchr::memchr(b'"', raw).is_some();
        if let Some(fault) = quoted.then(|| broken_quote(raw, delimiter)).flatten() {
            let cell = Address {
                row,
                col: Col(fault.field),
            };
            let at = Location {
                cell: Some(cell),
                line: Some(line + line_breaks(&raw[..fault.opens])),
                ..grid.whole()
            };
            grid.findings.push(Finding::legacy(Rule::MalformedCsv, at, text!(
                "the quote that opens this cell is not closed at the cell's end; close it, and write a quote inside the cell as two (\"\")",
                "이 셀을 연 따옴표가 셀 끝에서 닫히지 않았습니다. 따옴표를 닫고, 셀 안의 따옴표는 두 번(\"\") 쓰세요"
            )));
            grid.partial = true;
            // Only this row is given up: reading goes on from the next line.
            done = memchr::memchr2(b'\n', b'\r', &bytes[start + fault.opens..])
                .map_or(bytes.len(), |at| start + fault.opens + at);
            line += line_breaks(&bytes[start..done]);
            if grid.findings.len() >= MOST_BROKEN_ROWS {
                break;
            }
            (reader, base) = (records(done), done);
            continue;
        }
        for (field, col) in record.iter().zip(0..) {
            // Exporters write `="007"` to keep Excel from dropping the zeros, and Excel shows `007`.
            let shielded = quoted
                .then(|| {
                    field
                        .strip_prefix("=\"")?
                        .strip_suffix('"')
                        .filter(|inside| !inside.contains('"'))
                })
                .flatten();
            grid.push(row, col, Cell::typed(shielded.unwrap_or(field)))?;
        }
        grid.end_record(row, line, record.len());
        line += if quoted { line_breaks(raw) } else { 0 };
    }
    Ok(grid.finish())
}

/// Each broken row may cost a scan of the rest of the file, and a file with so many is not CSV.
const MOST_BROKEN_ROWS: usize = 100;

struct BrokenQuote {
    field: u16,
    /// The offset of the opening quote in the record.
    opens: usize,
}

/// The first quoted field of a record that is never closed, or is closed before its end.
fn broken_quote(record: &[u8], delimiter: u8) -> Option<BrokenQuote> {
    let (mut at, mut field) = (0, 0_u16);
    while at < record.len() {
        if record[at] == b'"' {
            let fault = Some(BrokenQuote { field, opens: at });
            loop {
                let Some(quote) = memchr::memchr(b'"', &record[at + 1..]) else {
                    return fault;
                };
                at += quote + 2;
                if record.get(at) != Some(&b'"') {
                    break;
                }
            }
            if record[at..]
                .iter()
                .take_while(|byte| **byte != delimiter)
                .any(|byte| *byte != b' ')
            {
                return fault;
            }
        }
        at += memchr::memchr(delimiter, &record[at..])? + 1;
        field = field.saturating_add(1);
    }
    None
}
