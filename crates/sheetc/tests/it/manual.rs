//! The examples in `docs` are run, and its reference pages name every key.
//!
//! A line of its own says what a fenced block is. A file's name in backticks makes it a file of an
//! example, and `sheetc.toml` starts a new example. [`EXPORT`] and [`FINDINGS`] bring its results.
//! A sheet may be shown as a grid, with letters above it and numbers beside it, in place of a block.

use std::collections::BTreeMap;

use serde_json::Value;

use crate::support::{Folder, record, repository, tree};

const EXPORT: &str = "`sheetc export` prints:";
const FINDINGS: &str = "`sheetc check` finds, by file, cell and rule:";
const GRID_START: &str = "| | A |";

/// The text of each page, by its path in `docs`.
fn pages() -> BTreeMap<String, String> {
    tree(&repository().join("docs"))
        .into_iter()
        .filter(|(name, _)| name.ends_with(".md"))
        .map(|(name, bytes)| (name, String::from_utf8(bytes).unwrap()))
        .collect()
}

/// A fenced block.
struct Block<'a> {
    /// The last line of text before it.
    caption: &'a str,
    /// What follows the opening fence on its line.
    info: &'a str,
    body: &'a str,
}

impl Block<'_> {
    fn file_name(&self) -> Option<&str> {
        let name = self.caption.strip_prefix('`')?.strip_suffix('`')?;
        (!name.contains([' ', '`'])).then_some(name)
    }
}

fn blocks(page: &str) -> Vec<Block<'_>> {
    let pieces: Vec<&str> = page.split("```").collect();
    let mut blocks = Vec::new();
    for pair in pieces.chunks_exact(2) {
        let caption = pair[0].trim_end().lines().last().unwrap_or_default();
        let (info, body) = pair[1].split_once('\n').unwrap();
        blocks.push(Block {
            caption,
            info,
            body,
        });
    }
    blocks
}

fn with_grids_as_csv(page: &str) -> String {
    let mut paragraphs = Vec::new();
    for paragraph in page.split("\n\n") {
        if paragraph.starts_with(GRID_START) {
            let rows: String = paragraph.lines().skip(2).map(grid_row_as_csv).collect();
            paragraphs.push(format!("```csv\n{rows}```"));
        } else {
            paragraphs.push(paragraph.to_owned());
        }
    }
    paragraphs.join("\n\n")
}

fn grid_row_as_csv(line: &str) -> String {
    let cells = line.trim_start_matches('|').split_terminator('|');
    let after_the_number = cells.skip(1);
    record(after_the_number.map(str::trim))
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
        for block in blocks(&with_grids_as_csv(&text)) {
            assert!(
                !block.info.contains(' '),
                "{page}: readers cannot see `{}`",
                block.info
            );
            if block.caption == EXPORT {
                let shown: Value = serde_json::from_str(block.body).unwrap();
                assert_eq!(folder.export(), shown, "{page}");
                results += 1;
            } else if block.caption == FINDINGS {
                assert_eq!(listed_findings(&folder), block.body, "{page}");
                results += 1;
            } else if block.file_name() == Some("sheetc.toml") {
                folder = Folder::new(&[("sheetc.toml", block.body)]);
            } else if let Some(name) = block.file_name() {
                folder.write(name, block.body);
            }
        }
    }
    assert!(results >= 6, "only {results} examples were run");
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
