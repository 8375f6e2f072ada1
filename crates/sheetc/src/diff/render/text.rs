//! Changes for a terminal.

use anstyle::{AnsiColor, Style};

use super::line::{self, ChangeLine};
use super::remarks;
use crate::diff::change::ChangeKind;
use crate::diff::model::Diff;
use crate::diff::wording;
use crate::escape::terminal;
use crate::presentation::{RenderOptions, log_line};

const MOST_CHANGES: usize = 500;

pub(super) fn render(diff: &Diff, options: RenderOptions) -> String {
    let language = options.language;
    let mut out = format!("{}\n", terminal(remarks::title(diff).get(language)));
    let lines = line::choose(diff, MOST_CHANGES, language);
    for (owner, lines) in line::by_owner(&lines) {
        out += &format!("\n[{}]\n", paint(owner, Style::new().bold(), options));
        for line in lines {
            out += &change(line, options);
        }
    }
    out.push('\n');
    if let Some(left_out) = remarks::left_out(diff, lines.len()) {
        out += &log_line(left_out.get(language));
    }
    for remark in remarks::totals_and_limits(diff) {
        out += &log_line(remark.get(language));
    }
    out
}

fn change(line: &ChangeLine, options: RenderOptions) -> String {
    let mut out = String::new();
    for (cell, style) in [
        (&line.what, color_of(line).on_default()),
        (&line.subject, Style::new().bold()),
        (&line.value, Style::new()),
        (&line.location, Style::new().dimmed()),
    ] {
        if !cell.is_empty() {
            out += &format!("  {}", paint(cell, style, options));
        }
    }
    out.push('\n');
    if !line.referrers.is_empty() {
        let label = wording::referred_to_by();
        out += &format!(
            "    {}: {}\n",
            label.get(options.language),
            terminal(&line.referrers)
        );
    }
    out
}

fn color_of(line: &ChangeLine) -> AnsiColor {
    if line.breaking {
        return AnsiColor::Red;
    }
    match line.kind {
        ChangeKind::ValueChanged | ChangeKind::RowRemoved => AnsiColor::Yellow,
        kind if kind.is_unread() => AnsiColor::Cyan,
        _ => AnsiColor::Green,
    }
}

fn paint(text: &str, style: Style, options: RenderOptions) -> String {
    let style = options.style(style);
    format!("{style}{}{style:#}", terminal(text))
}
