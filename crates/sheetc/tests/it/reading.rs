//! Sheets as people save them: each way gives the clean result, or a finding that names the cause.

use std::io::Cursor;

use encoding_rs::{EUC_KR, GBK, SHIFT_JIS, WINDOWS_1252};
use rust_xlsxwriter::{ExcelDateTime, Format, Formula};
use serde_json::{Value, json};

use crate::support::{
    Folder, NOTHING, assert_contains, lines, record, repository, saved, table, workbook,
};

const CLEAN: &str = "id,name,price\naxe,나무꾼의 도끼,1200\nhoe,농부의 괭이,36\n";

fn items(file: &str, settings: &str, content: impl AsRef<[u8]>) -> Folder {
    let columns = "id = 'String', name = 'String', price = 'u32'";
    table(file, settings, columns, content)
}

/// The clean sheet with these lines under its header.
fn with_second_line(lines: &str) -> String {
    CLEAN.replacen('\n', &format!("\n{lines}\n"), 1)
}

/// The file gives the same table as the clean sheet, with no warning.
#[track_caller]
fn assert_clean(file: &str, settings: &str, content: impl AsRef<[u8]>) {
    let wanted = json!({ "T": [
        { "id": "axe", "name": "나무꾼의 도끼", "price": 1200 },
        { "id": "hoe", "name": "농부의 괭이", "price": 36 },
    ] });
    let folder = items(file, settings, content);
    assert_eq!(folder.export(), wanted);
    assert_eq!(folder.check().summary().warnings, 0, "{}", folder.text());
}

#[test]
fn line_ends_and_marks_around_the_text_change_nothing() {
    assert_clean("t.csv", "", CLEAN);
    assert_clean("t.CSV", "", format!("\u{FEFF}{CLEAN}"));
    assert_clean("t.csv", "", CLEAN.replace('\n', "\r\n"));
    assert_clean("t.csv", "", CLEAN.replace('\n', "\r"));
    assert_clean("t.csv", "", format!("{}\u{1A}", CLEAN.trim_end()));
}

fn utf16(text: &str, byte_order: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(byte_order).collect()
}

#[test]
fn the_encoding_changes_nothing() {
    let marked_tabs = format!("\u{FEFF}{}", CLEAN.replace(',', "\t"));
    assert_clean("t.csv", "", EUC_KR.encode(CLEAN).0);
    assert_clean("t.txt", "", utf16(&marked_tabs, u16::to_le_bytes));
    assert_clean("t.txt", "", utf16(&marked_tabs, u16::to_be_bytes));
    assert_clean("t.csv", "", utf16(CLEAN, u16::to_le_bytes));
    assert_clean("t.csv", "encoding = 'cp949'", CLEAN);
}

#[test]
fn the_delimiter_changes_nothing() {
    let semicolons = CLEAN.replace(',', ";");
    assert_clean("t.tsv", "", CLEAN.replace(',', "\t"));
    assert_clean("t.txt", "", CLEAN.replace(',', "|"));
    assert_clean("t.csv", "", semicolons.replace("1200", "1.200"));
    assert_clean("t.csv", "", format!("sep=;\r\n{semicolons}"));
    assert_clean("t.csv", "", format!("Items, second draft\n\n{semicolons}"));
    assert_clean("t.csv", "delimiter = '^'", CLEAN.replace(',', "^"));
}

#[test]
fn the_spelling_of_headers_and_numbers_changes_nothing() {
    let respelt = CLEAN
        .replace("1200", "\"1,200\"")
        .replace("36", "３６")
        .replace("hoe", "=\"hoe\"");
    assert_clean("t.csv", "", respelt);
    let headers = " ID ,Name,PRICE_";
    assert_clean("t.csv", "", CLEAN.replace("id,name,price", headers));
}

#[test]
fn rows_and_columns_that_are_not_data_change_nothing() {
    let above = lines([",,,,", ",아이디,이름,가격,", ",string,string,int,"]);
    let with_margins = CLEAN.replace('\n', ",\n,");
    assert_clean("t.csv", "", format!("{above},{with_margins}"));

    assert_clean("t.csv", "", with_second_line("string,string,int"));
    let described = with_second_line("아이디,이름,가격\nstring,string,int");
    assert_clean("t.csv", "data_row = 4", described);

    let repeated_header = CLEAN.replace("hoe", "\n,,\nid,name,price\nhoe");
    assert_clean("t.csv", "", repeated_header);

    let commented = [
        "##var,id,name,price",
        "##type,string,string,int",
        ",axe,나무꾼의 도끼,1200",
        "##,x,y,z",
        ",hoe,농부의 괭이,36",
    ];
    assert_clean("t.csv", "comment = '##'", commented.join("\n"));

    let with_memos = [
        "id,_why,name,,price",
        "axe,x,나무꾼의 도끼,y,1200",
        ",,,memo,",
        "hoe,,농부의 괭이,,36",
    ];
    assert_clean("t.csv", "ignore = '_*'", with_memos.join("\n"));
}

#[test]
fn the_encoding_is_chosen_for_each_file_and_a_doubt_is_said_aloud() {
    for (encoding, name, is_doubtful) in [
        (EUC_KR, "대장장이의 망치와 앞치마", false),
        (GBK, "铁匠的锤子和围裙", false),
        (SHIFT_JIS, "鍛冶屋のハンマーとエプロン", false),
        (WINDOWS_1252, "Épée de maître façonnée à Zürich", false),
        (WINDOWS_1252, "Café", false),
        (EUC_KR, "도끼", true),
    ] {
        let sheet = lines(["name", name]);
        let folder = table("t.csv", "", "name = 'String'", encoding.encode(&sheet).0);
        assert_eq!(folder.exported_column("name"), json!([name]));
        let asks_for_the_encoding = folder.text().contains("set `encoding = \"");
        assert_eq!(asks_for_the_encoding, is_doubtful, "{name}");
    }
}

#[test]
fn a_stated_encoding_leaves_no_doubt() {
    let sheet = GBK.encode("name\n刀\n").0;
    let folder = table("t.csv", "encoding = 'gbk'", "name = 'String'", sheet);
    assert_eq!(folder.exported_column("name"), json!(["刀"]));
    assert_eq!(folder.findings(), NOTHING);
}

/// The file has this one finding, and the report has these words.
#[track_caller]
fn assert_refused(file: &str, content: impl AsRef<[u8]>, finding: &str, cause: &str) {
    let folder = items(file, "", content);
    assert_eq!(folder.findings(), [finding], "{}", folder.text());
    assert_contains(&folder.text(), cause);
}

#[track_caller]
fn assert_unreadable(file: &str, content: impl AsRef<[u8]>, cause: &str) {
    assert_refused(file, content, "unreadable-file", cause);
}

fn encrypted_workbook() -> Vec<u8> {
    let mut file = cfb::CompoundFile::create(Cursor::new(Vec::new())).unwrap();
    file.create_stream("EncryptedPackage").unwrap();
    file.into_inner().into_inner()
}

/// A workbook with the header `a`, to which `fill` adds a cell.
fn column_a(fill: impl FnOnce(&mut rust_xlsxwriter::Worksheet)) -> Vec<u8> {
    workbook(|sheet| {
        sheet.write(0, 0, "a").unwrap();
        fill(sheet);
    })
}

#[test]
fn a_file_that_cannot_be_read_is_told_why() {
    let whole = column_a(|_| {});
    let pointer = "version https://git-lfs.github.com/spec/v1\noid sha256:0\n";
    assert_unreadable("t.xlsx", encrypted_workbook(), "password");
    assert_unreadable("t.csv", pointer, "git lfs pull");
    assert_unreadable("t.xlsx", &whole[..whole.len() / 2], "truncated");
    assert_unreadable("t.xls", &saved("tricky.xls")[..2000], "truncated");
    assert_unreadable("t.ods", "", "empty");
    assert_unreadable("t.csv", "\u{FEFF}\r\n", "empty");
    assert_unreadable("~$t.xlsx", [7; 165], "lock file");
    assert_unreadable("t.xls", "<html><table>", "web page");
    assert_unreadable("t.xlsx", CLEAN, "plain text");
    assert_unreadable("t.pdf", "%PDF", "not a kind of file");

    let misspelt = "missing-sheet -> Sheet1";
    assert_refused("t.xlsx#Shet1", whole, misspelt, "no sheet called");

    let held = items("t.xlsx", "", "");
    held.write("~$t.xlsx", "");
    assert_contains(&held.text(), "open in Excel");
}

#[test]
fn a_broken_text_file_is_told_where_and_why() {
    let conflict = CLEAN.replace("hoe", "<<<<<<< HEAD\n=======\n>>>>>>> main\nhoe");
    assert_refused("t.csv", conflict, "merge-conflict line 3", "merge conflict");

    let mixed = [CLEAN.as_bytes(), &EUC_KR.encode("pick,곡괭이,1\n").0].concat();
    assert_refused("t.csv", mixed, "unreadable-file line 4", "mix encodings");

    let bare_comma = CLEAN.replace("1200", "1,200");
    assert_refused("t.csv", bare_comma, "malformed-csv D2", "shifted");

    let open_quote = CLEAN
        .replace("나무", "\"나무")
        .replace("농부의 괭이", "\"괭이\"");
    assert_refused("t.csv", open_quote, "malformed-csv B2", "not closed");

    let described = with_second_line("아이디,이름,가격");
    assert_refused("t.csv", described, "invalid-value C2", "data_row = 3");
}

/// A project whose one column, `a`, has this type and these cells.
fn column_of(ty: &str, settings: &str, cells: &[&str]) -> Folder {
    let rows: String = cells.iter().map(|cell| record([cell])).collect();
    let column = format!("a = '{ty}'");
    table("t.csv", settings, &column, format!("a\n{rows}"))
}

#[track_caller]
fn values(ty: &str, settings: &str, cells: &[&str]) -> Value {
    column_of(ty, settings, cells).exported_column("a")
}

#[test]
fn a_notation_is_settled_by_the_column_or_the_project_file() {
    let points = values("f64", "", &["1,200", "2.5", "15%"]);
    assert_eq!(points, json!([1200.0, 2.5, 0.15]));
    assert_eq!(values("f64", "", &["1,200", "2,5"]), json!([1.2, 2.5]));
    assert_eq!(values("f64", "decimal = ','", &["1,200"]), json!([1.2]));

    let whole = ["1,200", "1 200", "1e3", "55.000000000000007", "007"];
    assert_eq!(values("u32", "", &whole), json!([1200, 1200, 1000, 55, 7]));

    let truths = values("bool", "", &["TRUE", "no", "O", "X", "예", "0"]);
    assert_eq!(truths, json!([true, false, true, false, true, false]));

    let day_first = values("Date", "", &["03/04/2026", "13/04/2026"]);
    assert_eq!(day_first, json!(["2026-04-03", "2026-04-13"]));
    let month_first = values("Date", "dates = 'mdy'", &["03/04/2026"]);
    assert_eq!(month_first, json!(["2026-03-04"]));

    let lists = values("Vec<String>", "separator = ';'", &["a;b", "c;d"]);
    assert_eq!(lists, json!([["a", "b"], ["c", "d"]]));
}

#[test]
fn a_value_that_stays_in_doubt_is_refused_with_the_cause() {
    for (ty, cells, cause) in [
        ("f64", &["1,200"][..], "set `decimal`"),
        ("f64", &["1,5", "2.5", "3.5"], "decimal mark is `.`"),
        ("f64", &["1.250", "1,5"], "could be 1.25 or 1250"),
        ("Vec<u32>", &["1,000", "100,200"], "thousands separators"),
        ("Vec<u32>", &["1, 2,500"], "thousands separators"),
        ("Vec<u32>", &["100 200"], "spaces in place of commas"),
        ("Date", &["03/04/2026"], "set `dates`"),
        ("u64", &["1.23457E+15"], "lost its last digits"),
        ("String", &["#N/A"], "error-cell"),
    ] {
        let text = column_of(ty, "", cells).text();
        assert_contains(&text, cause);
        assert_contains(&text, "1 error,");
    }
}

fn formatted(number: f64, code: &str) -> Vec<u8> {
    column_a(|sheet| {
        let format = Format::new().set_num_format(code);
        sheet.write_with_format(1, 0, number, &format).unwrap();
    })
}

#[test]
fn what_a_spreadsheet_did_to_a_cell_is_named() {
    const SHORT_DATE: u8 = 14;
    let date = column_a(|sheet| {
        let date = ExcelDateTime::from_ymd(2026, 2, 3).unwrap();
        let format = Format::new().set_num_format_index(SHORT_DATE);
        sheet.write_with_format(1, 0, date, &format).unwrap();
    });
    let formula = column_a(|sheet| {
        sheet.write(1, 0, Formula::new("6*6")).unwrap();
    });
    let time = formatted(0.0625, "h:mm");
    let grouped = formatted(100_200.0, "#,##0");
    let minutes = formatted(5.0, "0\"min\"");
    for (ty, content, cause) in [
        ("String", date, "converted what was typed"),
        ("Map<u8, u8>", time, "converted what was typed"),
        ("Vec<u32>", grouped, "thousands separators"),
        ("u64", formatted(1e15, "0"), "lost its last digits"),
        ("u32", formatted(1.4, "0"), "`1.4` is not a whole number"),
        ("Duration", minutes, "only its number format"),
        ("u32", formula, "never been calculated"),
    ] {
        let text = table("t.xlsx", "", &format!("a = '{ty}'"), content).text();
        assert_contains(&text, cause);
    }
}

/// LibreOffice saved the first in the other formats. Its sheet has a title, starts at B3 and has a
/// blank row, a merge, a memo and a far-away cell; a hidden sheet comes before it.
const TRICKY_FILES: [&str; 5] = [
    "tricky.xlsx",
    "tricky-1904.xlsx",
    "tricky.xls",
    "tricky.ods",
    "tricky.xlsm",
];

const TRICKY_COLUMNS: &str = "id = 'String', rate = 'Decimal', seconds = 'f64', \
    added = 'DateTime', wait = 'Duration', on = 'bool', sum = 'u32', group = 'String', \
    note = 'Option<String>'";

fn tricky_export() -> Value {
    json!({ "T": [
        {
            "id": "007", "rate": 0.15, "seconds": 1.5, "added": "2026-03-04T15:30:00",
            "wait": 90, "on": true, "sum": 55, "group": "농부", "note": " two  spaces\n& <a> line",
        },
        {
            "id": "12", "rate": 1.28, "seconds": 2.0, "added": "1999-12-31T00:00:00",
            "wait": 93600, "on": false, "sum": 1200, "group": "농부", "note": null,
        },
    ] })
}

#[test]
fn every_workbook_format_gives_the_same_table() {
    for name in TRICKY_FILES {
        let filled = table(name, "merged = 'fill'", TRICKY_COLUMNS, saved(name));
        assert_eq!(filled.export(), tricky_export(), "{name}");

        let unfilled = table(name, "", TRICKY_COLUMNS, saved(name));
        let wanted = ["missing-value I6", "unread-cell CW901"];
        assert_eq!(unfilled.findings(), wanted, "{name}");

        let faults = table(&format!("{name}#Faults"), "", "a = 'Vec<u32>'", saved(name));
        let wanted = [
            "unused-sheet",
            "error-cell A2",
            "invalid-value A3",
            "invalid-value A4",
        ];
        assert_eq!(faults.findings(), wanted, "{name}");
    }
}

#[test]
fn a_workbook_with_the_wrong_extension_is_read_by_its_content() {
    let ods = saved("tricky.ods");
    let folder = table("named-wrongly.XLS", "merged = 'fill'", TRICKY_COLUMNS, ods);
    assert_eq!(folder.export(), tricky_export());
}

#[test]
fn a_shipped_sheet_saved_again_by_libreoffice_exports_the_same() {
    let folder = Folder::copy_of(&repository().join("sheets/village"));
    folder.write("recipes.csv", saved("recipes.csv"));
    let schema = folder.read("schema.toml");
    assert_contains(&schema, "recipes.csv");
    folder.write_schema(&schema);
    let wanted = folder.export();
    for name in ["recipes.xlsx", "recipes.xls", "recipes.ods"] {
        folder.write(name, saved(name));
        folder.write_schema(&schema.replacen("recipes.csv", name, 1));
        assert_eq!(folder.export(), wanted, "{name}");
    }
}

#[test]
fn records_that_are_named_like_types_are_still_records() {
    let sheet = "id,name\nint,Int\nstr,Str\n";
    let stats = table("t.csv", "", "id = 'String', name = 'String'", sheet);
    assert_eq!(stats.exported_column("id"), json!(["int", "str"]));
}
