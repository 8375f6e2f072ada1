//! What reports say of the coverage by language.

use crate::diagnostic::{Text, text};
use crate::report::coverage::Coverage;

/// All the languages on one line.
pub(in crate::report) fn line(languages: &[Coverage<'_>]) -> Text {
    let each: Vec<String> = languages.iter().map(in_brief).collect();
    let each = each.join(", ");
    text!("translated: {each}", "번역 현황: {each}")
}

fn in_brief(coverage: &Coverage<'_>) -> String {
    let Coverage {
        language,
        translated,
        total,
    } = coverage;
    format!("{language} {}% ({translated}/{total})", coverage.percent())
}

/// The first row of a table in Markdown.
pub(in crate::report) fn table_head() -> Text {
    text!(
        "| Language | Translated | Missing | Coverage |",
        "| 언어 | 번역됨 | 빠짐 | 번역률 |"
    )
}
