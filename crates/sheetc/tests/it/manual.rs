//! The examples in `docs` are run, and its reference pages name every key.
//!
//! A block fenced with `file=NAME` is a file of an example, and `sheetc.toml` starts a new one. A
//! `json export` block is its exported data; a `text findings` block lists its findings.

use std::collections::BTreeMap;

use serde_json::Value;

use crate::support::{Folder, repository, tree};

/// The text of each page, by its path in `docs`.
fn pages() -> BTreeMap<String, String> {
    tree(&repository().join("docs"))
        .into_iter()
        .filter(|(name, _)| name.ends_with(".md"))
        .map(|(name, bytes)| (name, String::from_utf8(bytes).unwrap()))
        .collect()
}

/// A fenced block that is part of an example.
struct Block<'a> {
    /// What follows the language on the opening fence.
    role: &'a str,
    body: &'a str,
}

fn blocks(page: &str) -> Vec<Block<'_>> {
    let mut blocks = Vec::new();
    for fenced in page.split("```").skip(1).step_by(2) {
        if let Some((info, body)) = fenced.split_once('\n')
            && let Some((_, role)) = info.split_once(' ')
        {
            blocks.push(Block { role, body });
        }
    }
    blocks
}

/// The findings as a page lists them.
fn listed_findings(folder: &Folder) -> String {
    let mut list = String::new();
    for finding in folder.check().findings() {
        let cell = finding.cell().unwrap();
        list += &format!("{} {cell} {}\n", finding.file(), finding.rule());
    }
    list
}

#[test]
fn every_example_gives_what_its_page_says() {
    let mut results = 0;
    for (page, text) in pages() {
        let mut folder = Folder::new(&[]);
        for Block { role, body } in blocks(&text) {
            match role {
                "file=sheetc.toml" => folder = Folder::new(&[("sheetc.toml", body)]),
                "export" => {
                    let shown: Value = serde_json::from_str(body).unwrap();
                    assert_eq!(folder.export(), shown, "{page}");
                    results += 1;
                }
                "findings" => {
                    assert_eq!(listed_findings(&folder), body, "{page}");
                    results += 1;
                }
                _ => folder.write(role.strip_prefix("file=").unwrap(), body),
            }
        }
    }
    assert!(results >= 5, "only {results} examples were run");
}

#[test]
fn the_json_schema_is_current() {
    let printed = Folder::new(&[]).sheetc("json-schema").out;
    let kept = std::fs::read_to_string(repository().join("docs/sheetc.schema.json")).unwrap();
    assert!(
        printed == kept,
        "run `cargo run -p sheetc -- json-schema > docs/sheetc.schema.json`"
    );
}

#[test]
fn every_key_of_the_project_file_is_documented() {
    let printed = Folder::new(&[]).sheetc("json-schema").out;
    let schema: Value = serde_json::from_str(&printed).unwrap();
    let definitions = schema["definitions"].as_object().unwrap();
    let keys: Vec<&String> = definitions
        .values()
        .chain([&schema])
        .filter_map(|shape| shape["properties"].as_object())
        .flat_map(|properties| properties.keys())
        .collect();
    assert!(keys.iter().any(|key| *key == "separator"), "{keys:?}");

    let pages = pages();
    let reference = pages["project-file.md"].clone() + &pages["rules.md"];
    for key in keys {
        let is_documented = reference.contains(&format!("`{key}`"));
        assert!(is_documented, "{key} is not documented");
    }
}
