//! Edits of files in memory, with no project and no findings.

use proptest::prelude::*;
use rust_xlsxwriter::{Formula, Workbook};

use super::cell_edit::{CellEdits, CellPlace, NewContent};
use super::read_back::differs_only_by;
use super::refusal::Refusal;
use super::sheet_file::{EditedFile, SheetFile};
use crate::diagnostic::{Address, FileName};
use crate::notation::text_options::TextOptions;
use crate::seeded;
use crate::sheet::{self, Book, Cell, NumberLook, Request};

const COMMAS: TextOptions = TextOptions {
    encoding: None,
    delimiter: Some(b','),
    one_column: false,
};

/// A cell such as `B2` of a text file, or `Sheet1!B2` of a workbook.
fn place(name: &str) -> CellPlace {
    let (sheet, address) = match name.split_once('!') {
        Some((sheet, address)) => (Some(sheet.into()), address),
        None => (None, name),
    };
    let address = Address::parse(address).unwrap();
    CellPlace { sheet, address }
}

fn edits(cells: &[(&str, &str)]) -> CellEdits {
    let content = |text: &str| NewContent::number_if_exact(text.to_owned());
    cells
        .iter()
        .map(|(name, text)| (place(name), content(text)))
        .collect()
}

fn edited(file: &str, bytes: &[u8], cells: &[(&str, &str)]) -> EditedFile {
    let file = FileName::new(file);
    let parsed = SheetFile::parse(bytes, &file, COMMAS).unwrap();
    parsed.edited(&edits(cells))
}

fn csv_book(text: &str) -> Book {
    let file = FileName::new("a.csv");
    sheet::parse(text.as_bytes(), &Request::every_tab(&file, COMMAS)).unwrap()
}

#[test]
fn a_refused_cell_does_not_hold_up_the_others() {
    let csv = b"a,=1+1\r\n\"b\",c";
    let outcome = edited("a.csv", csv, &[("A2", "007"), ("B1", "2"), ("B2", "@x")]);
    assert_eq!(outcome.bytes.unwrap(), b"a,=1+1\r\n\"007\",c");
    assert_eq!(outcome.refused.len(), 2);
    assert!(matches!(
        outcome.refused[&place("B1")],
        Refusal::FormulaResult
    ));
    assert!(matches!(
        outcome.refused[&place("B2")],
        Refusal::WouldBecomeFormula
    ));
}

#[test]
fn an_edit_that_would_read_back_as_something_else_leaves_the_file_alone() {
    let cells = [("A1", "#N/A"), ("B1", "fine"), ("C1", "2")];
    let outcome = edited("a.csv", b"a,b,=1", &cells);
    assert!(outcome.bytes.is_none());
    assert!(matches!(
        outcome.refused[&place("B1")],
        Refusal::WouldNotReadBack
    ));
    assert!(matches!(
        outcome.refused[&place("C1")],
        Refusal::FormulaResult
    ));
}

#[test]
fn the_proof_fails_on_any_difference_but_the_edits() {
    let before = csv_book("a,b\nc,d\n");
    let holds = |after| differs_only_by(&before, &csv_book(after), &edits(&[("B1", "x")]));
    assert!(holds("a,x\nc,d\n"));
    for after in [
        "a,b\nc,d\n",
        "a,x\nc,e\n",
        "a,x\n\nc,d\n",
        "a,x\nc\n",
        "a,x\nc,d,e\n",
    ] {
        assert!(!holds(after), "{after:?}");
    }
}

#[test]
fn a_workbook_stores_a_number_only_where_that_changes_nothing() {
    let mut workbook = Workbook::new();
    let sheet = workbook.add_worksheet();
    sheet.write_row(0, 0, ["a", "b", "c"]).unwrap();
    sheet
        .write(0, 3, Formula::new("=A1").set_result("a"))
        .unwrap();
    let cells = [
        ("Sheet1!A1", "-1.5"),
        ("Sheet1!B1", "1.500"),
        ("Sheet1!C1", "1234567890123456"),
        ("Sheet1!D1", "x"),
    ];
    let outcome = edited("a.xlsx", &workbook.save_to_buffer().unwrap(), &cells);

    let file = FileName::new("a.xlsx");
    let bytes = outcome.bytes.unwrap();
    let after = SheetFile::parse(&bytes, &file, COMMAS).unwrap();
    let expected = [
        Cell::Number(-1.5, NumberLook::Plain),
        Cell::Text("1.500"),
        Cell::Text("1234567890123456"),
        Cell::Text("a"),
    ];
    assert_eq!(cells.map(|(name, _)| after.cell(&place(name))), expected);
    assert!(matches!(
        outcome.refused[&place("Sheet1!D1")],
        Refusal::FormulaResult
    ));
}

#[test]
fn an_edited_cell_keeps_the_line_ends_of_its_file() {
    for (before, after) in [
        ("id\r\n\" a\r\nb\"\r\n", "id\r\n\"a\r\nb\"\r\n"),
        ("id\r\n\" a\nb\"\r\n", "id\r\n\"a\nb\"\r\n"),
        ("id\r\nab\r\n", "id\r\n\"a\r\nb\"\r\n"),
    ] {
        let outcome = edited("a.csv", before.as_bytes(), &[("A2", "a\nb")]);
        assert_eq!(outcome.bytes.unwrap(), after.as_bytes());
    }
}

/// Whole fields, each with what ends it.
const CSV_PIECES: &[&str] = &[
    "a,",
    ",",
    "\n",
    "\r\n",
    "검\r",
    "5\" nail,",
    "\"b,\r\n\"\"c\"\"\",",
    "\"d\"\n",
];

proptest! {
    #![proptest_config(seeded::config(128))]

    #[test]
    fn the_patcher_finds_every_field_where_the_reader_does(text in seeded::text_of(CSV_PIECES, 10)) {
        let text = format!("id,{text}");
        let book = csv_book(&text);
        let grid = book.grids[0].clone().unwrap().unwrap();
        for row in grid.rows() {
            for (col, _) in row.cells() {
                let name = row.address(col).to_string();
                let outcome = edited("a.csv", text.as_bytes(), &[(&name, "new, \"text\"")]);
                // There are bytes only if they have been read back with this one change.
                prop_assert!(outcome.bytes.is_some(), "{name}: {:?}", outcome.refused);
            }
        }
    }
}
