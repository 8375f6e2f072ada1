//! Where values come from: `range`, `from`, and enums from sheets.

use rust_xlsxwriter::{Format, Table, TableColumn, Workbook};
use serde_json::json;

use crate::support::{
    Folder, NOTHING, assert_contains, ods, table, unzip, workbook, xlsb_parts, xlsb_record,
    xlsb_text, zip,
};

const SIDE_BY_SIDE: &str = r#"
    tables.Item = { source = "all.csv", key = "id", range = "A:B", columns = { id = "String", price = "u32" } }
    tables.Skill = { source = "all.csv", key = "id", range = "D:E", columns = { id = "String", power = "u8" } }
"#;

/// The findings but for notes about cells that nothing reads.
fn faults(folder: &Folder) -> Vec<String> {
    let mut findings = folder.findings();
    findings.retain(|it| !it.starts_with("unread-cell") && !it.starts_with("unused-sheet"));
    findings
}

#[test]
fn tables_side_by_side_read_their_own_columns() {
    let sheet = "id,price,,id,power\naxe,36,,cleave,7\n,,,parry,1\n";
    let folder = Folder::project(SIDE_BY_SIDE, &[("all.csv", sheet)]);
    assert_eq!(folder.findings(), NOTHING);
    let expected = json!({
        "Item": [{ "id": "axe", "price": 36 }],
        "Skill": [{ "id": "cleave", "power": 7 }, { "id": "parry", "power": 1 }],
    });
    assert_eq!(folder.export(), expected);
}

#[test]
fn a_finding_in_a_range_has_the_cell_and_the_line_of_the_saved_file() {
    let sheet = "id,price,,id,power\naxe,\"36\n\",,cleave,x\n";
    let folder = Folder::project(SIDE_BY_SIDE, &[("all.csv", sheet)]);
    assert_eq!(folder.findings(), ["invalid-value E2"]);
    assert_eq!(folder.check().findings()[0].line(), Some(3));
    assert_contains(&folder.text(), "cleave");
}

#[test]
fn a_fault_of_a_shared_sheet_is_reported_once() {
    let sheet = "id,price,,id,power\naxe,36,,cleave,7\nhoe,\"4,,parry,1\n";
    let folder = Folder::project(SIDE_BY_SIDE, &[("all.csv", sheet)]);
    assert_eq!(folder.findings(), ["malformed-csv B3"]);
}

#[test]
fn a_block_may_be_closed_or_open_and_transposed() {
    let sheet = "a,x\n1,x\n2,x\n,\na,x\n3,x\n";
    let values = |keys| table("t.csv", keys, "a = 'u8'", sheet).exported_column("a");
    assert_eq!(values("range = 'A1:A3'"), json!([1, 2]));
    assert_eq!(values("range = 'a5:a'"), json!([3]));

    let keys = "range = 'B2:3'\ntransposed = true";
    let sheet = "x,x,x,x\nx,a,1,2\nx,b,3,y\nx,x,x,x\n";
    let folder = table("t.csv", keys, "a = 'u8', b = 'u8'", sheet);
    assert_eq!(faults(&folder), ["invalid-value D3"]);
}

#[test]
fn a_merge_that_starts_outside_the_range_shows_its_value_inside() {
    let book = workbook(|sheet| {
        sheet.write(0, 1, "a").unwrap();
        sheet.merge_range(1, 0, 1, 1, "7", &Format::new()).unwrap();
    });
    let folder = table("t.xlsx", "range = 'B:B'", "a = 'u8'", book);
    assert_eq!(folder.exported_column("a"), json!([7]));
}

#[test]
fn a_malformed_range_gets_a_suggestion_and_nothing_follows() {
    for (range, finding) in [
        ("B3:A1", "invalid-schema line 4 -> A1:B3"),
        ("D-E", "invalid-schema line 4 -> D:E"),
        ("Items!A1:B3", "invalid-schema line 4 -> A1:B3"),
        ("A0:", "invalid-schema line 4"),
    ] {
        let folder = table("t.csv", &format!("range = '{range}'"), "a = 'u8'", "a\nx\n");
        assert_eq!(faults(&folder), [finding]);
    }
}

#[test]
fn an_excel_table_is_found_on_any_sheet_and_read_without_its_totals() {
    let mut book = Workbook::new();
    book.add_worksheet();
    let sheet = book.add_worksheet();
    let columns = [TableColumn::new().set_header("a").set_total_label("Total")];
    let prices = Table::new().set_name("Prices").set_columns(&columns);
    sheet
        .add_table(2, 1, 5, 1, &prices.set_total_row(true))
        .unwrap();
    sheet.write_column(3, 1, [5, 6]).unwrap();
    let book = book.save_to_buffer().unwrap();

    let folder = table("t.xlsx", "range = 'prices'", "a = 'u8'", &book);
    assert_eq!(folder.exported_column("a"), json!([5, 6]));
    let folder = table("t.xlsx", "range = 'Pirces'", "a = 'u8'", &book);
    assert_eq!(faults(&folder), ["missing-sheet -> Prices"]);
    let folder = table("t.csv", "range = 'Prices'", "a = 'u8'", "a\n1\n");
    assert_contains(&folder.text(), "there is no Excel table here");
}

#[test]
fn a_database_range_of_an_ods_is_an_excel_table() {
    let mut parts = unzip(&ods(&crate::support::ods_repeated(
        3,
        1,
        crate::support::SEVEN,
    )));
    let range =
        r#"<table:database-range table:name="Top" table:target-range-address="'S'.A1:'S'.A3"/>"#;
    let content = String::from_utf8(parts["content.xml"].clone()).unwrap();
    parts["content.xml"] = content.replace("</d>", &format!("{range}</d>")).into();
    let folder = table("t.ods", "range = 'Top'", "a = 'u8'", zip(&parts));
    assert_eq!(folder.exported_column("a"), json!([7, 7]));
}

#[test]
fn the_excel_tables_of_an_xlsb_are_known() {
    const TABLE: usize = 343;
    let mut parts = xlsb_parts(&[]);
    let links = r#"<Relationships><Relationship Id="t" Type="x/table" Target="../tables/table1.bin"/></Relationships>"#;
    parts.insert("xl/worksheets/_rels/sheet1.bin.rels".into(), links.into());
    let body = [vec![0; 64], vec![0xFF; 4], xlsb_text("Prices")].concat();
    parts.insert("xl/tables/table1.bin".into(), xlsb_record(TABLE, &body));
    let folder = table("t.xlsb", "range = 'Pirces'", "a = 'u8'", zip(&parts));
    assert_eq!(faults(&folder), ["missing-sheet -> Prices"]);
}

const STATS: &str = r#"
    enums.Class.values = ["Monk", "Rogue"]
    [tables.T]
    source = "*/*.csv"
    key = ["class", "level"]
    rules = [{ assert = "class != Class::Monk || level < 9" }]
    [tables.T.columns]
    class = { type = "Class", from = "file" }
    season = { type = "u8", from = "folder", max = 5 }
    level = "u8"
"#;

#[test]
fn names_of_files_and_folders_are_values() {
    let files = [
        ("1/monk.csv", "level\n1\n2\n"),
        ("2/rogue.csv", "level\n1\n"),
    ];
    let folder = Folder::project(STATS, &files);
    assert_eq!(folder.findings(), NOTHING);
    assert_eq!(
        folder.exported_column("class"),
        json!(["Monk", "Monk", "Rogue"])
    );
    assert_eq!(folder.exported_column("season"), json!([1, 1, 2]));
}

#[test]
fn a_wrong_name_is_reported_once_and_a_wrong_row_at_its_cell() {
    let files = [
        ("1/monk.csv", "level\n1\n1\n9\n"),
        ("7/rouge.csv", "level\n1\n2\n3\n"),
    ];
    let folder = Folder::project(STATS, &files);
    let expected = [
        "duplicate-key A3",
        "failed-rule A4",
        "unknown-variant -> Rogue",
        "out-of-range",
    ];
    assert_eq!(folder.findings(), expected);
    assert_contains(&folder.text(), "the value is the name of the file");
}

#[test]
fn the_name_of_a_sheet_may_be_a_reference() {
    let schema = r#"
        tables.Zone = { source = "zones.csv", key = "id", columns = { id = "String" } }
        [tables.T]
        source = "t.xlsx#*"
        columns = { zone = { type = "Ref<Zone>", from = "sheet" }, a = "u8" }
    "#;
    let folder = Folder::project(schema, &[("zones.csv", "id\nforest\n")]);
    let book = workbook(|sheet| {
        sheet.set_name("forrest").unwrap();
        sheet.write_column(0, 0, ["a", "1", "2"]).unwrap();
    });
    folder.write("t.xlsx", book);
    assert_eq!(folder.findings(), ["dangling-ref -> forest"]);
    assert_eq!(folder.check().findings()[0].sheet(), Some("forrest"));
}

#[test]
fn from_needs_a_single_value_and_no_header() {
    for columns in [
        "a = 'u8', b = { type = 'Vec<u8>', from = 'file' }",
        "a = 'u8', b = { type = 'String', from = 'file', header = 'B' }",
        "b = { type = 'String', from = 'file' }",
    ] {
        let folder = table("t.csv", "", columns, "a\n1\n");
        let findings = faults(&folder);
        assert_eq!(findings.len(), 1, "{findings:?}");
        assert!(findings[0].starts_with("invalid-schema"));
    }
}

const GRADES: &str = r#"
    rust.out = "generated"
    [enums.Grade]
    source = "enums.csv"
    columns = { enum = "Enum", name = "Name", number = "Value", alias = "Alias", doc = "Doc" }
    [enums.Slot]
    source = "enums.csv"
    columns = { enum = "Enum", name = "Name" }
    [tables.T]
    source = "t.csv"
    rules = [{ assert = "grade == Grade::Rare || id > 1" }]
    columns = { id = "u8", grade = { type = "Grade", default = "Common" } }
"#;

const ENUMS: &str = "\
Enum,Name,Value,Alias,Doc
Slot,Head,1,,
item.Grade,Common,4,일반,Found everywhere.
,Rare,,\"희귀, R\",
,Both,Common|0x10,,
";

fn grades() -> Folder {
    let rows = "id,grade\n1,R\n2,\n3,5\n4,20\n";
    Folder::project(GRADES, &[("enums.csv", ENUMS), ("t.csv", rows)])
}

#[test]
fn an_enum_takes_its_variants_from_a_sheet() {
    let folder = grades();
    assert_eq!(folder.findings(), NOTHING);
    let expected = json!(["Rare", "Common", "Rare", "Both"]);
    assert_eq!(folder.exported_column("grade"), expected);
    assert!(
        folder
            .check()
            .inputs()
            .any(|path| path.ends_with("enums.csv"))
    );

    folder.sheetc("generate");
    let files = crate::support::tree(&folder.join("generated"));
    let code = String::from_utf8(files.into_values().flatten().collect()).unwrap();
    assert_contains(&code, "/// Found everywhere.");
    assert_contains(&code, "Rare = 5");
}

#[test]
fn a_fault_in_a_sheet_of_enums_is_reported_once_at_its_cell() {
    for (old, new, finding) in [
        (",Rare,", ",,", "missing-value B4"),
        (",Rare,", ",Common,", "duplicate-key B4"),
        (",Rare,", ",#REF!,", "error-cell B4"),
        ("Rare,,", "Rare,4,", "duplicate-key C4"),
        ("Common,4", "Common,4.5", "invalid-value C3"),
        ("희귀", "일반", "duplicate-key D4"),
        ("Name", "Nmae", "misspelt-column B1 -> Name"),
        ("Name", "", "missing-column F1"),
        ("item.Grade", "item.Grdae", "invalid-value A3 -> item.Grade"),
        ("item.Grade", "Weather", "missing-value"),
        ("Slot,", ",", "missing-value A2"),
        (",Both,", ",rare,", "name-collision B5"),
    ] {
        let folder = grades();
        folder.edit("enums.csv", old, new);
        assert_eq!(faults(&folder), [finding], "{new}");
    }
}

#[test]
fn an_unknown_variant_says_which_sheet_lists_them() {
    let folder = grades();
    folder.append("t.csv", "5,Mythic\n");
    assert_contains(
        &folder.text(),
        "a new value is added as a row in `enums.csv`",
    );
}

#[test]
fn fix_mends_a_sheet_of_enums() {
    let folder = grades();
    folder.edit("enums.csv", "item.Grade", "item.Grdae");
    folder.edit("enums.csv", "Name", "Nmae");
    folder.sheetc("fix --suggested");
    assert_eq!(folder.read("enums.csv"), ENUMS);
}

#[test]
fn enums_and_tables_may_share_a_workbook() {
    let schema = r#"
        enums.Grade = { source = "all.xlsx", columns = { name = "name" } }
        tables.T = { source = "all.xlsx", columns = { grade = "Grade" } }
    "#;
    let mut book = Workbook::new();
    for (name, cells) in [("Grade", ["name", "Rare"]), ("T", ["grade", "rare"])] {
        let sheet = book.add_worksheet().set_name(name).unwrap();
        sheet.write_column(0, 0, cells).unwrap();
    }
    let folder = Folder::project(schema, &[]);
    folder.write("all.xlsx", book.save_to_buffer().unwrap());
    assert_eq!(folder.findings(), NOTHING);
    assert_eq!(folder.exported_column("grade"), json!(["Rare"]));
}

#[test]
fn the_layout_of_a_file_applies_to_the_sheets_of_its_enums() {
    let schema = r#"
        layout = { header_rows = 2, comment = "//", ignore = ["note"] }
        enums.Grade = { source = "e.csv", columns = { enum = "of", name = "items.name", doc = "items.note" } }
        tables.T = { source = "t.csv", header_rows = 1, columns = { grade = "Grade" } }
    "#;
    let enums = "of,note,items,\n,,name,note\n// memo\nGrade,all,Common,plain\n,,Rare,\n";
    let folder = Folder::project(schema, &[("e.csv", enums), ("t.csv", "grade\nRare\n")]);
    assert_eq!(folder.findings(), NOTHING);
    assert_eq!(folder.exported_column("grade"), json!(["Rare"]));
}

#[test]
fn the_keys_of_an_enum_must_agree() {
    for keys in [
        "source = 'e.csv'",
        "source = 'e.csv', values = ['A'], columns = { name = 'n' }",
        "values = ['A'], columns = { name = 'n' }",
    ] {
        let folder = Folder::project(&format!("enums.E = {{ {keys} }}"), &[("e.csv", "n\nA\n")]);
        assert_eq!(faults(&folder), ["invalid-schema line 2"]);
    }
}
