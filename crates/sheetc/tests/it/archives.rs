//! Workbooks that no spreadsheet program here can save: binary ones, and those past the limits.

use std::io::{Cursor, Read, Write};

use serde_json::json;
use zip::write::SimpleFileOptions;

use crate::reading::{saved, table, workbook};
use crate::support::Dice;

pub fn zip(parts: &[(&str, &[u8])]) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, content) in parts {
        archive
            .start_file(
                *name,
                SimpleFileOptions::default().compression_level(Some(1)),
            )
            .unwrap();
        archive.write_all(content).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

pub fn unzip(bytes: &[u8]) -> Vec<(String, Vec<u8>)> {
    let mut archive = zip::ZipArchive::new(Cursor::new(bytes)).unwrap();
    let part = |at| {
        let (mut file, mut content) = (archive.by_index(at).unwrap(), Vec::new());
        file.read_to_end(&mut content).unwrap();
        (file.name().unwrap().into_owned(), content)
    };
    (0..zip::ZipArchive::new(Cursor::new(bytes)).unwrap().len())
        .map(part)
        .collect()
}

fn with_sheet(xml: &str) -> Vec<u8> {
    let parts = unzip(&workbook(|_| {}));
    zip(&parts
        .iter()
        .map(|(name, content)| {
            (
                name.as_str(),
                if name.ends_with("sheet1.xml") {
                    xml.as_bytes()
                } else {
                    content
                },
            )
        })
        .collect::<Vec<_>>())
}

fn ods(rows: &str) -> Vec<u8> {
    let header = "<table:table-row><table:table-cell><text:p>a</text:p></table:table-cell></table:table-row>";
    zip(&[
        ("META-INF/manifest.xml", b"<manifest/>"),
        (
            "content.xml",
            format!("<d><table:table table:name='S'>{header}{rows}</table:table></d>").as_bytes(),
        ),
    ])
}

fn repeated(rows: u32, cols: u32, attributes: &str) -> String {
    format!(
        "<table:table-row table:number-rows-repeated='{rows}'><table:table-cell table:number-columns-repeated='{cols}' {attributes}/></table:table-row>"
    )
}

const SEVEN: &str = "office:value-type='float' office:value='7'";

#[test]
fn an_xlsb_is_read_with_its_formats_and_a_far_away_cell() {
    let record = |kind: u16, body: &[u8]| {
        [
            &if kind < 128 {
                vec![kind as u8]
            } else {
                vec![kind as u8 | 0x80, (kind >> 7) as u8]
            }[..],
            &[body.len() as u8],
            body,
        ]
        .concat()
    };
    let wide = |text: &str| {
        [
            &(text.len() as u32).to_le_bytes()[..],
            &text
                .encode_utf16()
                .flat_map(u16::to_le_bytes)
                .collect::<Vec<_>>(),
        ]
        .concat()
    };
    let cell = |kind, col: u32, style: u32, value: &[u8]| {
        record(
            kind,
            &[&col.to_le_bytes(), &style.to_le_bytes(), value].concat(),
        )
    };
    let row = |number: u32| record(0, &[&number.to_le_bytes()[..], &[0; 13]].concat());
    let style = |format: u8| record(47, &[&[0, 0, format][..], &[0; 13]].concat());
    let book = [
        record(156, &[&[0; 8][..], &wide("r"), &wide("S")].concat()),
        record(144, &[]),
        record(132, &[]),
    ]
    .concat();
    let styles = [
        record(615, &[1, 0, 0, 0]),
        record(44, &[&[164, 0][..], &wide("000")].concat()),
        record(617, &[3, 0, 0, 0]),
        style(0),
        style(164),
        style(14),
    ]
    .concat();
    let headers = [
        row(0),
        cell(6, 0, 0, &wide("id")),
        cell(6, 1, 0, &wide("day")),
    ]
    .concat();
    let data = [
        row(1),
        cell(5, 0, 1, &7_f64.to_le_bytes()),
        cell(5, 1, 2, &46_085_f64.to_le_bytes()),
        row(1_048_575),
        cell(5, 16_383, 0, &[0; 8]),
    ]
    .concat();
    let sheet = [
        record(129, &[]),
        record(148, &[0; 16]),
        record(145, &[]),
        headers,
        data,
        record(146, &[]),
        record(130, &[]),
    ]
    .concat();
    let links = b"<Relationships><Relationship Id=\"r\" Type=\"x/worksheet\" Target=\"worksheets/sheet1.bin\"/></Relationships>";
    let file = zip(&[
        ("xl/workbook.bin", &book),
        ("xl/_rels/workbook.bin.rels", links),
        ("xl/styles.bin", &styles),
        ("xl/worksheets/sheet1.bin", &sheet),
    ]);
    assert_eq!(
        table("t.xlsb", "", "id = 'String', day = 'Date'", file).export(),
        json!({ "T": [{ "id": "007", "day": "2026-03-04" }] })
    );
}

#[test]
fn empty_space_costs_nothing() {
    let far_cell = format!(
        "<table:table-row><table:table-cell table:number-columns-repeated='16383'/><table:table-cell {SEVEN}/></table:table-row>"
    );
    let xlsx = workbook(|sheet| {
        _ = sheet
            .write(0, 0, "a")
            .unwrap()
            .write(1, 0, 7)
            .unwrap()
            .write(1_048_575, 16_383, "far")
    });
    let csv = format!(
        "a{0}\n7\n{1}{0}far",
        ",".repeat(16_383),
        "\n".repeat(1_000_000)
    );
    for (name, content) in [
        (
            "t.ods",
            ods(&(repeated(1, 1, SEVEN) + &repeated(1_048_000, 16_384, "") + &far_cell)),
        ),
        ("t.xlsx", xlsx),
        ("t.csv", csv.into()),
        ("t.xls", saved("far.xls")),
    ] {
        assert_eq!(
            table(name, "", "a = 'u8'", content).export(),
            json!({ "T": [{ "a": 7 }] }),
            "{name}"
        );
    }
}

#[test]
fn a_file_past_a_limit_is_refused_and_the_others_are_still_checked() {
    // The archive claims that the sheet inflates to 2 GiB, which is refused before it is tried.
    let mut claims = with_sheet("<worksheet><sheetData/></worksheet>");
    let name = claims
        .windows(24)
        .rposition(|window| window == b"xl/worksheets/sheet1.xml")
        .unwrap();
    claims[name - 22..name - 18].copy_from_slice(&(1_u32 << 31).to_le_bytes());
    for (name, content) in [
        ("t.xlsx", claims),
        (
            "t.xlsx",
            with_sheet(&format!(
                "<worksheet><sheetData>{}</sheetData></worksheet>",
                " ".repeat(9 << 20)
            )),
        ),
        ("t.ods", ods(&repeated(1_000_000, 1000, SEVEN))),
        (
            "t.ods",
            ods(
                "<table:table-row><table:table-cell><text:p><text:s text:c='4000000000'/></text:p></table:table-cell></table:table-row>",
            ),
        ),
        ("t.csv", format!("a\n{}", "x".repeat(2 << 20)).into()),
        ("t.csv", "a,".repeat(20_000).into()),
    ] {
        let folder = table(name, "", "a = 'u8'", content);
        folder.write("u.csv", "a\nx\n");
        folder.write(
            "sheetc.toml",
            folder.read("sheetc.toml") + "[tables.U]\nsource = 'u.csv'\ncolumns.a = 'u8'",
        );
        let found = folder.findings();
        assert!(
            found.len() == 2
                && found[0].starts_with("limit-exceeded")
                && found[1] == "invalid-value A2",
            "{name}: {found:?}"
        );
    }
}

#[test]
fn ods_asides_are_not_the_cell_and_a_formula_needs_a_result() {
    let ruby = "<text:p><text:ruby><text:ruby-base>剣</text:ruby-base><text:ruby-text>けん</text:ruby-text></text:ruby></text:p>";
    let row = |attributes: &str, content: &str| {
        format!(
            "<table:table-row><table:table-cell {attributes}>{content}</table:table-cell></table:table-row>"
        )
    };
    let noted = row(
        "",
        &format!("<office:annotation><text:p>why</text:p></office:annotation>{ruby}"),
    );
    assert_eq!(
        table("t.ods", "", "a = 'String'", ods(&noted)).export(),
        json!({ "T": [{ "a": "剣" }] })
    );
    assert_eq!(
        table(
            "t.ods",
            "",
            "a = 'String'",
            ods(&row("table:formula='of:=1'", ""))
        )
        .findings(),
        ["uncalculated-formula A2"]
    );
}

#[test]
fn a_damaged_workbook_never_ends_the_run() {
    let mut dice = Dice(4);
    for name in ["tricky.xlsx", "tricky.xls", "tricky.ods"].repeat(25) {
        let mut parts = if name.ends_with("xls") {
            vec![(String::new(), saved(name))]
        } else {
            unzip(&saved(name))
        };
        for (_, content) in parts.iter_mut().filter(|(_, content)| !content.is_empty()) {
            for _ in 0..dice.below(3) {
                let at = dice.below(content.len());
                content[at] = dice.pick(b"<>\"09\0\xFF");
            }
        }
        let bytes = if let [(_, whole)] = &parts[..] {
            whole.clone()
        } else {
            zip(&parts
                .iter()
                .map(|(name, content)| (name.as_str(), &content[..]))
                .collect::<Vec<_>>())
        };
        assert_eq!(
            table(name, "", "id = 'String'", bytes)
                .check()
                .summary()
                .tables,
            1
        );
    }
}
