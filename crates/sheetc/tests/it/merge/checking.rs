//! `check` refuses a marker wherever it is, and says nothing else of it.

use rust_xlsxwriter::Workbook;

use super::{ITEMS, ITEMS_SCHEMA};
use crate::support::Folder;

const MARKER: &str = "<<<<<<< bow ======= yew >>>>>>>";

#[test]
fn in_a_text_a_memo_a_comment_or_a_header() {
    let cases = [
        (ITEMS.replace("Bow", MARKER), "B3"),
        (format!("id,name,price,memo\naxe,Axe,10,{MARKER}\n"), "D2"),
        (format!("{ITEMS}# an old row,{MARKER},\n"), "B5"),
        (ITEMS.replace("price", MARKER), "C1"),
    ];
    for (sheet, cell) in cases {
        let schema = format!("{ITEMS_SCHEMA}\nignore = ['memo']\ncomment = ['#']");
        let folder = Folder::project(&schema, &[("t.csv", &sheet)]);
        assert_eq!(folder.findings(), [format!("merge-conflict {cell}")]);
        Folder::new(&[("t.csv", &sheet)])
            .sheetc("check .")
            .exits_with(1);
    }
}

#[test]
fn a_reference_to_a_disputed_key_does_not_dangle() {
    let schema =
        format!("{ITEMS_SCHEMA}\n[tables.Shop]\nsource = 's.csv'\ncolumns.item = 'Ref<Item>'");
    let items = ITEMS.replace("bow", MARKER);
    let folder = Folder::project(&schema, &[("t.csv", &items), ("s.csv", "item\nyew\n")]);
    assert_eq!(folder.findings(), ["merge-conflict A3"]);
}

#[test]
fn in_a_hidden_tab_that_nothing_reads() {
    let mut book = Workbook::new();
    book.add_worksheet()
        .write_column(0, 0, ["id", "axe"])
        .unwrap();
    book.add_worksheet()
        .set_hidden(true)
        .write(4, 1, MARKER)
        .unwrap();
    let folder = Folder::new(&[]);
    folder.write("t.xlsx", book.save_to_buffer().unwrap());
    assert_eq!(folder.findings().last().unwrap(), "merge-conflict B5");
    folder.write_schema(
        "skip = ['t.xlsx#Sheet2']\n[tables.T]\nsource = 't.xlsx#Sheet1'\ncolumns.id = 'String'",
    );
    assert_eq!(folder.findings(), ["merge-conflict B5"]);
}

#[test]
fn no_baseline_hides_it() {
    let folder = Folder::project(ITEMS_SCHEMA, &[("t.csv", &ITEMS.replace("Bow", MARKER))]);
    folder.sheetc("check --write-baseline known.json");
    folder.sheetc("check --baseline known.json").exits_with(1);
}
