//! The one pass against calamine, and against itself on two threads.

mod generator;

use std::io::Cursor;
use std::path::{Path, PathBuf};

use calamine::{Reader, Xlsx};

use self::generator::Generator;
use super::XlsxReader;
use super::one_pass::Halt;
use crate::diagnostic::FileName;
use crate::notation::text_options::TextOptions;
use crate::sheet::grid::{Grid, Merge};
use crate::sheet::limits;
use crate::sheet::request::Request;
use crate::sheet::workbook::calamine_values::{merge_of, worksheets};

const ALWAYS_THREADED: u64 = 0;
const NEVER_THREADED: u64 = u64::MAX;

/// How many workbooks are generated, unless `SHEETC_WORKBOOKS` says otherwise.
const QUICK_SHARE: u64 = 200;

fn lines_of(grid: &Grid) -> Vec<String> {
    let mut lines = Vec::new();
    for row in grid.rows() {
        for (col, cell) in row.cells() {
            lines.push(format!("{} {cell:?}", row.address(col)));
        }
    }
    lines.extend(grid.merges.iter().map(|merge| format!("{merge:?}")));
    lines
}

/// Asserts that each sheet that the one pass recognises is what calamine reads. Gives the number of
/// those that it does not recognise.
fn compare(bytes: &[u8], large_bytes: u64, name: &str) -> usize {
    let file = FileName::new("a.xlsx");
    let request = Request::every_tab(&file, TextOptions::default());
    let mut reader = XlsxReader::open(bytes, &request, large_bytes).expect(name);
    let mut oracle = Xlsx::new(Cursor::new(bytes)).expect(name);
    let tabs = worksheets(oracle.sheets_metadata());
    assert_eq!(
        format!("{:?}", reader.outline.tabs),
        format!("{tabs:?}"),
        "{name}"
    );
    let mut unrecognised = 0;
    for tab in &tabs {
        let part = reader.outline.part_of(tab.name_or_empty()).expect(name);
        let grid = match reader.read_in_one_pass(tab, part) {
            Ok(grid) => grid,
            Err(Halt::Unrecognised) => {
                unrecognised += 1;
                continue;
            }
            Err(Halt::Refused(finding)) => panic!("{name}: {finding:?}"),
        };
        let lines = lines_of(&grid);
        let expected = lines_of(&reader.read_through_calamine(tab, part).expect(name));
        for (line, expected) in lines.iter().zip(&expected) {
            assert_eq!(line, expected, "{name} {tab:?}");
        }
        assert_eq!(lines.len(), expected.len(), "{name} {tab:?}");

        let areas = oracle.merge_cells_by_sheet_name(tab.name_or_empty());
        let areas = areas.expect(name).into_iter();
        let of_several_cells = areas.filter(|area| area.start != area.end);
        let merges: Vec<Merge> = of_several_cells.filter_map(merge_of).collect();
        assert!(grid.merges == merges, "{name} {tab:?}");
    }
    unrecognised
}

#[test]
fn generated_workbooks_read_as_calamine_reads_them() {
    let count =
        std::env::var("SHEETC_WORKBOOKS").map_or(QUICK_SHARE, |count| count.parse().unwrap());
    for seed in 0..count {
        let workbook = Generator::new(seed).workbook(seed as usize % 12);
        assert_eq!(
            compare(&workbook, NEVER_THREADED, &format!("seed {seed}")),
            0
        );
    }
}

#[test]
fn a_sheet_of_several_pieces_reads_the_same_with_and_without_a_thread() {
    for seed in 0..3 {
        let workbook = Generator::new(seed).workbook(2500);
        assert!(workbook.len() > 300_000);
        for large_bytes in [ALWAYS_THREADED, NEVER_THREADED] {
            assert_eq!(compare(&workbook, large_bytes, &format!("seed {seed}")), 0);
        }
    }
}

fn workbooks_in(folder: &Path, found: &mut Vec<PathBuf>) {
    for entry in folder.read_dir().unwrap() {
        let path = entry.unwrap().path();
        if path.is_dir() {
            workbooks_in(&path, found);
        } else if path
            .extension()
            .is_some_and(|end| end == "xlsx" || end == "xlsm")
        {
            found.push(path);
        }
    }
}

#[test]
#[ignore = "needs a folder of workbooks, named by SHEETC_WORKBOOK_FOLDER"]
fn the_workbooks_of_a_folder_read_as_calamine_reads_them() {
    let folder = std::env::var_os("SHEETC_WORKBOOK_FOLDER").expect("SHEETC_WORKBOOK_FOLDER");
    let mut paths = Vec::new();
    workbooks_in(Path::new(&folder), &mut paths);
    let mut compared = 0;
    for path in paths {
        let name = path.display().to_string();
        let bytes = std::fs::read(&path).unwrap();
        if Xlsx::new(Cursor::new(&bytes)).is_err() {
            println!("{name}: calamine cannot open it");
            continue;
        }
        let unrecognised = compare(&bytes, ALWAYS_THREADED, &name);
        if unrecognised > 0 {
            println!("{name}: {unrecognised} sheets are left to calamine");
        }
        compared += 1;
    }
    println!("{compared} workbooks were compared");
    assert!(compared > 0);
}

/// The first sheet's cells or the rule of its finding, which must not depend on the threads.
fn first_sheet(rows: &str) -> Result<Vec<String>, String> {
    let xml = format!("<worksheet><sheetData>{rows}");
    let workbook = Generator::new(0).workbook_around(xml);
    let file = FileName::new("a.xlsx");
    let request = Request::every_tab(&file, TextOptions::default());
    let [threaded, in_turn] = [ALWAYS_THREADED, NEVER_THREADED].map(|large_bytes| {
        let reader = XlsxReader::open(&workbook, &request, large_bytes).unwrap();
        let book = reader.read_book().unwrap();
        assert!(matches!(book.grids[1], Some(Ok(_))));
        match book.grids[0].as_ref().unwrap() {
            Ok(grid) => Ok(lines_of(grid)),
            Err(finding) => Err(finding.rule().to_owned()),
        }
    });
    assert_eq!(threaded, in_turn);
    threaded
}

#[test]
fn a_sheet_is_refused_the_same_with_and_without_a_thread_and_the_next_is_read() {
    let too_long = " ".repeat(limits::XML_RUN * 9 / 8);
    assert_eq!(first_sheet(&too_long).unwrap_err(), "limit-exceeded");
    let cut_short = "<row><c r='A1'><v>1";
    assert_eq!(first_sheet(cut_short).unwrap_err(), "unreadable-file");
}

#[test]
fn calamine_takes_over_while_the_other_thread_is_still_inflating() {
    let filler = format!("<row>{}</row>", " ".repeat(100_000)).repeat(12);
    let cell = "<c r='B1' t='inlineStr'><is><t><![CDATA[a<b]]></t></is></c>";
    let rows = format!("<row>{cell}<!-- <c><v>1</v></c> --></row>{filler}</sheetData></worksheet>");
    assert_eq!(first_sheet(&rows).unwrap(), [r#"B1 Text("a<b")"#]);
}
