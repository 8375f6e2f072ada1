//! `sheetc diff` on cells that are not read.

use serde_json::{Value, json};

use crate::support::{Folder, NOTHING, assert_contains};

const SCHEMA: &str = "format = 1
skip = 'drafts'
layout = { comment = '//', ignore = 'memo' }
tables.Item = { source = 'a.csv', key = 'id', columns = { id = 'String', price = 'u32' } }";

const SHEET: &str = "Shop,,,\nid,price,memo,\naxe,1,cheap,ask\n// later,,,\nbow,2,dear,\ncap,3,,\n";

/// The folders `old` and `new`, which are the same so far.
fn sides(files: &[(&str, &str)]) -> Folder {
    let folder = Folder::new(&[]);
    for (name, text) in files {
        folder.write(&format!("old/{name}"), text);
        folder.write(&format!("new/{name}"), text);
    }
    folder
}

fn with_and_without_schema() -> [Folder; 2] {
    [
        sides(&[("sheetc.toml", SCHEMA), ("a.csv", SHEET)]),
        sides(&[("a.csv", SHEET)]),
    ]
}

#[track_caller]
fn diff(folder: &Folder) -> Value {
    let ran = folder.sheetc("diff old new --format json --deny-breaking");
    serde_json::from_str(&ran.exits_with(0).out).unwrap()
}

/// Each change as its kind, and its cell or else its file.
#[track_caller]
fn changes(folder: &Folder) -> Vec<String> {
    let brief = |change: &Value| {
        let place = change["cell"].as_str().or(change["file"].as_str());
        format!("{} {}", change["kind"].as_str().unwrap(), place.unwrap())
    };
    let diff = diff(folder);
    assert_eq!(diff["changes"], json!([]));
    diff["unread_changes"]
        .as_array()
        .unwrap()
        .iter()
        .map(brief)
        .collect()
}

#[test]
fn a_change_in_any_unread_cell_is_shown() {
    for (old, cell) in [
        ("Shop", "A1"),
        ("cheap", "C3"),
        ("ask", "D3"),
        ("later", "A4"),
    ] {
        for folder in with_and_without_schema() {
            folder.edit("new/a.csv", old, "other");
            assert_eq!(changes(&folder), [format!("unread-cell-changed {cell}")]);
        }
    }
}

#[test]
fn a_memo_follows_its_record_and_its_header() {
    let [folder, _] = with_and_without_schema();
    let moved = "Shop,,,\nmemo,id,price,\n,cap,3,\ndear,bow,2,\ncheap,axe,1,ask\n,// later,,\n";
    folder.write("new/a.csv", moved);
    assert_eq!(changes(&folder), NOTHING);

    folder.edit("new/a.csv", "dear", "fair");
    let diff = diff(&folder);
    let change = json!({
        "kind": "unread-cell-changed", "breaking": false, "table": "Item", "key": { "id": "bow" },
        "column": "memo", "old": "dear", "new": "fair", "file": "a.csv", "cell": "A4",
    });
    assert_eq!(diff["unread_changes"], json!([change]));
    assert_eq!(diff["summary"]["changes"], 0);
    assert_eq!(diff["summary"]["unread_changes"], 1);
    for format in ["text", "markdown", "html"] {
        let ran = folder.sheetc(&format!("diff old new --format {format}"));
        assert_contains(&ran.out, "dear → fair");
    }
}

#[test]
fn a_new_unread_column_is_one_change() {
    let wider =
        "Shop,,,,\nid,price,_x,memo,\naxe,1,a,cheap,ask\n// later,,,,\nbow,2,b,dear,\ncap,3,c,,\n";
    for folder in with_and_without_schema() {
        folder.write("new/a.csv", wider);
        assert_eq!(changes(&folder), ["unread-column-added C2"]);
    }
}

#[test]
fn unused_sheets_are_compared_unless_they_are_skipped() {
    let folder = sides(&[
        ("sheetc.toml", SCHEMA),
        ("a.csv", SHEET),
        ("mounts.csv", "id,speed\nmule,2\npony,3\n"),
        ("drafts/b.csv", "x\n"),
    ]);
    folder.write("new/mounts.csv", "id,speed\nyak,1\npony,4\nmule,2\n");
    folder.write("new/pets.csv", "id\ncat\n");
    folder.write("new/drafts/b.csv", "y\n");
    let expected = [
        "unread-row-added A2",
        "unread-cell-changed B3",
        "unread-sheet-added pets.csv",
    ];
    assert_eq!(changes(&folder), expected);
}
