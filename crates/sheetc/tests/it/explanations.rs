//! `sheetc explain`, and the examples that it shows.

use crate::support::{Folder, assert_contains};

/// These need a workbook or a huge file.
const NOT_RUN: [&str; 2] = ["limit-exceeded", "uncalculated-formula"];

/// The project that a rule's explanation shows.
fn example(rule: &str) -> Folder {
    let folder = Folder::new(&[]);
    let shown = folder.sheetc(&format!("explain {rule}")).out;
    let explanation = shown.replace("<U+200B>", "\u{200B}");
    let pieces: Vec<&str> = explanation.split("```").collect();
    for pair in pieces.chunks_exact(2) {
        let caption = pair[0].trim_end().lines().last().unwrap();
        let (_, body) = pair[1].split_once('\n').unwrap();
        folder.write(caption.trim_matches('`'), body);
    }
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
