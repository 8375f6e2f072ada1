//! Workbooks that Excel opens although they are odd, and cells that are damaged.

use serde_json::json;

use crate::support::{
    FIRST_SHEET, Folder, Parts, assert_contains, table, unzip, workbook, xls, xls_cell, xls_record,
    xlsb_parts, xlsb_record, xlsb_text, zip,
};

/// XML that the quick reader leaves to the full one.
const COMMENT: &str = "<!-- -->";

/// An xlsx with the headers `id` and `a` as its shared texts, and these rows under them.
fn parts_with_rows(rows: &str) -> Parts {
    let mut parts = unzip(&workbook(|sheet| {
        sheet.write_row(0, 0, ["id", "a"]).unwrap();
    }));
    let rows = format!("{rows}</sheetData>");
    replace(&mut parts, FIRST_SHEET, "</sheetData>", &rows);
    parts
}

#[track_caller]
fn replace(parts: &mut Parts, part: &str, old: &str, new: &str) {
    let xml = String::from_utf8(parts[part].clone()).unwrap();
    assert_contains(&xml, old);
    parts[part] = xml.replacen(old, new, 1).into();
}

fn project(column_type: &str, parts: &Parts) -> Folder {
    let columns = format!("id = 'u8', a = '{column_type}'");
    table("t.xlsx", "", &columns, zip(parts))
}

/// The second row, with this cell after its id.
fn row_with(cell: &str) -> String {
    format!(r#"<row r="2"><c r="A2"><v>1</v></c>{cell}</row>"#)
}

#[test]
fn a_damaged_cell_is_one_finding_and_the_next_row_is_checked() {
    let next_row = r#"<row r="3"><c r="A3"><v>300</v></c><c r="B3"><v>1</v></c></row>"#;
    for cell in [
        r#"<c r="B2" t="b"><v>maybe</v></c>"#,
        r#"<c r="B2" t="s"><v>x</v></c>"#,
        r#"<c r="B2" t="s"><v>x</v></c><!-- -->"#,
        r#"<c r="B2" t="s"><v>2</v></c><!-- -->"#,
        r#"<c r="B2" t="b"><v>maybe</v></c><!-- -->"#,
        r#"<c r="B2" t="n"><v>many</v></c><!-- -->"#,
        r#"<c r="B2" t="s"><v>-1</v></c>"#,
        r#"<c r="B2" t="s"><v>2</v></c>"#,
        r#"<c r="B2" t="n"><v>many</v></c>"#,
        r#"<c r="B2" t="what"><v>1</v></c>"#,
        r#"<c r="B0"><v>1</v></c>"#,
        r#"<c r="0"><v>1</v></c>"#,
        r#"<c r="B0"><v>1</v></c><!-- -->"#,
        r#"<c r="0" t="inlineStr"><is><t>a</t></is></c><c r="0"/><!-- -->"#,
        r#"<c t="b"><v>maybe</v></c><!-- -->"#,
    ] {
        let folder = project("String", &parts_with_rows(&(row_with(cell) + next_row)));
        let findings = folder.findings();
        assert_eq!(findings.len(), 2, "{cell}: {findings:?}");
        assert!(findings.contains(&"invalid-value B2".to_owned()), "{cell}");
        assert_contains(&folder.text(), "the cell is damaged");
    }
}

#[test]
fn the_full_reader_too_gets_past_a_row_numbered_0() {
    let rows = r#"<row r="0"><c r="A2"><v>1</v></c><c><v>2</v></c></row>"#;
    let folder = project("u8", &parts_with_rows(&format!("{rows}{COMMENT}")));
    assert_eq!(folder.findings(), ["invalid-value B2"]);
}

#[test]
fn a_row_numbered_0_matters_only_to_cells_with_no_address() {
    let row = r#"<row r="0"><c r="A2"><v>1</v></c><c><v>2</v></c></row>"#;
    let folder = project("u8", &parts_with_rows(row));
    assert_eq!(folder.findings(), ["invalid-value B2"]);
}

#[test]
fn an_inline_text_may_stand_in_a_value() {
    for extra in ["", COMMENT] {
        let row = row_with(r#"<c r="B2" t="inlineStr"><v>x &amp; y</v></c>"#) + extra;
        let folder = project("String", &parts_with_rows(&row));
        assert_eq!(folder.exported_column("a"), json!(["x & y"]));
    }
}

#[test]
fn a_tab_with_no_part_hides_no_data() {
    for extra in ["", COMMENT] {
        let mut parts = parts_with_rows(&(row_with(r#"<c r="B2"><v>7</v></c>"#) + extra));
        let module = r#"<sheet name="Module1" sheetId="2" r:id=""/></sheets>"#;
        replace(&mut parts, "xl/workbook.xml", "</sheets>", module);
        assert_eq!(project("u8", &parts).exported_column("a"), json!([7]));
    }
}

#[test]
fn a_code_name_of_sheet_data_hides_no_formula() {
    for extra in ["", COMMENT] {
        let mut parts = parts_with_rows(&(row_with(r#"<c r="B2"><f>1</f></c>"#) + extra));
        let named = r#"<sheetPr codeName="sheetData"/><dimension"#;
        replace(&mut parts, FIRST_SHEET, "<dimension", named);
        let findings = project("Option<u8>", &parts).findings();
        assert_eq!(findings, ["uncalculated-formula B2"]);
    }
}

#[test]
fn the_times_in_an_archive_may_disagree() {
    const TIME_IN_FIRST_HEADER: usize = 10;
    for extra in ["", COMMENT] {
        let mut parts = parts_with_rows(&(row_with(r#"<c r="B2"><v>7</v></c>"#) + extra));
        parts.move_index(parts.get_index_of(FIRST_SHEET).unwrap(), 0);
        let mut bytes = zip(&parts);
        bytes[TIME_IN_FIRST_HEADER] ^= 1;
        let folder = table("t.xlsx", "", "id = 'u8', a = 'u8'", bytes);
        assert_eq!(folder.exported_column("a"), json!([7]));
    }
}

#[test]
fn a_picture_in_a_cell_is_not_text() {
    let cell = r#"<c r="B2" t="str"><f>_xlfn.DISPIMG("I",1)</f><v>=DISPIMG("I",1)</v></c>"#;
    let folder = project("String", &parts_with_rows(&row_with(cell)));
    assert_eq!(folder.findings(), ["invalid-value B2"]);
    assert_contains(&folder.text(), "holds a picture");
}

#[test]
fn a_time_just_short_of_the_hour_is_the_hour() {
    let cell = r#"<c r="B2" t="d"><v>2026-03-04T15:59:59.9999997</v></c>"#;
    let folder = project("DateTime", &parts_with_rows(&row_with(cell)));
    assert_eq!(folder.exported_column("a"), json!(["2026-03-04T16:00:00"]));
}

#[test]
fn day_60_is_no_date() {
    let dates = |serials: &[f64]| {
        let format = rust_xlsxwriter::Format::new().set_num_format("yyyy-mm-dd");
        let content = workbook(|sheet| {
            sheet.write(0, 0, "a").unwrap();
            for (row, serial) in (1..).zip(serials) {
                sheet.write_with_format(row, 0, *serial, &format).unwrap();
            }
        });
        table("t.xlsx", "", "a = 'Date'", content)
    };
    let neighbours = dates(&[59.0, 61.0]).exported_column("a");
    assert_eq!(neighbours, json!(["1900-02-28", "1900-03-01"]));
    assert_eq!(dates(&[60.0]).findings(), ["invalid-value A2"]);
    assert_contains(&dates(&[60.5]).text(), "29 February 1900");
}

#[test]
fn the_links_of_an_xlsb_may_have_a_prefix_or_be_absolute() {
    const ROW: usize = 0;
    const TEXT: usize = 6;
    let mut rows = Vec::new();
    for (row, text) in [(0, "a"), (1, "b")] {
        rows.extend(xlsb_record(ROW, &[vec![row], vec![0; 16]].concat()));
        rows.extend(xlsb_record(TEXT, &[vec![0; 8], xlsb_text(text)].concat()));
    }
    for (old, new) in [
        ("<Relationship ", "<p:Relationship "),
        ("worksheets/", "/xl/worksheets/"),
    ] {
        let mut parts = xlsb_parts(&rows);
        replace(&mut parts, "xl/_rels/workbook.bin.rels", old, new);
        let folder = table("t.xlsb", "", "a = 'String'", zip(&parts));
        assert_eq!(folder.exported_column("a"), json!(["b"]));
    }
}

const EXCEL_95: u16 = 0x0500;
const EXCEL_97: u16 = 0x0600;

/// A cell of the first column, with text of one byte to a character.
fn xls_label(version: u16, row: u16, text: &[u8]) -> Vec<u8> {
    const LABEL: u16 = 0x0204;
    let flags: &[u8] = if version == EXCEL_97 { &[0] } else { &[] };
    xls_cell(
        LABEL,
        row,
        0,
        &[&[text.len() as u8, 0], flags, text].concat(),
    )
}

#[test]
fn an_unknown_code_page_costs_only_the_text_that_depends_on_it() {
    const CODE_PAGE: u16 = 0x0042;
    let with_text = |version: u16, text: &[u8]| {
        let cells = [xls_label(version, 0, b"a"), xls_label(version, 1, text)];
        let unknown = xls_record(CODE_PAGE, &12_345_u16.to_le_bytes());
        let content = xls(version, &unknown, &[cells.concat()]);
        table("t.xls", "", "a = 'String'", content)
    };
    assert_eq!(
        with_text(EXCEL_97, b"\xE9").exported_column("a"),
        json!(["é"])
    );
    assert_eq!(with_text(EXCEL_95, b"e").exported_column("a"), json!(["e"]));
    assert_eq!(
        with_text(EXCEL_95, b"\xE9").findings(),
        ["invalid-value A2"]
    );
}

#[test]
fn an_xls_cell_whose_shared_text_is_missing_is_damaged() {
    const SHARED_TEXT: u16 = 0x00FD;
    let cells = [
        xls_label(EXCEL_97, 0, b"a"),
        xls_cell(SHARED_TEXT, 1, 0, &[9, 0, 0, 0]),
    ];
    let content = xls(EXCEL_97, &[], &[cells.concat()]);
    let folder = table("t.xls", "", "a = 'String'", content);
    assert_eq!(folder.findings(), ["invalid-value A2"]);
}

/// Asserts that A2 is damaged, and that A3, which holds the text `what`, is still checked.
#[track_caller]
fn assert_only_a2_is_damaged(name: &str, content: Vec<u8>) {
    let folder = table(name, "", "a = 'bool'", content);
    assert_eq!(folder.findings(), ["invalid-value A2", "invalid-value A3"]);
    assert_contains(&folder.text(), "the cell is damaged");
    assert_contains(&folder.text(), "`what`");
}

#[test]
fn a_damaged_xls_value_is_one_finding() {
    const BOOL_OR_ERROR: u16 = 0x0205;
    const NUMBER: u16 = 0x0203;
    const FORMULA: u16 = 0x0006;
    let result = |kind, value| [&[kind, 0, value, 0, 0, 0, 0xFF, 0xFF][..], &[0; 8]].concat();
    for (kind, value) in [
        (BOOL_OR_ERROR, vec![7, 0]),
        (BOOL_OR_ERROR, vec![99, 1]),
        (BOOL_OR_ERROR, vec![1, 5]),
        (NUMBER, vec![1, 2]),
        (FORMULA, result(1, 7)),
        (FORMULA, result(2, 99)),
        (FORMULA, result(9, 0)),
    ] {
        let cells = [
            xls_label(EXCEL_97, 0, b"a"),
            xls_cell(kind, 1, 0, &value),
            xls_label(EXCEL_97, 2, b"what"),
            xls_cell(BOOL_OR_ERROR, 3, 0, &[1, 0]),
        ];
        assert_only_a2_is_damaged("t.xls", xls(EXCEL_97, &[], &[cells.concat()]));
    }
}

#[test]
fn a_damaged_xlsb_value_is_one_finding() {
    const ROW: usize = 0;
    const ERROR: usize = 3;
    const BOOL: usize = 4;
    const NUMBER: usize = 5;
    const TEXT: usize = 6;
    const SHARED_TEXT: usize = 7;
    let row_of = |row: u8, kind: usize, value: &[u8]| {
        let head = xlsb_record(ROW, &[vec![row], vec![0; 16]].concat());
        [head, xlsb_record(kind, &[&[0; 8], value].concat())].concat()
    };
    for (kind, value) in [
        (BOOL, vec![7]),
        (ERROR, vec![99]),
        (NUMBER, vec![1, 2]),
        (TEXT, vec![9, 0, 0, 0]),
        (SHARED_TEXT, vec![9, 0, 0, 0]),
    ] {
        let rows = [
            row_of(0, TEXT, &xlsb_text("a")),
            row_of(1, kind, &value),
            row_of(2, TEXT, &xlsb_text("what")),
            row_of(3, BOOL, &[1]),
        ];
        assert_only_a2_is_damaged("t.xlsb", zip(&xlsb_parts(&rows.concat())));
    }
}

#[test]
fn long_runs_of_xls_numbers_keep_their_places() {
    const NUMBER_RUN: u16 = 0x00BD;
    const IS_WHOLE: u32 = 2;
    const LAST_COLUMN: u16 = 199;
    let mut cells = xls_label(EXCEL_97, 0, b"a");
    for row in 1..=9 {
        let number = (u32::from(row) << 2 | IS_WHOLE).to_le_bytes();
        let others = [&[0, 0], &number[..]].concat().repeat(LAST_COLUMN.into());
        let run = [&number[..], &others, &LAST_COLUMN.to_le_bytes()].concat();
        cells.extend(xls_cell(NUMBER_RUN, row, 0, &run));
    }
    let folder = table("t.xls", "", "a = 'u8'", xls(EXCEL_97, &[], &[cells]));
    assert_eq!(
        folder.exported_column("a"),
        json!([1, 2, 3, 4, 5, 6, 7, 8, 9])
    );
}

#[test]
fn a_file_of_excel_2_to_4_is_called_old() {
    for start in [0x0009, 0x0209, 0x0409] {
        let content = xls_record(start, &[0, 0, 0x10, 0, 0, 0]);
        let folder = table("t.xls", "", "a = 'u8'", content);
        assert_eq!(folder.findings(), ["unreadable-file"]);
        assert_contains(&folder.text(), "too old");
    }
}

/// Linux is the one system on which a shell can bound a program's memory.
#[cfg(target_os = "linux")]
#[test]
fn a_far_away_xls_cell_takes_little_memory() {
    let folder = table("t.xls", "", "a = 'u8'", crate::support::saved("far.xls"));
    let output = std::process::Command::new("sh")
        .args(["-c", r#"ulimit -d 262144 && exec "$0" check"#])
        .arg(env!("CARGO_BIN_EXE_sheetc"))
        .env("RAYON_NUM_THREADS", "2")
        .current_dir(folder.path())
        .output()
        .unwrap();
    assert!(output.status.success(), "{output:?}");
}
