//! `sheetc explain`, and the examples that it shows.

use crate::support::{Folder, assert_contains};

/// These need a workbook or a huge file.
const NOT_RUN: [&str; 2] = ["limit-exceeded", "uncalculated-formula"];

/// The first fenced block of a language.
fn block<'a>(text: &'a str, language: &str) -> &'a str {
    let (_, rest) = text.split_once(&format!("```{language}\n")).unwrap();
    let (block, _) = rest.split_once("```").unwrap();
    block
}

/// The project that a rule's explanation shows.
fn example(rule: &str) -> Folder {
    let folder = Folder::new(&[]);
    let shown = folder.sheetc(&format!("explain {rule}")).out;
    let explanation = shown.replace("<U+200B>", "\u{200B}");
    folder.write("sheetc.toml", block(&explanation, "toml"));
    folder.write("items.csv", block(&explanation, "csv"));
    folder
}

#[test]
fn every_example_raises_its_rule_and_no_other() {
    let list = Folder::new(&[]).sheetc("explain").out;
    let rules: Vec<&str> = list
        .lines()
        .filter_map(|line| line.split(' ').next())
        .filter(|rule| !NOT_RUN.contains(rule))
        .collect();
    assert!(!rules.is_empty());

    let mut wrong = Vec::new();
    for rule in rules {
        let folder = example(rule);
        if folder.rules_broken() != [rule] {
            wrong.push(format!("{rule}:\n{}", folder.text()));
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn an_unknown_rule_gets_a_suggestion() {
    let ran = Folder::new(&[]).sheetc("explain dangling-rf").exits_with(2);
    assert_eq!(ran.out, "");
    assert_contains(&ran.err, "did you mean `dangling-ref`?");
}
