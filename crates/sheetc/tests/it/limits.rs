//! Each limit on what a file may hold refuses the file, and the other files are still checked.
//!
//! A test names the words of its own limit, so that another limit cannot pass in its place.

use std::fs::File;
use std::io::{Cursor, Write};

use sheetc::Language;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

use crate::support::{
    FIRST_SHEET, Folder, Parts, SEVEN, assert_contains, ods, ods_cell, ods_repeated, table, unzip,
    workbook, xls, xls_cell, xls_record, xlsb_parts, xlsb_record, xlsx_with_sheet, zip,
};

const EXCEL_97: u16 = 0x0600;
const MIB: usize = 1 << 20;
const SHARED_TEXT: &str = "xl/sharedStrings.xml";
const STYLES: &str = "xl/styles.xml";

/// A project with this file, and a later one that has a mistake in A2.
fn project(name: &str, content: impl AsRef<[u8]>) -> Folder {
    let folder = table(name, "", "a = 'String'", content);
    let other_table = "[tables.U]\nsource = 'u.csv'\ncolumns.a = 'u8'";
    folder.append("sheetc.toml", other_table);
    folder.write("u.csv", "a\nx\n");
    folder
}

#[track_caller]
fn assert_refused(folder: &Folder, cause: &str) {
    let report = folder.check();
    let [refusal, other] = report.findings() else {
        panic!("there are {} findings, not 2", report.findings().len());
    };
    assert_contains(refusal.message(Language::English), cause);
    assert_eq!(refusal.rule(), "limit-exceeded");
    assert_eq!(other.rule(), "invalid-value");
    assert_eq!(other.file(), "u.csv");
}

#[test]
fn rows_in_a_sheet() {
    const MOST: u32 = 16_777_216;
    let with_a_cell_in = |row: u32| ods(&(ods_repeated(row - 2, 1, "") + &ods_cell(SEVEN, "")));
    let full = project("t.ods", with_a_cell_in(MOST));
    assert_eq!(full.findings(), ["invalid-value A2"]);
    let over = project("t.ods", with_a_cell_in(MOST + 1));
    assert_refused(&over, "more than 16777216 rows");
}

#[test]
fn columns_in_a_sheet() {
    let over = format!("a{}b", ",".repeat(16_384));
    assert_refused(&project("t.csv", over), "more than 16384 columns");
}

#[test]
fn filled_cells_in_a_sheet() {
    let over = ods(&ods_repeated(52_000, 1000, SEVEN));
    assert_refused(&project("t.ods", over), "more than 52000000 filled cells");
}

/// An ods paragraph of a letter, spaces and a letter, which takes a few bytes whatever its length.
fn ods_paragraph(length: u64) -> String {
    format!("<text:p>x<text:s text:c='{}'/>x</text:p>", length - 2)
}

#[test]
fn text_in_a_cell() {
    let csv = |length| project("t.csv", format!("a\n{}", "x".repeat(length)));
    assert_eq!(csv(MIB).findings(), ["invalid-value A2"]);
    assert_refused(&csv(MIB + 1), "cell holds more than 1 MiB");

    let huge = ods(&ods_cell("", &ods_paragraph(4_000_000_000)));
    assert_refused(&project("t.ods", huge), "cell holds more than 1 MiB");
}

#[test]
fn text_in_a_sheet() {
    let paragraph = ods_paragraph(MIB as u64);
    let over = ods(&ods_cell("table:number-columns-repeated='512'", &paragraph));
    assert_refused(&project("t.ods", over), "sheet holds more than 512 MiB");
}

#[test]
fn bytes_in_a_file() {
    let folder = project("t.xlsx", "");
    // A file that is only given a length takes no room on most file systems.
    let file = File::create(folder.join("t.xlsx")).unwrap();
    file.set_len(512 * MIB as u64 + 1).unwrap();
    assert_refused(&folder, "larger than 512 MiB");
}

#[test]
fn merges_in_a_sheet() {
    let merges = "<mergeCell ref='A1:B1'/>".repeat(2_000_001);
    let sheet = format!("<worksheet><sheetData/><mergeCells>{merges}</mergeCells></worksheet>");
    assert_refused(&project("t.xlsx", stored(FIRST_SHEET, sheet)), "millions");
}

#[test]
fn merges_in_an_xls_sheet() {
    const MERGES: u16 = 0x00E5;
    let record = |count: u16| {
        let areas = [1, 0, 1, 0, 0, 0, 1, 0].repeat(count.into());
        xls_record(MERGES, &[&count.to_le_bytes(), &areas[..]].concat())
    };
    let most = record(1000).repeat(2000);
    let over = [most.clone(), record(1)].concat();
    assert_refused(&project("t.xls", xls(EXCEL_97, &[], &[over])), "millions");
    let full = project("t.xls", xls(EXCEL_97, &[], &[most])).rules_broken();
    assert!(!full.contains(&"limit-exceeded"), "{full:?}");
    assert!(!full.contains(&"unreadable-file"), "{full:?}");
}

#[test]
fn merges_in_an_xlsb_sheet() {
    const MERGE: usize = 176;
    let merges = xlsb_record(MERGE, &[0; 16]).repeat(2_000_001);
    assert_refused(&project("t.xlsb", zip(&xlsb_parts(&merges))), "millions");
}

#[test]
fn one_run_of_text_in_a_part() {
    let run = " ".repeat(9 * MIB);
    let xlsx = xlsx_with_sheet(&format!(
        "<worksheet><sheetData>{run}</sheetData></worksheet>"
    ));
    assert_refused(&project("t.xlsx", xlsx), "more than 8 MiB");

    const UNKNOWN_KIND: usize = 100;
    let xlsb = zip(&xlsb_parts(&xlsb_record(UNKNOWN_KIND, run.as_bytes())));
    assert_refused(&project("t.xlsb", xlsb), "more than 8 MiB");
}

/// The parts of an xlsx that has the header `a`.
fn xlsx_parts() -> Parts {
    unzip(&workbook(|sheet| {
        sheet.write(0, 0, "a").unwrap();
    }))
}

/// An xlsx with one part replaced. Nothing is compressed, which is quick for a large part.
fn stored(name: &str, content: impl Into<Vec<u8>>) -> Vec<u8> {
    let mut parts = xlsx_parts();
    parts[name] = content.into();
    let options = SimpleFileOptions::default().compression_method(CompressionMethod::Stored);
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, content) in parts {
        archive.start_file(name, options).unwrap();
        archive.write_all(&content).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

#[test]
fn tags_in_the_styles() {
    let over = stored(STYLES, vec![b'<'; 2_000_001]);
    assert_refused(&project("t.xlsx", over), "millions");
}

#[test]
fn tags_in_the_shared_text() {
    let over = stored(SHARED_TEXT, vec![b'<'; 64_000_001]);
    assert_refused(&project("t.xlsx", over), "millions");
}

/// The sizes that an archive states for a part, in MiB.
struct Claim {
    packed: u64,
    inflated: u64,
}

/// An archive whose directory states other sizes for a part, so that no test need pack gigabytes.
fn claiming(mut parts: Parts, name: &str, claim: Claim) -> Vec<u8> {
    // The lengths and offsets of the zip format's directory entry, and of the record after it.
    const ENTRY_LENGTH: usize = 46;
    const SIZES_IN_ENTRY: usize = 20;
    const EXTRA_LENGTH_IN_ENTRY: usize = 30;
    const END_LENGTH: usize = 22;
    const DIRECTORY_LENGTH_IN_END: usize = 12;
    const ZIP64_SIZES: [u8; 4] = [1, 0, 16, 0];

    // As the last part, its entry is just before the end, and can grow without moving any other.
    parts.move_index(parts.get_index_of(name).unwrap(), parts.len() - 1);
    let mut bytes = zip(&parts);
    let mut end = bytes.split_off(bytes.len() - END_LENGTH);
    assert!(bytes.ends_with(name.as_bytes()));
    let entry = bytes.len() - name.len() - ENTRY_LENGTH;

    let mut extra = ZIP64_SIZES.to_vec();
    extra.extend((claim.inflated * MIB as u64).to_le_bytes());
    extra.extend((claim.packed * MIB as u64).to_le_bytes());
    bytes[entry + SIZES_IN_ENTRY..][..8].fill(0xFF);
    bytes[entry + EXTRA_LENGTH_IN_ENTRY] = extra.len() as u8;

    let length = end[DIRECTORY_LENGTH_IN_END..].first_chunk_mut().unwrap();
    *length = (u32::from_le_bytes(*length) + extra.len() as u32).to_le_bytes();
    [bytes, extra, end].concat()
}

/// A part of an xlsx that is packed to this size may inflate to `allowed` MiB and no further.
#[track_caller]
fn assert_inflates_to(part: &str, packed: u64, allowed: u64) {
    let inflated = allowed + 1;
    let xlsx = claiming(xlsx_parts(), part, Claim { packed, inflated });
    let cause = format!("inflates to more than {allowed} MiB");
    assert_refused(&project("t.xlsx", xlsx), &cause);
}

#[test]
fn inflation_of_a_small_sheet() {
    assert_inflates_to(FIRST_SHEET, 1, 256);
}

#[test]
fn inflation_of_a_sheet_beyond_a_hundredfold() {
    assert_inflates_to(FIRST_SHEET, 4, 400);
}

#[test]
fn inflation_of_a_large_sheet() {
    assert_inflates_to(FIRST_SHEET, 100, 6144);
}

#[test]
fn inflation_of_a_little_shared_text() {
    assert_inflates_to(SHARED_TEXT, 0, 64);
}

#[test]
fn inflation_of_much_shared_text() {
    assert_inflates_to(SHARED_TEXT, 100, 768);
}

#[test]
fn inflation_of_the_small_parts() {
    for part in [STYLES, "xl/workbook.xml", "xl/_rels/workbook.xml.rels"] {
        assert_inflates_to(part, 100, 64);
    }
}

#[test]
fn inflation_of_a_sheet_in_the_other_formats() {
    for (name, parts, part) in [
        ("t.ods", unzip(&ods("")), "content.xml"),
        ("t.xlsb", xlsb_parts(&[]), "xl/worksheets/sheet1.bin"),
    ] {
        let claim = Claim {
            packed: 1,
            inflated: 257,
        };
        let folder = project(name, claiming(parts, part, claim));
        assert_refused(&folder, "inflates to more than 256 MiB");
    }
}

#[test]
fn a_part_cannot_slip_past_a_limit_by_claiming_to_be_small() {
    let mut parts = xlsx_parts();
    parts[STYLES].extend(vec![b' '; 2 * MIB]);
    let claim = Claim {
        packed: 1,
        inflated: 1,
    };
    let folder = project("t.xlsx", claiming(parts, STYLES, claim));
    assert_eq!(folder.findings(), ["unreadable-file", "invalid-value A2"]);
    assert_contains(&folder.text(), "larger than its declared");
}

/// An xls with a sheet for each of these heights. Each has a number in two opposite corners.
fn xls_of_full_width(last_rows: &[u16]) -> Vec<u8> {
    const NUMBER: u16 = 0x0203;
    const LAST_COLUMN: u16 = 255;

    let number = |row, column| xls_cell(NUMBER, row, column, &7_f64.to_le_bytes());
    let corners = |last_row: &u16| [number(0, 0), number(*last_row, LAST_COLUMN)].concat();
    let sheets: Vec<_> = last_rows.iter().map(corners).collect();
    xls(EXCEL_97, &[], &sheets)
}

#[test]
fn area_of_the_sheets_of_an_xls() {
    // A full sheet spans 16.8 million cells, so only two together can pass the limit.
    let over = xls_of_full_width(&[32_200, u16::MAX]);
    assert_refused(&project("t.xls", over), "more than 25000000 cells");
}
