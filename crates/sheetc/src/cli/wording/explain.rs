//! What `sheetc explain` says around the explanations of the rules.

use crate::diagnostic::{Rule, Text, text};
use crate::report::severity_word;

/// A rule's line in the list of all, with its name padded to `name_width`.
pub(crate) fn list_line(rule: Rule, name_width: usize) -> Text {
    let name = rule.name();
    let level = severity_word(rule.default_severity());
    let summary = rule.summary();
    // English levels are padded to the length of "warning". The Korean ones are all of one width.
    text!(
        "{name:name_width$}  {level:7}  {summary}\n",
        "{name:name_width$}  {level}  {summary}\n",
        level,
        summary
    )
}

pub(crate) fn section(rule: Rule) -> Text {
    let name = rule.name();
    let level = severity_word(rule.default_severity());
    let summary = rule.summary();
    let explanation = rule.explanation();
    text!(
        "## {name}\n\n{summary} Default level: {level}.\n\n{explanation}\n",
        "## {name}\n\n{summary} 기본 수준: {level}.\n\n{explanation}\n",
        summary,
        level,
        explanation
    )
}

/// The top of the manual's page of findings, down to the headings of its table.
pub(crate) fn page_opening() -> Text {
    text!(
        "# Findings\n\n[한국어](findings.ko.md) · [Guide for designers](designers.md)\n\n\
         `sheetc explain RULE` prints the same text. [Lints](project-file.md#lints) change a rule's level.\n\n\
         | Rule | Level | Meaning |",
        "# 검사 규칙\n\n[English](findings.md) · [기획자 가이드](designers.ko.md)\n\n\
         `sheetc explain 규칙 --lang ko`로도 볼 수 있습니다. 규칙의 수준은 [`[lints]`](project-file.md#lints)에서 바꿉니다.\n\n\
         | 규칙 | 수준 | 의미 |"
    )
}
