//! Numbers, formulas and merges in a workbook.

use rust_xlsxwriter::{Format, Formula, Worksheet};

use super::assert_refused;
use crate::support::{FIRST_SHEET, Folder, assert_contains, table, unzip, workbook};

/// The rows 1001 and 1002, whose columns B and C are left to `fill`.
fn project(settings: &str, fill: impl FnOnce(&mut Worksheet)) -> Folder {
    let book = workbook(|sheet| {
        sheet.write_row(0, 0, ["id", "next", "other"]).unwrap();
        sheet.write_column(1, 0, [1001, 1002]).unwrap();
        fill(sheet);
    });
    let columns = "id = 'u32', next = 'Vec<Ref<T>>', other = 'Option<u32>'";
    table("a.xlsx", &format!("key = 'id'\n{settings}"), columns, book)
}

#[test]
fn a_number_stays_a_number() {
    let folder = project("", |sheet| {
        sheet.write_row(1, 1, [1001, 1001]).unwrap();
        sheet.write(2, 1, "1002,1001").unwrap();
    });
    folder.sheetc("rename T 1001 7").exits_with(0);

    let parts = unzip(&folder.read_bytes("a.xlsx"));
    let sheet = String::from_utf8_lossy(&parts[FIRST_SHEET]);
    assert_contains(&sheet, r#"<c r="A2"><v>7</v></c><c r="B2"><v>7</v></c>"#);
    assert_contains(&sheet, r#"<c r="C2"><v>1001</v></c>"#);
    assert_contains(&sheet, ">1002,7<");
}

#[test]
fn a_reference_that_a_formula_makes_is_refused() {
    let folder = project("", |sheet| {
        sheet
            .write(2, 1, Formula::new("=A2").set_result("1001"))
            .unwrap();
    });
    assert_refused(&folder, "rename T 1001 7", "B3: a formula makes this value");
}

#[test]
fn a_workbook_whose_formulas_read_the_key_has_to_be_saved_again() {
    let folder = project("", |sheet| {
        sheet
            .write(1, 2, Formula::new("=A2*2").set_result("2002"))
            .unwrap();
    });
    let ran = folder.sheetc("rename T 1001 7").exits_with(0);
    assert_contains(&ran.err, "formulas in a.xlsx may read a changed cell");
    assert_eq!(folder.rules_broken(), ["uncalculated-formula"]);
}

#[test]
fn a_merged_cell_changes_once_for_all_its_rows() {
    let folder = project("merged = 'fill'", |sheet| {
        sheet
            .merge_range(1, 1, 2, 1, "1001", &Format::new())
            .unwrap();
    });
    folder.sheetc("rename T 1001 7").exits_with(0);
    assert_eq!(
        folder.exported_column("next"),
        serde_json::json!([[7], [7]])
    );
}

#[test]
fn a_part_of_a_key_that_another_row_shares_by_a_merge_is_refused() {
    let book = workbook(|sheet| {
        sheet.write_row(0, 0, ["world", "floor"]).unwrap();
        sheet
            .merge_range(1, 0, 2, 0, "north", &Format::new())
            .unwrap();
        sheet.write_column(1, 1, [1, 2]).unwrap();
    });
    let settings = "key = ['world', 'floor']\nmerged = 'fill'";
    let folder = table("a.xlsx", settings, "world = 'String', floor = 'u8'", book);
    let words = "would be read as `south` and not as `north`";
    assert_refused(&folder, "rename T north,1 south,1", words);
}
