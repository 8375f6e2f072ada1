//! The examples in `docs` are run, and its reference pages name every key.
//!
//! A block fenced with `file=NAME` is a file of an example, and `sheetc.toml` starts a new one. A
//! `json export` block is its exported data; a `text findings` block lists its findings.

use serde_json::Value;

use crate::support::{Folder, repository, tree};

fn pages() -> Vec<(String, String)> {
    let pages = tree(&repository().join("docs"))
        .into_iter()
        .filter(|(name, _)| name.ends_with(".md"));
    pages
        .map(|(name, bytes)| (name, String::from_utf8(bytes).unwrap()))
        .collect()
}

#[test]
fn every_example_gives_what_its_page_says() {
    let mut examples = 0;
    for (page, text) in pages() {
        let mut folder = Folder::new(&[]);
        for (info, body) in text
            .split("```")
            .skip(1)
            .step_by(2)
            .filter_map(|block| block.split_once('\n'))
        {
            match info.split_once(' ').map(|(_, role)| role) {
                Some("file=sheetc.toml") => folder = Folder::new(&[("sheetc.toml", body)]),
                Some("export") => assert_eq!(
                    folder.export(),
                    serde_json::from_str::<Value>(body).unwrap(),
                    "{page}"
                ),
                Some("findings") => {
                    let line = |finding: &sheetc::Finding| {
                        format!(
                            "{} {} {}\n",
                            finding.file(),
                            finding.cell().unwrap(),
                            finding.rule()
                        )
                    };
                    assert_eq!(
                        folder
                            .check()
                            .findings()
                            .iter()
                            .map(line)
                            .collect::<String>(),
                        body,
                        "{page}"
                    );
                }
                Some(role) => folder.write(role.strip_prefix("file=").unwrap(), body),
                None => {}
            }
            examples += usize::from(info.ends_with(" export") || info.ends_with(" findings"));
        }
    }
    assert!(examples >= 5);
}

#[test]
fn the_json_schema_is_current_and_every_key_in_it_is_documented() {
    let printed = Folder::new(&[]).sheetc("json-schema").out;
    let kept = std::fs::read_to_string(repository().join("docs/sheetc.schema.json")).unwrap();
    assert!(
        printed == kept,
        "run `cargo run -p sheetc -- json-schema > docs/sheetc.schema.json`"
    );
    let schema: Value = serde_json::from_str(&printed).unwrap();
    let reference: String = pages()
        .into_iter()
        .filter(|(name, _)| ["project-file.md", "rules.md"].contains(&name.as_str()))
        .map(|(_, text)| text)
        .collect();
    for shape in schema["definitions"]
        .as_object()
        .unwrap()
        .values()
        .chain([&schema])
    {
        for key in shape["properties"]
            .as_object()
            .into_iter()
            .flat_map(|properties| properties.keys())
        {
            assert!(
                reference.contains(&format!("`{key}`")),
                "{key} is not documented"
            );
        }
    }
}
