//! Markdown, for a job summary or a comment on a pull request.

use super::coverage::Coverage;
use super::group::{FindingGroup, count_findings};
use super::view::ReportView;
use super::{host, wording};
use crate::diagnostic::Language;
use crate::escape::{MARKDOWN_BYTES, markdown, markdown_with_code};
use crate::presentation::RenderOptions;

pub(super) fn render(report: &ReportView<'_>, options: RenderOptions) -> String {
    let language = options.language;
    let verdict = wording::verdict(report.verdict);
    let totals = wording::totals(report.summary);
    let mut out = format!(
        "## {}\n\n{}\n\n",
        verdict.get(language),
        totals.get(language)
    );
    out += &coverage_table(report, language);

    let groups = host::groups_by_urgency(report.findings);
    for (position, group) in groups.iter().enumerate() {
        let item = list_item(report, group, language);
        if out.len() + item.len() > MARKDOWN_BYTES {
            let left_out = wording::left_out_of_markdown(count_findings(&groups[position..]));
            out += &format!("\n{}\n", left_out.get(language));
            break;
        }
        out += &item;
    }
    out
}

/// Nothing, if no table has `languages`.
fn coverage_table(report: &ReportView<'_>, language: Language) -> String {
    let languages = Coverage::by_language(report.catalog);
    if languages.is_empty() {
        return String::new();
    }
    let head = wording::coverage::table_head();
    let mut table = format!("{}\n|---|--:|--:|--:|\n", head.get(language));
    for coverage in &languages {
        let code = markdown(coverage.language);
        let translated = coverage.translated;
        let missing = coverage.total - translated;
        let percent = coverage.percent();
        table += &format!("| {code} | {translated} | {missing} | {percent}% |\n");
    }
    table + "\n"
}

fn list_item(report: &ReportView<'_>, group: &FindingGroup<'_>, language: Language) -> String {
    let first = group.first();
    let level = wording::severity_word(first.severity);
    let level = level.get(language);
    let rule = first.rule();
    let path = markdown(&report.repository_path(&first.location.file));
    let lines = host::lines(group, language);
    let headline = markdown_with_code(&lines[0]);

    let mut item = format!("- **{level}** `{rule}` · {path} · {headline}\n");
    for detail in &lines[1..] {
        item += &format!("  - {}\n", markdown_with_code(detail));
    }
    item
}
