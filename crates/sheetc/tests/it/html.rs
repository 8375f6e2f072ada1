//! The data in the HTML report. `.ci/browser` tests what a browser makes of it.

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

#[test]
fn the_page_holds_findings_cells_links_and_distributions() {
    let folder = items("axe,10,cleave\n\nhoe,12,thrsut\npike,900,thrust\n");
    let page = page(&folder);
    assert_eq!(page, folder.sheetc("check --format html").out);
    assert_lacks(&page, folder.path().to_str().unwrap());
    let payload = payload(&page);
    let lines =
        ["groups", "marks", "tables", "sheets"].map(|part| format!("{part}: {}", payload[part]));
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
    let cell = &payload(&page)["sheets"][1]["rows"][1][1][2];
    assert!(cell.as_str().unwrap().starts_with(markup), "{cell}");
}

#[test]
fn a_fault_in_the_project_file_has_a_line_and_no_cell() {
    let folder = items("axe,1,cleave\n");
    folder.edit("sheetc.toml", "u32", "u33");
    let in_korean = RenderOptions::default().language(Language::Korean);
    let payload = payload(&folder.check().render(Format::Html, in_korean));
    let member = &payload["groups"][0]["members"][0];
    assert_eq!(member["place"], "sheetc.toml:10");
    assert_eq!(member["at"], Value::Null);
    assert_contains(member["source"].as_str().unwrap(), "u33");
    assert_eq!(payload["words"]["error"], "오류");
}

#[test]
fn a_big_table_makes_a_small_page_that_keeps_its_outlier() {
    let price = |at| if at == 70_000 { 5000 } else { at % 50 };
    let rows = (0..100_000).map(|at| format!("item{at},{},gone", price(at)));
    let page = page(&items(&lines(rows)));
    assert!(page.len() < 300_000, "{} bytes", page.len());
    let payload = payload(&page);
    assert_eq!(payload["groups"][0]["count"], 100_000);
    assert_eq!(
        payload["tables"][1]["spreads"][0]["bars"][1],
        json!([23, 1, "5000", "5000", [1, 70_001, 1]])
    );
    let rows = payload["sheets"][1]["rows"].as_array().unwrap();
    assert!(rows.iter().any(|row| row[0] == 70_001));
    assert_eq!(payload["sheets"][1]["rowsLeftOut"], 100_001 - rows.len());
}
