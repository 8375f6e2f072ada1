//! What the release read still opens, and what it wrote still holds.

use serde_json::Value;

use super::support::{Folder, assert_covers, json};

#[test]
fn a_clean_project_stays_clean() {
    Folder::copy_of("stored").sheetc(0, "check old --deny-warnings");
}

#[test]
fn the_export_is_the_same() {
    let folder = Folder::copy_of("stored");
    let now = json(&folder.sheetc(0, "export old"));
    assert_eq!(now, json(&folder.read("export.json")));
}

#[test]
fn the_json_report_has_every_field_and_finding() {
    let folder = Folder::copy_of("stored");
    let now = json(&folder.sheetc(1, "check new --format json"));
    let mut then = json(&folder.read("report.json"));
    // There may be new notes.
    then["summary"]["notes"] = now["summary"]["notes"].as_u64().unwrap().into();
    assert_covers(&now, &then);
}

#[test]
fn the_baseline_still_excuses_its_findings() {
    Folder::copy_of("stored").sheetc(0, "check new --baseline baseline.json --deny-warnings");
}

#[test]
fn code_hosts_get_the_same_fingerprints() {
    let folder = Folder::copy_of("stored");
    let then = json(&folder.read("fingerprints.json"));
    let each = |list: &Value, pointer: &str| -> Value {
        let entries = list.as_array().unwrap().iter();
        entries
            .map(|entry| entry.pointer(pointer).cloned())
            .collect()
    };

    let gitlab = json(&folder.sheetc(1, "check new --format gitlab"));
    assert_covers(&each(&gitlab, "/fingerprint"), &then);

    let sarif = json(&folder.sheetc(1, "check new --format sarif"));
    let results = &sarif["runs"][0]["results"];
    assert_covers(&each(results, "/partialFingerprints/sheetc~1v1"), &then);
}

#[test]
fn the_json_diff_has_every_field_and_change() {
    let folder = Folder::copy_of("stored");
    let now = json(&folder.sheetc(0, "diff old new --format json"));
    assert_covers(&now, &json(&folder.read("diff.json")));
}

#[test]
fn a_removed_row_is_still_a_breaking_change() {
    let folder = Folder::copy_of("stored");
    folder.sheetc(1, "diff old new --deny-breaking");
    folder.sheetc(0, "diff old old --deny-breaking");
}
