//! The data in the HTML report. `.ci/browser` tests what a browser makes of it.

use std::io::Read;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use flate2::read::ZlibDecoder;
use serde_json::{Value, json};
use sheetc::{Format, Language, RenderOptions};

use crate::support::{Folder, assert_contains, assert_lacks, lines, record};

const SCHEMA: &str = r#"
[tables.Skill]
source = "skills.csv"
key = "id"
columns = { id = "String" }
[tables.Item]
source = "items.csv"
key = "id"
columns = { id = "String", price = "u32", skill = "Ref<Skill>" }
"#;

fn items(rows: &str) -> Folder {
    Folder::project(
        SCHEMA,
        &[
            ("skills.csv", "id\ncleave\nthrust\n"),
            ("items.csv", &format!("id,price,skill\n{rows}")),
        ],
    )
}

fn page(folder: &Folder) -> String {
    folder
        .check()
        .render(Format::Html, RenderOptions::default())
}

fn payload(page: &str) -> Value {
    let (_, rest) = page.split_once(r#"id="data">"#).unwrap();
    serde_json::from_str(rest.split_once("</script>").unwrap().0).unwrap()
}

fn unpacked(packed: &Value) -> Value {
    let Some(text) = packed.as_str() else {
        return packed.clone();
    };
    let bytes = STANDARD.decode(text).unwrap();
    let mut json = String::new();
    ZlibDecoder::new(&bytes[..])
        .read_to_string(&mut json)
        .unwrap();
    serde_json::from_str(&json).unwrap()
}

#[test]
fn the_page_holds_findings_cells_links_and_distributions() {
    let folder = items("axe,10,cleave\n\nhoe,12,thrsut\npike,900,thrust\n");
    let page = page(&folder);
    assert_eq!(page, folder.sheetc("check --format html").out);
    assert_lacks(&page, folder.path().to_str().unwrap());
    let payload = payload(&page);
    let lines =
        ["findings", "tables", "sheets", "uses"].map(|part| format!("{part}: {}", payload[part]));
    insta::assert_snapshot!(lines.join("\n"));
}

#[test]
fn a_cell_cannot_leave_the_data() {
    let markup = "</script><!--<script>{{script}}";
    let hostile = format!("{markup} ##[error]\u{1b}\u{2028}\n::error::x");
    let page = page(&items(&record(["axe", "1", &hostile])));
    assert_eq!(page.matches("</script").count(), 2);
    for hazard in ["<!--", "##[", "\u{1b}", "\u{2028}", "\n::"] {
        assert_lacks(&page, hazard);
    }
    let cell = &payload(&page)["sheets"][1]["blocks"][0]["packed"]["rows"][1][2][2];
    assert!(cell.as_str().unwrap().starts_with(markup), "{cell}");
}

#[test]
fn a_fault_in_the_project_file_has_a_line_and_no_cell() {
    let folder = items("axe,1,cleave\n");
    folder.edit("sheetc.toml", "u32", "u33");
    let in_korean = RenderOptions::default().language(Language::Korean);
    let payload = payload(&folder.check().render(Format::Html, in_korean));
    let member = &payload["findings"][0][0]["members"][0];
    assert_eq!(member["place"], "sheetc.toml:10");
    assert_eq!(member["at"], Value::Null);
    assert_contains(member["source"].as_str().unwrap(), "u33");
    assert_eq!(payload["words"]["error"], "오류");
}

#[test]
fn a_big_table_makes_a_small_page_with_every_row_and_finding() {
    let rows = (0..5000).map(|at| format!("item{at},{},gone", at % 50));
    let page = page(&items(&lines(rows)));
    assert!(page.len() < 250_000, "{} bytes", page.len());
    let payload = payload(&page);

    let mut findings = 0;
    for block in payload["findings"].as_array().unwrap() {
        for slice in unpacked(block).as_array().unwrap() {
            findings += slice["members"].as_array().unwrap().len();
        }
    }
    assert_eq!(findings, 5000);

    let mut rows = Vec::new();
    for block in payload["sheets"][1]["blocks"].as_array().unwrap() {
        rows.extend_from_slice(unpacked(&block["packed"])["rows"].as_array().unwrap());
    }
    assert_eq!(rows.len(), 5001);
    assert_eq!(rows[5000], json!([5000, 0, ["item4999", "49", "gone"]]));
}

#[test]
fn markdown_has_the_same_verdict_and_keeps_a_backtick() {
    let folder = items("axe,1,a`b\n");
    let markdown = |flags| {
        folder
            .sheetc(&format!("check --format markdown {flags}"))
            .out
    };
    assert_contains(&markdown(""), "<code>a&#96;b</code>");
    assert_contains(
        &markdown("--write-baseline known.json"),
        "✅ The sheets have no new errors",
    );
    folder.write("items.csv", "id,price,skill,colour\naxe,1,cleave,red\n");
    assert_contains(&markdown(""), "✅ The sheets have no errors");
    assert_contains(&markdown("--deny-warnings"), "❌ The sheets have warnings");
}
