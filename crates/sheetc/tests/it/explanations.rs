//! `sheetc explain`, and the examples that it shows.

use crate::support::Folder;

/// These need a workbook or a huge file.
const NOT_RUN: [&str; 2] = ["limit-exceeded", "uncalculated-formula"];

#[test]
fn every_example_raises_its_rule_and_no_other() {
    let empty = Folder::new(&[]);
    let list = empty.sheetc("explain").out;
    assert!(list.lines().count() > NOT_RUN.len());
    let mut wrong = Vec::new();
    for rule in list
        .lines()
        .filter_map(|line| line.split(' ').next())
        .filter(|rule| !NOT_RUN.contains(rule))
    {
        let shown = empty
            .sheetc(&format!("explain {rule}"))
            .out
            .replace("<U+200B>", "\u{200B}");
        let block = |fence| {
            shown
                .split_once(fence)
                .unwrap()
                .1
                .split_once("```")
                .unwrap()
                .0
        };
        let folder = Folder::new(&[
            ("sheetc.toml", block("```toml\n")),
            ("items.csv", block("```csv\n")),
        ]);
        let found = folder.findings();
        if found.is_empty() || !found.iter().all(|finding| finding.starts_with(rule)) {
            wrong.push(format!("{rule}:\n{}", folder.text()));
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn an_unknown_rule_gets_a_suggestion() {
    let ran = Folder::new(&[]).sheetc("explain dangling-rf");
    assert_eq!((ran.code, ran.out.as_str()), (2, ""));
    assert!(
        ran.err.contains("did you mean `dangling-ref`?"),
        "{}",
        ran.err
    );
}
