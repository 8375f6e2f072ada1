//! GitHub Actions annotations.

use std::fmt::Write;

use super::{RenderOptions, ReportView, host};
use crate::diagnostic::{Severity, text};
use crate::escape::terminal;

/// GitHub shows so many annotations of each level for a step, and drops the rest unsaid.
const SHOWN: usize = 10;
const LONGEST_MESSAGE: usize = 4096;

fn data(text: &str) -> String {
    terminal(text).replace('%', "%25")
}

fn property(text: &str) -> String {
    data(text).replace(':', "%3A").replace(',', "%2C")
}

/// Whole lines for as long as they fit, and at least the start of the first.
fn message(lines: &[String]) -> String {
    let mut out = String::new();
    for line in lines.iter().map(|line| data(line)) {
        if !out.is_empty() && out.len() + line.len() + "%0A%0A…".len() > LONGEST_MESSAGE {
            return out + "%0A…";
        }
        out.extend([
            if out.is_empty() { "" } else { "%0A" },
            &line[..line.floor_char_boundary(LONGEST_MESSAGE - 16)],
        ]);
    }
    out
}

pub(super) fn render(report: &ReportView<'_>, options: RenderOptions) -> String {
    let (language, entries) = (options.language, host::entries(report));
    let (mut out, mut left_out) = (String::new(), 0);
    for (severity, command) in [
        (Severity::Error, "error"),
        (Severity::Warning, "warning"),
        (Severity::Note, "notice"),
    ] {
        // The last notice is kept free, to say what was left out.
        let mut groups = entries
            .iter()
            .filter(|group| group.first().severity == severity);
        for group in groups
            .by_ref()
            .take(SHOWN - usize::from(severity == Severity::Note))
        {
            let first = group.first();
            let (file, line) = (
                property(&report.repository_path(&first.location.file)),
                first
                    .line()
                    .map(|line| format!(",line={line}"))
                    .unwrap_or_default(),
            );
            _ = writeln!(
                out,
                "::{command} file={file}{line},title={}::{}",
                first.rule(),
                message(&host::lines(group, language))
            );
        }
        left_out += groups.map(|group| group.0.len()).sum::<usize>();
    }
    if left_out > 0 {
        let note = text!(
            "{left_out} more findings are left out, because GitHub shows 10 annotations of each level; see the job summary or the HTML report",
            "GitHub은 수준마다 주석을 10개만 보여 주므로 {left_out}개는 생략했습니다. 작업 요약이나 HTML 보고서를 보세요"
        );
        _ = writeln!(out, "::notice title=sheetc::{}", note.get(language));
    }
    out + report.summary.sentence().get(language) + "\n"
}
