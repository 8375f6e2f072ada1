//! Markdown, for a job summary or a comment on a pull request.

use super::group::Group;
use super::{RenderOptions, ReportView, host};
use crate::diagnostic::{Language, text};
use crate::escape::{MARKDOWN_BYTES, markdown, markdown_with_code};

fn entry(report: &ReportView<'_>, group: &Group<'_>, language: Language) -> String {
    let (first, lines) = (group.first(), host::lines(group, language));
    let (level, path) = (
        first.severity.word(),
        markdown(&report.repository_path(&first.location.file)),
    );
    let details: String = lines[1..]
        .iter()
        .map(|line| format!("  - {}\n", markdown_with_code(line)))
        .collect();
    format!(
        "- **{}** `{}` · {path} · {}\n{details}",
        level.get(language),
        first.rule(),
        markdown_with_code(&lines[0])
    )
}

pub(super) fn render(report: &ReportView<'_>, options: RenderOptions) -> String {
    let (language, summary) = (options.language, report.summary);
    let title = if summary.errors > 0 {
        text!("❌ The sheets have errors", "❌ 시트에 오류가 있습니다")
    } else {
        text!("✅ The sheets have no errors", "✅ 시트에 오류가 없습니다")
    };
    let mut out = format!(
        "## {}\n\n{}\n\n",
        title.get(language),
        summary.sentence().get(language)
    );
    let entries = host::entries(report);
    for (at, group) in entries.iter().enumerate() {
        let entry = entry(report, group, language);
        if out.len() + entry.len() > MARKDOWN_BYTES {
            let count: usize = entries[at..].iter().map(|group| group.0.len()).sum();
            return format!(
                "{out}\n{}\n",
                text!(
                    "{count} more findings are left out; see the HTML report.",
                    "나머지 {count}개는 생략했습니다. HTML 보고서를 보세요."
                )
                .get(language)
            );
        }
        out += &entry;
    }
    out
}
