//! Changes for a job summary or a comment on a pull request.

use std::fmt::Write;

use super::{Diff, words};
use crate::diagnostic::Language;
use crate::escape::{MARKDOWN_BYTES, markdown};

const MOST: usize = 300;

pub(super) fn render(diff: &Diff, language: Language) -> String {
    let mut most = MOST;
    loop {
        let page = page(diff, most, language);
        if page.len() <= MARKDOWN_BYTES || most == 0 {
            return page;
        }
        most = most * 2 / 3;
    }
}

fn page(diff: &Diff, most: usize, language: Language) -> String {
    let mut out = format!("## {}\n\n", markdown(diff.title().get(language)));
    diff.remarks()
        .iter()
        .for_each(|remark| _ = writeln!(out, "- {}", markdown(remark.get(language))));
    let headings = words::headings()
        .map(|heading| heading.get(language).to_owned())
        .join(" | ");
    let lines = diff.lines(most, language);
    for group in lines.chunk_by(|a, b| a.owner == b.owner) {
        _ = writeln!(
            out,
            "\n### {}\n\n| {headings} |\n|---|---|---|---|---|",
            markdown(&group[0].owner)
        );
        for line in group {
            let [what, rest @ ..] = line.parts.each_ref().map(|part| markdown(part));
            let bold = if line.breaking { "**" } else { "" };
            _ = writeln!(out, "| {bold}{what}{bold} | {} |", rest.join(" | "));
        }
    }
    if let Some(left) = diff.left_out(lines.len()) {
        _ = writeln!(out, "\n{}", left.get(language));
    }
    out
}
