//! `template` writes each layout so that it reads back once it is filled in.
//!
//! A grid is written here as lines of text, with `|` between the cells.

use std::collections::BTreeMap;
use std::io::Cursor;

use calamine::{Reader, Xlsx};
use rust_xlsxwriter::utility::row_col_to_cell;
use serde_json::{Value, json};

use crate::support::{FIRST_SHEET, Folder, NOTHING, assert_contains, unzip, workbook, zip};

const BOOK: &str = "t.xlsx";
const TYPES: &str = r#"
    enums.Grade.values = ["Poor", "Rare"]
    structs.Range.fields = { min = "u8", max = "u8" }
    structs.Drop.fields = { item = "String", count = "u8" }
    structs.Wave.fields = { delay = "u8", foes = { type = "Vec<String>", rows = true } }
    unions.Effect.variants = { Damage = { amount = "u32", pierce = "bool" }, Flee = {} }
"#;

/// The filled cells of a sheet, by row and then by column.
type Cells = BTreeMap<u32, BTreeMap<u32, String>>;

fn cells_of(grid: &[&str], transposed: bool) -> Cells {
    let mut cells = Cells::new();
    for (line, texts) in (0..).zip(grid) {
        for (position, text) in (0..).zip(texts.split('|')) {
            let (row, col) = if transposed {
                (position, line)
            } else {
                (line, position)
            };
            if !text.is_empty() {
                cells.entry(row).or_default().insert(col, text.to_owned());
            }
        }
    }
    cells
}

fn written_cells(folder: &Folder, file: &str) -> Cells {
    let mut book = Xlsx::new(Cursor::new(folder.read_bytes(file))).unwrap();
    let sheet = book.worksheet_range_at(0).unwrap().unwrap();
    let (top, left) = sheet.start().unwrap();
    let mut cells = Cells::new();
    for (row, col, value) in sheet.used_cells() {
        let row = cells.entry(top + row as u32).or_default();
        row.insert(left + col as u32, value.to_string());
    }
    cells
}

fn first_sheet(folder: &Folder) -> String {
    String::from_utf8_lossy(&unzip(&folder.read_bytes(BOOK))[FIRST_SHEET]).into_owned()
}

/// Replaces the cells of the first sheet, and keeps its merges and Excel tables.
fn type_in(folder: &Folder, cells: &Cells) {
    let sheet = first_sheet(folder);
    let mut xml = sheet[..sheet.find("<sheetData>").unwrap()].to_owned() + "<sheetData>";
    for (row, texts) in cells {
        xml += &format!("<row r='{}'>", row + 1);
        for (col, text) in texts {
            let cell = row_col_to_cell(*row, *col as u16);
            xml += &format!("<c r='{cell}' t='inlineStr'><is><t>{text}</t></is></c>");
        }
        xml += "</row>";
    }
    xml += &sheet[sheet.find("</sheetData>").unwrap()..];
    let mut parts = unzip(&folder.read_bytes(BOOK));
    parts[FIRST_SHEET] = xml.into();
    folder.write(BOOK, zip(&parts));
}

fn with_template(schema: &str) -> Folder {
    let folder = Folder::project(&format!("{TYPES}\n{schema}"), &[]);
    folder.sheetc("template").exits_with(0);
    folder
}

/// Expects the `headers` in the template, and exports it with the `records` under them.
#[track_caller]
fn fill(folder: &Folder, transposed: bool, headers: &[&str], records: &[&str]) -> Value {
    assert_eq!(written_cells(folder, BOOK), cells_of(headers, transposed));
    assert_eq!(folder.findings(), NOTHING, "{}", folder.text());
    type_in(folder, &cells_of(&[headers, records].concat(), transposed));
    assert_eq!(folder.findings(), NOTHING, "{}", folder.text());
    folder.export()
}

/// The same for one table with these keys, both as it is and transposed.
#[track_caller]
fn reads_back(keys: &str, headers: &[&str], records: &[&str], expected: &Value) {
    for transposed in [false, true] {
        let schema = format!("[tables.T]\nsource = '{BOOK}'\ntransposed = {transposed}\n{keys}");
        let export = fill(&with_template(&schema), transposed, headers, records);
        assert_eq!(export["T"], *expected, "transposed = {transposed}");
    }
}

#[test]
fn a_column_that_spans_gets_a_cell_for_each_part() {
    reads_back(
        "columns.sizes = { type = 'Vec<u8>', span = true }
        columns.range = { type = 'Range', span = true }
        columns.effect = { type = 'Effect', span = true }
        columns.last = 'u8'",
        &["sizes|||range||effect|||last"],
        &["1|2||3|4|Damage|5|yes|6"],
        &json!([{ "sizes": [1, 2], "range": { "min": 3, "max": 4 },
            "effect": { "Damage": { "amount": 5, "pierce": true } }, "last": 6 }]),
    );
}

#[test]
fn a_header_that_is_merged_in_the_present_sheet_is_merged_in_the_template() {
    let schema = "tables.T = { source = 't.xlsx', columns = { sizes = 'Vec<u8>', last = 'u8' } }";
    let folder = Folder::project(schema, &[]);
    let present = workbook(|sheet| {
        sheet
            .merge_range(0, 0, 0, 3, "sizes", &Default::default())
            .unwrap();
        sheet.write(0, 4, "last").unwrap();
    });
    folder.write(BOOK, present);
    folder.sheetc("template --out blank").exits_with(0);
    std::fs::rename(folder.join("blank").join(BOOK), folder.join(BOOK)).unwrap();
    let export = fill(&folder, false, &["sizes||||last"], &["1|2|3|4|5"]);
    assert_eq!(export["T"], json!([{ "sizes": [1, 2, 3, 4], "last": 5 }]));
}

#[test]
fn several_rows_of_headers_have_bands_and_paths() {
    reads_back(
        "header_rows = 2
        columns.low = { type = 'u8', header = 'defense.min' }
        columns.id = 'u8'
        columns.high = { type = 'u8', header = 'defense.max' }
        columns.attack = 'Range'
        columns.rates = 'Map<Grade, u8>'
        columns.effect = 'Effect'",
        &[
            "defense||id|attack||rates||effect",
            "min|max||min|max|Poor|Rare|tag|values",
        ],
        &["1|2|3|4|5|6|7|Damage|8|no"],
        &json!([{ "low": 1, "high": 2, "id": 3, "attack": { "min": 4, "max": 5 },
            "rates": { "Poor": 6, "Rare": 7 },
            "effect": { "Damage": { "amount": 8, "pierce": false } } }]),
    );
}

#[test]
fn records_over_rows_have_a_column_for_each_field() {
    reads_back(
        "key = 'id'
        columns.id = 'u8'
        columns.drops = { type = 'Vec<Drop>', rows = true, header = { item = 'item', count = 'n' } }
        columns.grades = { type = 'Vec<Grade>', rows = true }
        columns.cost = { type = 'Map<String, u8>', rows = true, header = { key = 'k', value = 'v' } }",
        &["id|item|n|grades|k|v"],
        &["1|gem|2|Poor|iron|4", "|ore|3|Rare|wood|5"],
        &json!([{ "id": 1, "drops": [{ "item": "gem", "count": 2 }, { "item": "ore", "count": 3 }],
            "grades": ["Poor", "Rare"], "cost": { "iron": 4, "wood": 5 } }]),
    );
}

#[test]
fn nested_rows_lie_under_bands_or_dotted_headers() {
    let columns = "columns.id = 'u8'
        columns.waves = { type = 'Vec<Wave>', rows = true }
        columns.cost = { type = 'Map<String, u8>', rows = true }";
    let records = ["1|5|rat|iron|4", "||bat", "|9|orc"];
    let expected = json!([{ "id": 1, "cost": { "iron": 4 },
        "waves": [{ "delay": 5, "foes": ["rat", "bat"] }, { "delay": 9, "foes": ["orc"] }] }]);
    let dotted = ["id|waves.delay|waves.foes|cost.key|cost.value"];
    reads_back(columns, &dotted, &records, &expected);
    let bands = ["id|waves||cost", "|delay|foes|key|value"];
    reads_back(
        &format!("header_rows = 2\n{columns}"),
        &bands,
        &records,
        &expected,
    );
}

#[test]
fn a_union_has_a_tag_column_with_a_drop_down_and_columns_for_its_widest_variant() {
    let keys = "columns.id = 'u8'
        columns.effects = { type = 'Vec<Effect>', rows = true, header = { tag = 'do', values = 'p{}' } }";
    reads_back(
        keys,
        &["id|do|p1|p2"],
        &["1|Damage|5|no", "|Flee"],
        &json!([{ "id": 1, "effects": [{ "Damage": { "amount": 5, "pierce": false } }, { "Flee": null }] }]),
    );
    let sheet = first_sheet(&with_template(&format!(
        "[tables.T]\nsource = '{BOOK}'\n{keys}"
    )));
    assert_contains(
        &sheet,
        "sqref=\"B2:B1048576\"><formula1>'_lists'!$A$1:$A$2<",
    );
    assert_eq!(sheet.matches("<dataValidation ").count(), 1);
}

#[test]
fn a_column_from_a_name_has_no_header() {
    reads_back(
        "columns = { file = { type = 'String', from = 'file' }, id = 'u8' }",
        &["id"],
        &["1"],
        &json!([{ "file": "t", "id": 1 }]),
    );
}

#[test]
fn marked_rows_of_headers_keep_the_first_column_for_their_marker() {
    reads_back(
        "header_marker = '##var'
        comment = '##'
        part_headers = { tag = '$type', values = '$value' }
        columns = { id = 'u8', range = 'Range', effect = 'Effect' }",
        &["##var|id|range||effect", "##var||min|max|$type|$value"],
        &["|1|2|3|Flee"],
        &json!([{ "id": 1, "range": { "min": 2, "max": 3 }, "effect": { "Flee": null } }]),
    );
}

#[test]
fn tables_with_ranges_share_a_sheet() {
    let folder = with_template(
        "[tables]
        Top = { source = 't.xlsx', range = 'A1:B2', columns = { a = 'u8', b = 'u8' } }
        Low = { source = 't.xlsx', range = 'A4:B', columns.c = { type = 'Vec<u8>', header = 'c{}' } }
        Side = { source = 't.xlsx', range = 'D1:E2', transposed = true, columns = { d = 'u8', e = 'u8' } }
        Named = { source = 't.xlsx', range = 'Prices', columns.f = 'u8' }",
    );
    let headers = ["a|b||d|||f", "|||e", "", "c1|c2"];
    assert_eq!(written_cells(&folder, BOOK), cells_of(&headers, false));
    type_in(
        &folder,
        &cells_of(&["a|b||d|5||f", "1|2||e|6||7", "", "c1|c2", "3|4"], false),
    );
    assert_eq!(folder.findings(), NOTHING);
    let expected = json!({ "Top": [{ "a": 1, "b": 2 }], "Low": [{ "c": [3, 4] }],
        "Side": [{ "d": 5, "e": 6 }], "Named": [{ "f": 7 }] });
    assert_eq!(folder.export(), expected);
}

#[test]
fn tables_that_filter_one_sheet_share_its_headers() {
    let folder = with_template(
        "[tables]
        Item = { abstract = true, key = 'id', columns.id = 'u8' }
        Sword = { extends = 'Item', source = 't.xlsx#All', where.kind = 'sword', columns.edge = 'u8' }
        Ring = { extends = 'Item', source = 't.xlsx#All', where.kind = 'ring', columns.gem = 'String' }",
    );
    assert_contains(
        &first_sheet(&folder),
        "sqref=\"C2:C1048576\"><formula1>'_lists'!$A$1:$A$2<",
    );
    let export = fill(
        &folder,
        false,
        &["id|edge|kind|gem"],
        &["1|5|sword", "2||ring|opal"],
    );
    assert_eq!(export["Sword"], json!([{ "id": 1, "edge": 5 }]));
    assert_eq!(export["Ring"], json!([{ "id": 2, "gem": "opal" }]));
}

const ENUMS_FROM_A_SHEET: &str = "
    [enums.Slot]
    source = 'enums.xlsx'
    columns = { enum = 'Enum', name = 'Name', number = 'Value', alias = 'Korean' }
    [enums.Size]
    source = 'enums.xlsx'
    columns = { enum = 'Enum', name = 'Name', number = 'Value' }
    [tables.T]
    source = 't.xlsx'
    columns = { slot = 'Slot', size = 'Size' }";

#[test]
fn the_sheet_of_enums_is_written_with_their_present_variants() {
    let folder = Folder::project(&ENUMS_FROM_A_SHEET.replace("enums.xlsx", "enums.csv"), &[]);
    folder.write(
        "enums.csv",
        "Enum,Name,Value,Korean\nSlot,Head,1,머리\n,Feet,4,\nSize,Big,2,\n",
    );
    folder.sheetc("template").exits_with(0);
    std::fs::remove_file(folder.join("enums.csv")).unwrap();
    folder.write_schema(ENUMS_FROM_A_SHEET);
    let export = fill(&folder, false, &["slot|size"], &["머리|2", "4|Big"]);
    let expected = json!([{ "slot": "Head", "size": "Big" }, { "slot": "Feet", "size": "Big" }]);
    assert_eq!(export["T"], expected);
}

#[test]
fn the_sheet_of_enums_is_written_before_it_exists() {
    let folder = with_template(ENUMS_FROM_A_SHEET);
    let headers = cells_of(&["Enum|Name|Value|Korean"], false);
    assert_eq!(written_cells(&folder, "enums.xlsx"), headers);
}
