//! The survey on a thread of its own against the survey in turn, and against calamine's parser.

use std::io::{Cursor, Write};

use calamine::{Reader, Xlsx};
use rust_xlsxwriter::{Format, Formula, Workbook};

use super::read_with_threads_past;
use crate::diagnostic::FileName;
use crate::notation::text_options::TextOptions;
use crate::sheet::book::Book;
use crate::sheet::grid::Merge;
use crate::sheet::limits;
use crate::sheet::request::Request;
use crate::sheet::workbook::calamine_values::merge_of;

const ALWAYS_THREADED: u64 = 0;
const NEVER_THREADED: u64 = u64::MAX;

/// Enough for the cells, and then the merges, to run over the end of a piece of the scan.
const ROWS: u32 = 5000;

fn read(large_bytes: u64, bytes: &[u8]) -> Book {
    let file = FileName::new("a.xlsx");
    let request = Request::every_tab(&file, TextOptions::default());
    read_with_threads_past(large_bytes, bytes, &request).unwrap()
}

/// Everything that was read of each sheet, as lines.
fn described(book: &Book) -> Vec<Vec<String>> {
    let mut sheets = Vec::new();
    for grid in book.grids.iter().flatten() {
        let mut lines = Vec::new();
        match grid {
            Ok(grid) => {
                lines.extend(grid.merges.iter().map(|merge| format!("{merge:?}")));
                for row in grid.rows() {
                    let cells: Vec<_> = row.cells().collect();
                    lines.push(format!("{} {cells:?}", row.number()));
                }
            }
            Err(finding) => lines.push(format!("{} {finding:?}", finding.rule())),
        }
        sheets.push(lines);
    }
    sheets
}

/// A long sheet with merges and formulas, and a short one after it.
fn two_sheets(rows: u32) -> Vec<u8> {
    let mut workbook = Workbook::new();
    let long = workbook.add_worksheet();
    for row in 0..rows {
        long.merge_range(row, 0, row, 1, "merged", &Format::new())
            .unwrap();
    }
    long.write(0, 2, 1.5).unwrap();
    long.write(rows - 1, 2, Formula::new("=C1")).unwrap();
    workbook.add_worksheet().write(0, 0, "short").unwrap();
    workbook.save_to_buffer().unwrap()
}

fn with_first_sheet(workbook: &[u8], xml: &str) -> Vec<u8> {
    let mut archive = zip::ZipArchive::new(Cursor::new(workbook)).unwrap();
    let mut writer = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for at in 0..archive.len() {
        let part = archive.by_index_raw(at).unwrap();
        let name = part.name().unwrap().into_owned();
        if name.ends_with("sheet1.xml") {
            let stored = part
                .options()
                .compression_method(zip::CompressionMethod::Stored);
            writer.start_file(name, stored).unwrap();
            writer.write_all(xml.as_bytes()).unwrap();
        } else {
            writer.raw_copy_file(part).unwrap();
        }
    }
    writer.finish().unwrap().into_inner()
}

#[test]
fn a_sheet_reads_the_same_with_and_without_a_thread() {
    let workbook = two_sheets(ROWS);
    let threaded = described(&read(ALWAYS_THREADED, &workbook));
    assert!(threaded == described(&read(NEVER_THREADED, &workbook)));
    assert_eq!(threaded[0].len(), 2 * ROWS as usize);
    assert!(threaded[0].last().unwrap().contains("Uncalculated"));
}

#[test]
fn a_sheet_is_refused_the_same_with_and_without_a_thread_and_the_next_is_read() {
    let too_long = " ".repeat(limits::XML_RUN * 9 / 8);
    let past_a_limit = format!("<worksheet><sheetData>{too_long}</sheetData></worksheet>");
    let damaged = "<worksheet><sheetData><row><c r='A1'><v>1".to_owned();
    for (xml, rule) in [
        (past_a_limit, "limit-exceeded"),
        (damaged, "unreadable-file"),
    ] {
        let workbook = with_first_sheet(&two_sheets(1), &xml);
        let threaded = described(&read(ALWAYS_THREADED, &workbook));
        assert_eq!(threaded, described(&read(NEVER_THREADED, &workbook)));
        assert!(threaded[0][0].starts_with(rule), "{threaded:?}");
        assert!(threaded[1][0].contains("short"), "{threaded:?}");
    }
}

#[test]
fn searching_the_bytes_finds_the_merges_that_parsing_does() {
    let workbook = two_sheets(ROWS);
    let mut parser = Xlsx::new(Cursor::new(&workbook)).unwrap();
    let areas = parser.merge_cells_by_sheet_name("Sheet1").unwrap();
    let parsed: Vec<Merge> = areas.into_iter().filter_map(merge_of).collect();
    let book = read(NEVER_THREADED, &workbook);
    let searched = &book.grids[0].as_ref().unwrap().as_ref().unwrap().merges;
    assert_eq!(parsed.len(), ROWS as usize);
    assert!(*searched == parsed);
}
