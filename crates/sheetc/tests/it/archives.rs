//! Workbooks that are put together by hand: binary, sparse and damaged ones.

use serde_json::json;

use crate::support::{
    Dice, SEVEN, ods, ods_cell, ods_repeated, saved, table, unzip, workbook, xlsb_parts,
    xlsb_record, xlsb_text, zip,
};

/// The styles of [`xlsb_styles`], by position.
#[derive(Clone, Copy)]
enum Style {
    General,
    ThreeDigits,
    Date,
}

fn xlsb_styles() -> Vec<u8> {
    const FORMAT: usize = 44;
    const STYLE: usize = 47;
    const BEGIN_FORMATS: usize = 615;
    const BEGIN_STYLES: usize = 617;
    const GENERAL_FORMAT: u8 = 0;
    const DATE_FORMAT: u8 = 14;
    const OWN_FORMAT: u8 = 164;

    let style = |format| xlsb_record(STYLE, &[vec![0, 0, format], vec![0; 13]].concat());
    let records = [
        xlsb_record(BEGIN_FORMATS, &1_u32.to_le_bytes()),
        xlsb_record(FORMAT, &[vec![OWN_FORMAT, 0], xlsb_text("000")].concat()),
        xlsb_record(BEGIN_STYLES, &3_u32.to_le_bytes()),
        style(GENERAL_FORMAT),
        style(OWN_FORMAT),
        style(DATE_FORMAT),
    ];
    records.concat()
}

fn xlsb_row(number: u32) -> Vec<u8> {
    const ROW: usize = 0;
    xlsb_record(ROW, &[&number.to_le_bytes()[..], &[0; 13]].concat())
}

fn xlsb_cell(kind: usize, column: u32, style: Style, value: &[u8]) -> Vec<u8> {
    let style = (style as u32).to_le_bytes();
    xlsb_record(kind, &[&column.to_le_bytes(), &style, value].concat())
}

#[test]
fn an_xlsb_is_read_with_its_formats_and_a_far_away_cell() {
    const NUMBER: usize = 5;
    const TEXT: usize = 6;

    let rows = [
        xlsb_row(0),
        xlsb_cell(TEXT, 0, Style::General, &xlsb_text("id")),
        xlsb_cell(TEXT, 1, Style::General, &xlsb_text("day")),
        xlsb_row(1),
        xlsb_cell(NUMBER, 0, Style::ThreeDigits, &7_f64.to_le_bytes()),
        xlsb_cell(NUMBER, 1, Style::Date, &46_085_f64.to_le_bytes()),
        xlsb_row(1_048_575),
        xlsb_cell(NUMBER, 16_383, Style::General, &0_f64.to_le_bytes()),
    ];
    let mut parts = xlsb_parts(&rows.concat());
    parts.insert("xl/styles.bin".to_owned(), xlsb_styles());
    assert_eq!(
        table("t.xlsb", "", "id = 'String', day = 'Date'", zip(&parts)).export(),
        json!({ "T": [{ "id": "007", "day": "2026-03-04" }] })
    );
}

#[test]
fn empty_space_costs_nothing() {
    let far_cell = format!(
        "<table:table-row>\
            <table:table-cell table:number-columns-repeated='16383'/>\
            <table:table-cell {SEVEN}/>\
        </table:table-row>"
    );
    let ods_rows = [
        ods_repeated(1, 1, SEVEN),
        ods_repeated(1_048_000, 16_384, ""),
        far_cell,
    ];
    let xlsx = workbook(|sheet| {
        sheet.write(0, 0, "a").unwrap();
        sheet.write(1, 0, 7).unwrap();
        sheet.write(1_048_575, 16_383, "far").unwrap();
    });
    let empty_cells = ",".repeat(16_383);
    let empty_rows = "\n".repeat(1_000_000);
    let csv = format!("a{empty_cells}\n7\n{empty_rows}{empty_cells}far");
    for (name, content) in [
        ("t.ods", ods(&ods_rows.concat())),
        ("t.xlsx", xlsx),
        ("t.csv", csv.into()),
        ("t.xls", saved("far.xls")),
    ] {
        let export = table(name, "", "a = 'u8'", content).export();
        assert_eq!(export, json!({ "T": [{ "a": 7 }] }), "{name}");
    }
}

#[test]
fn a_comment_and_ruby_text_are_not_part_of_an_ods_cell() {
    let content = "<office:annotation><text:p>why</text:p></office:annotation>\
        <text:p><text:ruby>\
            <text:ruby-base>剣</text:ruby-base>\
            <text:ruby-text>けん</text:ruby-text>\
        </text:ruby></text:p>";
    let folder = table("t.ods", "", "a = 'String'", ods(&ods_cell("", content)));
    assert_eq!(folder.export(), json!({ "T": [{ "a": "剣" }] }));
}

#[test]
fn an_ods_formula_needs_a_result() {
    let row = ods_cell("table:formula='of:=1'", "");
    let folder = table("t.ods", "", "a = 'String'", ods(&row));
    assert_eq!(folder.findings(), ["uncalculated-formula A2"]);
}

/// Overwrites up to two bytes with ones that mean something to a parser.
fn damage(content: &mut [u8], dice: &mut Dice) {
    if content.is_empty() {
        return;
    }
    for _ in 0..dice.below(3) {
        let at = dice.below(content.len());
        content[at] = dice.pick(b"<>\"09\0\xFF");
    }
}

/// A saved workbook with damage. An archive is damaged inside, where its checksums do not notice.
fn damaged(name: &str, dice: &mut Dice) -> Vec<u8> {
    let mut bytes = saved(name);
    if name.ends_with(".xls") {
        damage(&mut bytes, dice);
        return bytes;
    }
    let mut parts = unzip(&bytes);
    for content in parts.values_mut() {
        damage(content, dice);
    }
    zip(&parts)
}

#[test]
fn a_damaged_workbook_never_ends_the_run() {
    let mut dice = Dice(4);
    let mut refused = 0;
    for name in ["tricky.xlsx", "tricky.xls", "tricky.ods"].repeat(25) {
        let report = table(name, "", "id = 'String'", damaged(name, &mut dice)).check();
        assert_eq!(report.summary().tables, 1);
        let mut rules = report.findings().iter().map(sheetc::Finding::rule);
        if rules.any(|rule| rule == "unreadable-file") {
            refused += 1;
        }
    }
    assert!(refused > 0, "the damage never reached a parser");
}
