//! Seeded properties of the parsers: cell notation, types, rules, and positions in CSV.
//!
//! Random text may be right or wrong, so each property also plants some that is known to be.

use std::collections::BTreeSet;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed};
use sheetc::{Format, RenderOptions};

use crate::support::{Folder, assert_lacks, lines, record, table};

const NOTATION: &[&str] = &[
    "[", "]", "{", "}", "(", ")", ",", ":", "\"", "\\", "|", " ", "\n", "1", "200", ".", "-", "%",
    "e9", "a", "A", "null", "2026-", "h", "농", "：", "\u{200B}",
];
const TYPES: &[&str] = &[
    "Vec<", "Option<", "Map<", "Ref<", "Rows<", "Flags<", ">", "[", ";2]", ",", "::", "u8", "T",
    "E", "a", " ", "&", "농",
];
const RULES: &[&str] = &[
    "a", "l", "0", "7", "1e38", "+", "*", "/", "%", "-", "==", "<", "&&", "!", "(", ")", "[", "]",
    ".all(|a|", ".sum()", ".len()", "\"x\"", "if ", "{", "}", "E::A", "None", ",", "round(",
];

/// The type of each column, and a cell that is right for it.
const COLUMNS: [(&str, &str); 10] = [
    ("i64", "1"),
    ("f32", "1"),
    ("Decimal", "1"),
    ("DateTime", "2026-03-04 15:30"),
    ("Duration", "1h"),
    ("Flags<E>", "A"),
    ("Vec<S>", "[{a: A, b: [1]}]"),
    ("Vec<Vec<u8>>", "[[1]]"),
    ("Map<String, Option<S>>", "{k: null}"),
    ("[String; 2]", "a, b"),
];

/// A cell that is wrong in every one of the columns.
const WRONG_CELL: &str = "?";

/// Text of fewer than `most` random pieces.
fn jumble(pieces: &'static [&'static str], most: usize) -> impl Strategy<Value = String> {
    vec(select(pieces), 1..most).prop_map(|pieces| pieces.concat())
}

/// A sheet with a row of right cells, and then a row for each text, which fills all its columns.
fn sheet_of_every_type(texts: &[String]) -> Folder {
    let mut schema = lines([
        "enums.E.values = ['A']",
        "structs.S.fields = { a = 'E', b = 'Vec<u8>' }",
        "[tables.T]",
        "source = 't.csv'",
    ]);
    let mut headers = Vec::new();
    for (at, (ty, _)) in COLUMNS.iter().enumerate() {
        schema += &format!("columns.c{at} = '{ty}'\n");
        headers.push(format!("c{at}"));
    }
    let mut sheet = record(headers) + &record(COLUMNS.map(|(_, right)| right));
    for text in texts {
        sheet += &record([text; COLUMNS.len()]);
    }
    Folder::project(&schema, &[("t.csv", &sheet)])
}

fn assert_cells_are_reported_in_place(mut texts: Vec<String>, wrong_at: usize) {
    /// The header and the row of right cells come before it.
    const FIRST_ROW: u32 = 3;

    texts.insert(wrong_at, WRONG_CELL.to_owned());
    let wrong_row = FIRST_ROW + wrong_at as u32;
    let rows = FIRST_ROW..FIRST_ROW + texts.len() as u32;
    let columns = 1..=COLUMNS.len() as u32;

    let report = sheet_of_every_type(&texts).check();
    let mut reported_in_wrong_row = BTreeSet::new();
    for finding in report.findings() {
        let cell = finding.cell().unwrap();
        assert!(rows.contains(&cell.row()), "{finding:?}");
        assert!(columns.contains(&cell.column()), "{finding:?}");
        if cell.row() == wrong_row {
            reported_in_wrong_row.insert(cell.column());
        }
    }
    assert_eq!(reported_in_wrong_row, columns.collect());

    let text = report.render(Format::Text, RenderOptions::default());
    assert_lacks(&text, "\u{200B}");
}

fn assert_mistakes_have_their_lines(ty: &str, rules: &[String]) {
    const WRONG_RULE: &str = "assert = 'no_such_column > 0'";
    let type_line = format!("columns = {{ a = 'u8', l = 'Vec<u8>', x = '{ty}' }}");
    let rule_lines: Vec<String> = rules
        .iter()
        .map(|rule| format!("assert = '{rule}'"))
        .collect();

    let mut file = vec![
        "format = 1",
        "enums.E.values = ['A']",
        "[tables.T]",
        "source = 't.csv'",
        "key = 'a'",
        &type_line,
    ];
    for line in &rule_lines {
        file.extend(["[[tables.T.rules]]", line]);
    }
    file.extend(["[[tables.T.rules]]", WRONG_RULE]);

    let folder = Folder::new(&[("sheetc.toml", &lines(&file)), ("t.csv", "a,l,x\n7,1,\n")]);
    let mut blamed = Vec::new();
    for finding in folder.check().findings() {
        let line = finding.line().unwrap() as usize;
        if finding.file() == "sheetc.toml" {
            blamed.push(file[line - 1]);
        }
    }
    assert!(blamed.contains(&WRONG_RULE), "{blamed:?}");
    for line in blamed {
        assert!(line == type_line || line.starts_with("assert"), "{line}");
    }
}

/// A CSV record that may take several lines.
#[derive(Debug)]
struct CsvRecord {
    blank_lines_before: usize,
    breaks_in_its_note: usize,
    is_wrong: bool,
}

prop_compose! {
    fn csv_record()(blanks in 0..3_usize, breaks in 0..3_usize, is_wrong: bool) -> CsvRecord {
        CsvRecord { blank_lines_before: blanks, breaks_in_its_note: breaks, is_wrong }
    }
}

fn assert_true_cells_and_lines(records: &[CsvRecord], line_end: &str) {
    let mut text = format!("note,n{line_end}");
    let mut row = 1;
    let mut line = 1;
    let mut wanted = Vec::new();
    for record in records {
        let breaks = line_end.repeat(record.breaks_in_its_note);
        let number = if record.is_wrong { "x" } else { "1" };
        text += &line_end.repeat(record.blank_lines_before);
        text += &format!("\"a\"\",{breaks}\",{number}{line_end}");
        row += record.blank_lines_before + 1;
        line += record.blank_lines_before + record.breaks_in_its_note + 1;
        if record.is_wrong {
            wanted.push(format!("B{row} on line {line}"));
        }
    }

    let report = table("t.csv", "", "note = 'String', n = 'u8'", text).check();
    let mut found = Vec::new();
    for finding in report.findings() {
        let cell = finding.cell().unwrap();
        found.push(format!("{cell} on line {}", finding.line().unwrap()));
    }
    assert_eq!(found, wanted);
}

fn seeded() -> Config {
    Config {
        cases: 64,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    }
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn any_cell_is_read_or_reported_at_its_own_address(
        texts in vec(jumble(NOTATION, 9), 20),
        wrong_at in 0..=20_usize,
    ) {
        assert_cells_are_reported_in_place(texts, wrong_at);
    }

    #[test]
    fn any_type_or_rule_is_taken_or_reported_with_its_line(
        ty in jumble(TYPES, 8),
        rules in vec(jumble(RULES, 9), 20),
    ) {
        assert_mistakes_have_their_lines(&ty, &rules);
    }

    #[test]
    fn a_csv_finding_has_its_true_cell_and_line(
        records in vec(csv_record(), 1..8),
        line_end in select(&["\n", "\r\n", "\r"][..]),
    ) {
        assert_true_cells_and_lines(&records, line_end);
    }
}
