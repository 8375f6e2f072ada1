//! Every filled cell is read, is a memo by a stated rule, or has a finding.

use rust_xlsxwriter::Format;

use crate::support::{Folder, NOTHING, assert_contains, table, workbook};

const PRICED: &str = "id = 'String', price = 'u32'";

fn findings(settings: &str, columns: &str, sheet: &str) -> Vec<String> {
    table("a.csv", settings, columns, sheet).findings()
}

#[test]
fn stated_memos_are_silent() {
    let sheet = "Shop,,,\nid,price,_why,\n,,,\naxe,1,cheap,ask Kim\n// later,,,\n,,only a memo,\n";
    let settings = "comment = '//'\nignore = '_*'";
    assert_eq!(findings(settings, PRICED, sheet), NOTHING);
}

#[test]
fn headerless_columns_after_a_list_are_one_note() {
    let columns = "id = 'String', drops = 'Vec<u32>', level = 'u8'";
    let folder = table(
        "a.csv",
        "",
        columns,
        "id,drops,,,level\nrat,1,2,3,1\nbat,4,5,,2\n",
    );
    assert_eq!(folder.findings(), ["unread-cell C2"]);
    assert_contains(&folder.text(), "`2` and 2 more cells are not read");
    assert_contains(&folder.text(), "`span = true`");
}

#[test]
fn a_header_of_spaces_is_no_header() {
    let columns = "id = 'String', drops = 'Vec<u32>'";
    let found = findings("", columns, "id,drops, \nrat,1,2\n");
    assert_eq!(found, ["unread-cell C2"]);
}

#[test]
fn a_row_with_nothing_under_a_header_is_a_note() {
    let sheet = "id,price,,\naxe,1,memo,\n,,bow,2\n,,cap,3\n";
    assert_eq!(findings("", PRICED, sheet), ["unread-cell C3"]);
}

#[test]
fn records_above_the_headers_are_a_note_unless_the_row_is_stated() {
    let sorted = "axe,1\nbow,2\nid,price\nwand,3\n";
    assert_eq!(findings("", PRICED, sorted), ["unread-cell A1"]);
    assert_eq!(findings("header_row = 3", PRICED, sorted), NOTHING);

    let labelled = "이름,가격\n1,2\nid,price\nwand,3\n";
    assert_eq!(findings("", PRICED, labelled), NOTHING);
}

#[test]
fn a_header_that_is_a_number_or_an_error_is_an_unknown_column() {
    let found = findings("", PRICED, "id,price,7,#REF!\naxe,1,x,y\n");
    assert_eq!(found, ["unknown-column C1", "unknown-column D1"]);
}

#[test]
fn nothing_after_a_singleton_is_lost() {
    let found = findings(
        "singleton = true",
        PRICED,
        "id,price,\naxe,1,\n,,x\nbow,2,\n",
    );
    assert_eq!(found, ["unread-cell C3", "duplicate-key A4"]);
}

#[test]
fn a_note_in_a_transposed_sheet_names_the_saved_cell() {
    let columns = "id = 'String', drops = 'Vec<u32>'";
    let found = findings("transposed = true", columns, "id,rat\ndrops,1\n,2\n");
    assert_eq!(found, ["unread-cell B3"]);
}

#[test]
fn a_value_that_a_merge_hides_is_a_note() {
    let book = workbook(|sheet| {
        sheet.write_row(0, 0, ["id", "kind"]).unwrap();
        sheet.write_column(1, 0, ["axe", "bow", "cap"]).unwrap();
        sheet
            .merge_range(1, 1, 3, 1, "gear", &Format::new())
            .unwrap();
        sheet.write_column(2, 1, ["gear", "hat"]).unwrap();
    });
    let folder = table(
        "a.xlsx",
        "merged = 'fill'",
        "id = 'String', kind = 'String'",
        book,
    );
    assert_eq!(folder.findings(), ["unread-cell B4"]);
}

#[test]
fn a_cell_that_another_table_reads_is_accounted_for() {
    let schema = "
        [tables.A]
        source = 'a.csv'
        columns = { id = 'String', price = 'u32' }
        [tables.B]
        source = 'a.csv'
        header_row = 3
        columns = { name = 'String' }";
    let sheet = "id,price,\naxe,1,\n,,name\n,,rat\n";
    assert_eq!(
        Folder::project(schema, &[("a.csv", sheet)]).findings(),
        NOTHING
    );
}

#[test]
fn cells_outside_every_range_are_one_note() {
    let schema = "
        enums.Grade = { source = 'b.csv', columns = { name = 'name' } }
        tables.A = { source = 'a.csv', range = 'A1:B2', columns = { id = 'String', price = 'u32' } }
        tables.B = { source = 'a.csv', range = 'D:D', columns = { grade = 'Grade' } }";
    let files = [
        ("a.csv", "id,price,,grade\naxe,1,,Rare\nbow,2,,Rare\n"),
        ("b.csv", "name,\nRare,\n,Epic\n"),
    ];
    let found = Folder::project(schema, &files).findings();
    assert_eq!(found, ["unread-cell A3", "unread-cell B3"]);
}

#[test]
fn bands_spans_and_later_rows_leave_nothing_over() {
    let columns =
        "id = 'String', size = { type = 'Vec<u8>' }, drops = { type = 'Vec<u8>', rows = true }";
    let sheet = "id,size,,drops\n,w,h,\nrat,1,2,3\n,,,4\nbat,5,6,7\n";
    assert_eq!(
        findings("key = 'id'\nheader_rows = 2", columns, sheet),
        NOTHING
    );

    let columns = "id = 'String', drops = { type = 'Vec<u8>', span = true }";
    assert_eq!(findings("", columns, "id,drops,,\nrat,1,2,3\n"), NOTHING);
}

#[test]
fn with_no_schema_all_that_is_left_out_is_named() {
    let sheet = "Shop,,,\nid,price,_why,\naxe,1,cheap,ask\nbow,2,,\n// later,,,\ncap,3,,\n";
    let folder = Folder::new(&[("a.csv", sheet)]);
    let cells = ["A1", "C3", "D3", "A5"].map(|cell| format!("unread-cell {cell}"));
    assert_eq!(folder.findings(), cells);
}

#[test]
fn with_no_schema_a_repeated_column_is_named_once() {
    let folder = Folder::new(&[("a.csv", "id,price,price\naxe,1,2\nbow,3,4\n")]);
    assert_eq!(folder.findings(), ["duplicate-column C1"]);
}
