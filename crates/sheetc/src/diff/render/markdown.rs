//! Changes for a job summary or a comment on a pull request.

use super::line::{self, ChangeLine};
use super::remarks;
use crate::diagnostic::Language;
use crate::diff::model::Diff;
use crate::diff::wording;
use crate::escape::{MARKDOWN_BYTES, markdown};

const MOST_CHANGES: usize = 300;

/// Shows a third fewer changes each time, until the page fits.
pub(super) fn render(diff: &Diff, language: Language) -> String {
    let mut most = MOST_CHANGES;
    loop {
        let page = page(diff, most, language);
        if page.len() <= MARKDOWN_BYTES || most == 0 {
            return page;
        }
        most = most * 2 / 3;
    }
}

fn page(diff: &Diff, most: usize, language: Language) -> String {
    let mut page = format!("## {}\n\n", markdown(remarks::title(diff).get(language)));
    for remark in remarks::totals_and_limits(diff) {
        page += &format!("- {}\n", markdown(remark.get(language)));
    }
    let lines = line::choose(diff, most, language);
    for (owner, lines) in line::by_owner(&lines) {
        page += &format!("\n### {}\n\n", markdown(owner));
        page += &table(lines, language);
    }
    if let Some(left_out) = remarks::left_out(diff, lines.len()) {
        page += &format!("\n{}\n", left_out.get(language));
    }
    page
}

fn table(lines: &[ChangeLine], language: Language) -> String {
    let headings = wording::headings().map(|heading| heading.get(language).to_owned());
    let mut table = format!("| {} |\n|---|---|---|---|---|\n", headings.join(" | "));
    for line in lines {
        let [what, rest @ ..] = line.cells().map(markdown);
        let bold = if line.breaking { "**" } else { "" };
        table += &format!("| {bold}{what}{bold} | {} |\n", rest.join(" | "));
    }
    table
}
