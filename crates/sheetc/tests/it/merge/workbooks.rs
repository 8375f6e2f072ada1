//! Tabs, and what a workbook has besides its cells.

use rust_xlsxwriter::{Format, Workbook, Worksheet};

use super::{ITEMS, Merged, merge_files};
use crate::support::{FIRST_SHEET, assert_contains, unzip, workbook};

const SHOPS: &str = "id,tax\ninn,1\nfair,2\n";

fn fill(sheet: &mut Worksheet, text: &str) {
    for (line, row) in text.lines().zip(0..) {
        for (cell, col) in line.split(',').zip(0..) {
            match cell.parse::<f64>() {
                Err(_) if cell.starts_with('=') => sheet.write_formula(row, col, cell).unwrap(),
                Ok(number) => sheet.write(row, col, number).unwrap(),
                Err(_) => sheet.write(row, col, cell).unwrap(),
            };
        }
    }
}

/// A workbook of tabs, each given as its name and its cells as CSV.
pub(super) fn book(tabs: &[(&str, &str)]) -> Vec<u8> {
    let mut book = Workbook::new();
    for (name, text) in tabs {
        fill(book.add_worksheet().set_name(*name).unwrap(), text);
    }
    book.save_to_buffer().unwrap()
}

fn merge(versions: [&[(&str, &str)]; 3], flags: &str) -> Merged {
    let [base, ours, theirs] = versions.map(book);
    merge_files("", "t.xlsx", [&base, &ours, &theirs], flags)
}

#[track_caller]
fn assert_clean(merged: &Merged, tabs: &[(&str, &str)]) {
    assert_eq!(merged.code, 0, "{}", merged.said);
    merged.folder.write("expected.xlsx", book(tabs));
    let cat = |name: &str| merged.folder.sheetc(&format!("cat {name}")).out;
    assert_eq!(cat("t.xlsx"), cat("expected.xlsx"));
}

#[test]
fn tabs_are_added_renamed_and_removed() {
    let cheaper = ITEMS.replace("20", "15");
    let base = [("Item", ITEMS), ("Old", "x\n1\n")];
    let ours = [("Tool", ITEMS), ("Old", "x\n1\n"), ("Shop", SHOPS)];
    let theirs = [("Guide", "Read me"), ("Item", &cheaper)];
    let result = [("Guide", "Read me"), ("Tool", &cheaper), ("Shop", SHOPS)];
    assert_clean(&merge([&base, &ours, &theirs], ""), &result);
    assert_clean(&merge([&base, &theirs, &ours], ""), &result);
}

#[test]
fn a_tab_that_both_added_is_merged() {
    let ours = [("Item", ITEMS), ("Shop", SHOPS)];
    let theirs = [("Item", ITEMS), ("Shop", "id,tax\ninn,1\nport,3\n")];
    let result = [("Item", ITEMS), ("Shop", &format!("{SHOPS}port,3\n"))];
    assert_clean(&merge([&[("Item", ITEMS)], &ours, &theirs], ""), &result);
}

#[test]
fn a_tab_that_one_removed_and_the_other_changed_stays_with_a_note() {
    let base = [("Item", ITEMS), ("Shop", SHOPS)];
    let ours = [("Item", ITEMS)];
    let theirs = [("Item", ITEMS), ("Shop", &SHOPS.replace('2', "5"))];
    let merged = merge([&base, &ours, &theirs], "");
    assert_eq!(merged.code, 1);
    assert_contains(&merged.folder.sheetc("cat t.xlsx").out, "tax: 5");
    let report = merged.folder.sheetc("check t.xlsx").exits_with(1).out;
    assert_contains(&report, "MERGE CONFLICTS");
    assert_contains(&report, "Shop: ours removed the tab, and theirs changed it");

    assert_clean(&merge([&base, &ours, &theirs], "--ours"), &ours);
    assert_clean(&merge([&base, &ours, &theirs], "--theirs"), &theirs);
}

/// The items, with the bow's price in bold, and the shops.
fn book_with_a_bold_price() -> Vec<u8> {
    let mut book = Workbook::new();
    let items = book.add_worksheet().set_name("Item").unwrap();
    fill(items, ITEMS);
    items
        .set_cell_format(2, 2, &Format::new().set_bold())
        .unwrap();
    fill(book.add_worksheet().set_name("Shop").unwrap(), SHOPS);
    book.save_to_buffer().unwrap()
}

#[test]
fn a_new_format_that_goes_with_its_removed_row_column_or_tab_is_said() {
    let base = book(&[("Item", ITEMS), ("Shop", SHOPS)]);
    let theirs = book_with_a_bold_price();
    let no_bow = ITEMS.replace("bow,Bow,20\n", "");
    let no_prices = "id,name\naxe,Axe\nbow,Bow\nhoe,Hoe\n";
    let removals: [&[(&str, &str)]; 3] = [
        &[("Item", &no_bow), ("Shop", SHOPS)],
        &[("Item", no_prices), ("Shop", SHOPS)],
        &[("Shop", SHOPS)],
    ];
    for ours in removals {
        let merged = merge_files("", "t.xlsx", [&base, &book(ours), &theirs], "");
        assert_clean(&merged, ours);
        assert_contains(
            &merged.said,
            "theirs changed the format of cells that ours removed",
        );
    }

    let no_axe = book(&[
        ("Item", &ITEMS.replace("axe,Axe,10\n", "")),
        ("Shop", SHOPS),
    ]);
    let merged = merge_files("", "t.xlsx", [&base, &no_axe, &theirs], "");
    assert!(!merged.said.contains("format"), "{}", merged.said);
}

#[test]
fn a_name_that_each_side_gave_to_another_tab() {
    let ours = [("Shop", ITEMS)];
    let theirs = [("Item", ITEMS), ("Shop", SHOPS)];
    let merged = merge([&[("Item", ITEMS)], &ours, &theirs], "");
    assert_eq!(merged.code, 1);
    assert_contains(&merged.folder.sheetc("cat t.xlsx").out, "Sheet Shop (2)");
}

#[test]
fn a_setting_that_both_changed_is_a_note_until_a_side_wins() {
    let [base, ours, theirs] = [10, 20, 30]
        .map(|width| workbook(|sheet| fill(sheet.set_column_width(1, width).unwrap(), ITEMS)));
    let merged = merge_files("", "t.xlsx", [&base, &ours, &theirs], "");
    assert_eq!(merged.code, 1);
    assert_contains(
        &merged.folder.sheetc("check t.xlsx").exits_with(1).out,
        "width",
    );
    assert_clean(
        &merge_files("", "t.xlsx", [&base, &ours, &theirs], "--theirs"),
        &[("Sheet1", ITEMS)],
    );
}

#[test]
fn a_running_total_takes_in_their_row_though_we_removed_its_start() {
    let base = "id,exp,total\na,1,=B2\nb,2,=C2+B3\nc,3,=C3+B4\n";
    let ours = "id,exp,total\nb,2,=B2\nc,3,=C2+B3\n";
    let theirs = "id,exp,total\na,1,=B2\nb,2,=C2+B3\nx,7,=C3+B4\nc,3,=C4+B5\n";
    let merged = merge([&[("T", base)], &[("T", ours)], &[("T", theirs)]], "");
    assert_eq!(merged.code, 0, "{}", merged.said);
    let parts = unzip(&merged.folder.read_bytes("t.xlsx"));
    let sheet = String::from_utf8_lossy(&parts[FIRST_SHEET]);
    assert_contains(&sheet, "<f>C2+B3</f>");
    assert_contains(&sheet, "<f>C3+B4</f>");
}
