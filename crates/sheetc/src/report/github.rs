//! GitHub Actions annotations.

use super::group::{FindingGroup, count_findings};
use super::view::ReportView;
use super::{host, wording};
use crate::diagnostic::{Language, Severity};
use crate::escape::terminal;
use crate::presentation::RenderOptions;

/// GitHub shows so many annotations of each level for a step, and silently drops the rest.
const SHOWN_PER_LEVEL: usize = 10;
/// In bytes.
const LONGEST_MESSAGE: usize = 4096;
/// It leaves room for the mark that more lines follow.
const LONGEST_LINE: usize = LONGEST_MESSAGE - 16;

const LINE_BREAK: &str = "%0A";
const MORE_LINES: &str = "%0A…";

pub(super) fn render(report: &ReportView<'_>, options: RenderOptions) -> String {
    let language = options.language;
    let groups = host::groups_by_urgency(report.findings);
    let mut out = String::new();
    let mut left_out = 0;
    for severity in [Severity::Error, Severity::Warning, Severity::Note] {
        let mut groups = groups
            .iter()
            .filter(|group| group.first().severity == severity);
        for group in groups.by_ref().take(room_for(severity)) {
            out += &annotation(report, group, language);
        }
        left_out += count_findings(groups);
    }
    if left_out > 0 {
        let notice = wording::left_out_of_github(left_out, SHOWN_PER_LEVEL);
        out += &format!("::notice title=sheetc::{}\n", notice.get(language));
    }
    out + wording::totals(report.summary).get(language) + "\n"
}

fn room_for(severity: Severity) -> usize {
    match severity {
        Severity::Error | Severity::Warning => SHOWN_PER_LEVEL,
        // The last notice is kept free, to say what was left out.
        Severity::Note => SHOWN_PER_LEVEL - 1,
    }
}

fn annotation(report: &ReportView<'_>, group: &FindingGroup<'_>, language: Language) -> String {
    let first = group.first();
    let command = match first.severity {
        Severity::Error => "error",
        Severity::Warning => "warning",
        Severity::Note => "notice",
    };
    let file = escape_property(&report.repository_path(&first.location.file));
    let line = match first.line() {
        Some(line) => format!(",line={line}"),
        None => String::new(),
    };
    let rule = first.rule();
    let message = message(&host::lines(group, language));
    format!("::{command} file={file}{line},title={rule}::{message}\n")
}

/// Whole lines for as long as they fit, and at least the start of the first.
fn message(lines: &[String]) -> String {
    let mut message = String::new();
    for line in lines {
        let line = escape_message(line);
        if !message.is_empty() {
            let needed = LINE_BREAK.len() + line.len() + MORE_LINES.len();
            if message.len() + needed > LONGEST_MESSAGE {
                return message + MORE_LINES;
            }
            message += LINE_BREAK;
        }
        message += &line[..line.floor_char_boundary(LONGEST_LINE)];
    }
    message
}

fn escape_message(text: &str) -> String {
    terminal(text).replace('%', "%25")
}

fn escape_property(text: &str) -> String {
    escape_message(text).replace(':', "%3A").replace(',', "%2C")
}
