//! Sheets as people save them: each way gives the clean result, or a finding that names the cause.

use std::{fs, path::Path};

use rust_xlsxwriter::{ExcelDateTime, Format, Formula, Workbook, Worksheet};
use serde_json::{Value, json};

use crate::support::{Folder, record, repository};

const CLEAN: &str = "id,name,price\naxe,나무꾼의 도끼,1200\nhoe,농부의 괭이,36\n";

pub fn table(file: &str, settings: &str, columns: &str, content: impl AsRef<[u8]>) -> Folder {
    let folder = Folder::project(
        &format!("[tables.T]\nsource = '{file}'\n{settings}\ncolumns = {{ {columns} }}"),
        &[],
    );
    folder.write(file.split('#').next().unwrap(), content);
    folder
}

fn items(file: &str, settings: &str, content: impl AsRef<[u8]>) -> Folder {
    table(
        file,
        settings,
        "id = 'String', name = 'String', price = 'u32'",
        content,
    )
}

pub fn workbook(fill: impl FnOnce(&mut Worksheet)) -> Vec<u8> {
    let mut book = Workbook::new();
    fill(book.add_worksheet());
    book.save_to_buffer().unwrap()
}

pub fn saved(name: &str) -> Vec<u8> {
    fs::read(
        Path::new(env!("CARGO_MANIFEST_DIR"))
            .join("tests/saved")
            .join(name),
    )
    .unwrap()
}

fn column(folder: &Folder, name: &str) -> Value {
    folder.export()["T"]
        .as_array()
        .unwrap()
        .iter()
        .map(|row| row[name].clone())
        .collect()
}

#[test]
fn every_ordinary_text_file_gives_the_same_table() {
    let utf16 = |text: &str, order: fn(u16) -> [u8; 2]| {
        text.encode_utf16().flat_map(order).collect::<Vec<u8>>()
    };
    let (tabs, semicolons) = (CLEAN.replace(',', "\t"), CLEAN.replace(',', ";"));
    let ways: Vec<(&str, &str, Vec<u8>)> = vec![
        ("t.CSV", "", format!("\u{FEFF}{CLEAN}").into()),
        ("t.csv", "", CLEAN.replace('\n', "\r\n").into()),
        ("t.csv", "", CLEAN.replace('\n', "\r").into()),
        ("t.csv", "", format!("{}\u{1A}", CLEAN.trim_end()).into()),
        ("t.csv", "", encoding_rs::EUC_KR.encode(CLEAN).0.into()),
        ("t.txt", "", utf16(&format!("\u{FEFF}{tabs}"), u16::to_le_bytes)),
        ("t.txt", "", utf16(&format!("\u{FEFF}{tabs}"), u16::to_be_bytes)),
        ("t.csv", "", utf16(CLEAN, u16::to_le_bytes)),
        ("t.csv", "encoding = 'cp949'", CLEAN.into()),
        ("t.tsv", "", tabs.into()),
        ("t.txt", "", CLEAN.replace(',', "|").into()),
        ("t.csv", "", semicolons.replace("1200", "1.200").into()),
        ("t.csv", "", format!("sep=;\r\n{semicolons}").into()),
        ("t.csv", "", format!("Items, second draft\n\n{semicolons}").into()),
        ("t.csv", "delimiter = '^'", CLEAN.replace(',', "^").into()),
        ("t.csv", "", CLEAN.replace("1200", "\"1,200\"").replace("36", "３６").replace("hoe", "=\"hoe\"").into()),
        ("t.csv", "", CLEAN.replace("id,name,price", " ID ,Name,PRICE_").into()),
        (
            "t.csv",
            "",
            format!(",,,,\n,아이디,이름,가격,\n,string,string,int,\n,{}", CLEAN.replace('\n', ",\n,")).into(),
        ),
        ("t.csv", "", CLEAN.replacen('\n', "\nstring,string,int\n", 1).into()),
        ("t.csv", "data_row = 4", CLEAN.replacen('\n', "\n아이디,이름,가격\nstring,string,int\n", 1).into()),
        ("t.csv", "", CLEAN.replace("hoe", "\n,,\nid,name,price\nhoe").into()),
        (
            "t.csv",
            "comment = '##'",
            "##var,id,name,price\n##type,string,string,int\n,axe,나무꾼의 도끼,1200\n##,x,y,z\n,hoe,농부의 괭이,36"
                .into(),
        ),
        (
            "t.csv",
            "ignore = '_*'",
            "id,_why,name,,price\naxe,x,나무꾼의 도끼,y,1200\n,,,memo,\nhoe,,농부의 괭이,,36".into(),
        ),
    ];
    let clean = items("t.csv", "", CLEAN).export();
    for (file, settings, content) in ways {
        let folder = items(file, settings, &content);
        assert_eq!(
            (folder.export(), folder.check().summary().warnings),
            (clean.clone(), 0),
            "{}",
            String::from_utf8_lossy(&content)
        );
    }
}

#[test]
fn the_encoding_is_chosen_for_each_file_and_a_doubt_is_said_aloud() {
    use encoding_rs::{EUC_KR, GBK, SHIFT_JIS, WINDOWS_1252};
    for (encoding, name, doubtful) in [
        (EUC_KR, "대장장이의 망치와 앞치마", false),
        (GBK, "铁匠的锤子和围裙", false),
        (SHIFT_JIS, "鍛冶屋のハンマーとエプロン", false),
        (WINDOWS_1252, "Épée de maître façonnée à Zürich", false),
        (WINDOWS_1252, "Café", false),
        (EUC_KR, "도끼", true),
    ] {
        let folder = table(
            "t.csv",
            "",
            "name = 'String'",
            encoding.encode(&format!("name\n{name}\n")).0,
        );
        assert_eq!(column(&folder, "name"), json!([name]));
        assert_eq!(
            folder.text().contains("set `encoding = \""),
            doubtful,
            "{name}"
        );
    }
    let stated = table(
        "t.csv",
        "encoding = 'gbk'",
        "name = 'String'",
        GBK.encode("name\n刀\n").0,
    );
    assert_eq!(
        (column(&stated, "name"), stated.findings().len()),
        (json!(["刀"]), 0)
    );
}

#[test]
fn a_file_that_cannot_be_read_is_told_why() {
    let whole = workbook(|sheet| _ = sheet.write(0, 0, "id"));
    let mut encrypted = cfb::CompoundFile::create(std::io::Cursor::new(Vec::new())).unwrap();
    encrypted.create_stream("EncryptedPackage").unwrap();
    let cases: Vec<(&str, Vec<u8>, &str, &str)> = vec![
        (
            "t.xlsx",
            encrypted.into_inner().into_inner(),
            "unreadable-file",
            "password",
        ),
        (
            "t.csv",
            "version https://git-lfs.github.com/spec/v1\noid sha256:0\n".into(),
            "unreadable-file",
            "git lfs pull",
        ),
        (
            "t.csv",
            CLEAN
                .replace("hoe", "<<<<<<< HEAD\n=======\n>>>>>>> main\nhoe")
                .into(),
            "malformed-csv line 3",
            "merge conflict",
        ),
        (
            "t.xlsx",
            whole[..whole.len() / 2].into(),
            "unreadable-file",
            "truncated",
        ),
        (
            "t.xls",
            saved("tricky.xls")[..2000].into(),
            "unreadable-file",
            "truncated",
        ),
        ("t.ods", Vec::new(), "unreadable-file", "empty"),
        ("t.csv", "\u{FEFF}\r\n".into(), "unreadable-file", "empty"),
        ("~$t.xlsx", vec![7; 165], "unreadable-file", "lock file"),
        (
            "t.xls",
            "<html><table>".into(),
            "unreadable-file",
            "web page",
        ),
        ("t.xlsx", CLEAN.into(), "unreadable-file", "plain text"),
        (
            "t.pdf",
            "%PDF".into(),
            "unreadable-file",
            "not a kind of file",
        ),
        (
            "t.xlsx#Shet1",
            whole.clone(),
            "missing-sheet -> Sheet1",
            "no sheet called",
        ),
        (
            "t.csv",
            [
                CLEAN.as_bytes(),
                &encoding_rs::EUC_KR.encode("pick,곡괭이,1\n").0,
            ]
            .concat(),
            "unreadable-file line 4",
            "mix encodings",
        ),
        (
            "t.csv",
            CLEAN.replace("1200", "1,200").into(),
            "malformed-csv D2",
            "shifted",
        ),
        (
            "t.csv",
            CLEAN
                .replace("나무", "\"나무")
                .replace("농부의 괭이", "\"괭이\"")
                .into(),
            "malformed-csv B2",
            "not closed",
        ),
        (
            "t.csv",
            CLEAN.replacen('\n', "\n아이디,이름,가격\n", 1).into(),
            "invalid-value C2",
            "data_row = 3",
        ),
    ];
    for (file, content, found, cause) in cases {
        let folder = items(file, "", content);
        assert!(
            folder.findings() == [found] && folder.text().contains(cause),
            "{}",
            folder.text()
        );
    }
    let held = items("t.xlsx", "", "");
    held.write("~$t.xlsx", "");
    assert!(held.text().contains("open in Excel"));
}

#[test]
fn typed_values_are_settled_from_their_column_or_refused_with_the_cause() {
    let read = |ty: &str, settings: &str, cells: &[&str]| {
        table(
            "t.csv",
            settings,
            &format!("a = '{ty}'"),
            format!(
                "a\n{}",
                cells.iter().map(|cell| record([cell])).collect::<String>()
            ),
        )
    };
    for (ty, settings, cells, values) in [
        (
            "f64",
            "",
            &["1,200", "2.5", "15%"][..],
            json!([1200.0, 2.5, 0.15]),
        ),
        ("f64", "", &["1,200", "2,5"], json!([1.2, 2.5])),
        ("f64", "decimal = ','", &["1,200"], json!([1.2])),
        (
            "u32",
            "",
            &["1,200", "1 200", "1e3", "55.000000000000007", "007"],
            json!([1200, 1200, 1000, 55, 7]),
        ),
        (
            "bool",
            "",
            &["TRUE", "no", "O", "X", "예", "0"],
            json!([true, false, true, false, true, false]),
        ),
        (
            "Date",
            "",
            &["03/04/2026", "13/04/2026"],
            json!(["2026-04-03", "2026-04-13"]),
        ),
        (
            "Date",
            "dates = 'mdy'",
            &["03/04/2026"],
            json!(["2026-03-04"]),
        ),
        (
            "Vec<String>",
            "separator = ';'",
            &["a;b", "c;d"],
            json!([["a", "b"], ["c", "d"]]),
        ),
    ] {
        assert_eq!(column(&read(ty, settings, cells), "a"), values);
    }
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
        let text = read(ty, "", cells).text();
        assert!(text.contains(cause) && text.contains("1 error,"), "{text}");
    }
}

#[test]
fn what_a_spreadsheet_did_to_a_cell_is_named() {
    let formatted = |number: f64, code: &str| {
        workbook(|sheet| {
            _ = sheet.write(0, 0, "a").unwrap().write_with_format(
                1,
                0,
                number,
                &Format::new().set_num_format(code),
            )
        })
    };
    let date = workbook(|sheet| {
        _ = sheet.write(0, 0, "a").unwrap().write_with_format(
            1,
            0,
            ExcelDateTime::from_ymd(2026, 2, 3).unwrap(),
            &Format::new().set_num_format_index(14),
        )
    });
    let formula = workbook(|sheet| {
        _ = sheet
            .write(0, 0, "a")
            .unwrap()
            .write(1, 0, Formula::new("6*6"))
    });
    for (ty, content, cause) in [
        ("String", date, "converted what was typed"),
        (
            "Map<u8, u8>",
            formatted(0.0625, "h:mm"),
            "converted what was typed",
        ),
        (
            "Vec<u32>",
            formatted(100_200.0, "#,##0"),
            "thousands separators",
        ),
        ("u64", formatted(1e15, "0"), "lost its last digits"),
        ("u32", formatted(1.4, "0"), "`1.4` is not a whole number"),
        (
            "Duration",
            formatted(5.0, "0\"min\""),
            "only its number format",
        ),
        ("u32", formula, "never been calculated"),
    ] {
        let text = table("t.xlsx", "", &format!("a = '{ty}'"), content).text();
        assert!(text.contains(cause), "{text}");
    }
}

/// `tricky.xlsx` was saved by LibreOffice in the other formats. Its sheet has a title, starts at B3
/// and has a blank row, a merge, a memo and a far-away cell; a hidden sheet comes before it.
#[test]
fn every_workbook_format_gives_the_same_table() {
    let columns = "id = 'String', rate = 'Decimal', seconds = 'f64', added = 'DateTime', wait = 'Duration', on = 'bool', sum = 'u32', group = 'String', note = 'Option<String>'";
    let wanted = json!({ "T": [
        { "id": "007", "rate": 0.15, "seconds": 1.5, "added": "2026-03-04T15:30:00", "wait": 90, "on": true, "sum": 55, "group": "농부", "note": " two  spaces\n& <a> line" },
        { "id": "12", "rate": 1.28, "seconds": 2.0, "added": "1999-12-31T00:00:00", "wait": 93600, "on": false, "sum": 1200, "group": "농부", "note": null },
    ] });
    for name in [
        "tricky.xlsx",
        "tricky-1904.xlsx",
        "tricky.xls",
        "tricky.ods",
        "tricky.xlsm",
    ] {
        assert_eq!(
            table(name, "merged = 'fill'", columns, saved(name)).export(),
            wanted,
            "{name}"
        );
        assert_eq!(
            table(name, "", columns, saved(name)).findings(),
            ["missing-value I6"],
            "{name}"
        );
        let faults = table(&format!("{name}#Faults"), "", "a = 'Vec<u32>'", saved(name));
        assert_eq!(
            faults.findings(),
            ["error-cell A2", "invalid-value A3", "invalid-value A4"],
            "{name}"
        );
    }
    assert_eq!(
        table(
            "named-wrongly.XLS",
            "merged = 'fill'",
            columns,
            saved("tricky.ods")
        )
        .export(),
        wanted
    );
}

#[test]
fn a_shipped_sheet_saved_again_by_libreoffice_exports_the_same() {
    let folder = Folder::copy_of(&repository().join("sheets/village"));
    folder.write(
        "sheetc.toml",
        format!("format = 1\n{}", folder.read("schema.toml")),
    );
    folder.write("recipes.csv", saved("recipes.csv"));
    let wanted = folder.export();
    for name in ["recipes.xlsx", "recipes.xls", "recipes.ods"] {
        folder.write(name, saved(name));
        folder.write(
            "sheetc.toml",
            format!(
                "format = 1\n{}",
                folder.read("schema.toml").replace("recipes.csv", name)
            ),
        );
        assert_eq!(folder.export(), wanted, "{name}");
    }
}

#[test]
fn records_that_are_named_like_types_are_still_records() {
    let stats = table(
        "t.csv",
        "",
        "id = 'String', name = 'String'",
        "id,name\nint,Int\nstr,Str\n",
    );
    assert_eq!(column(&stats, "id"), json!(["int", "str"]));
}
