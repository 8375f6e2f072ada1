//! Changes for a terminal.

use std::fmt::Write;

use anstyle::{AnsiColor, Style};

use super::{Diff, Kind, words};
use crate::escape::terminal;
use crate::presentation::RenderOptions;

const MOST: usize = 500;

pub(super) fn render(diff: &Diff, options: RenderOptions) -> String {
    let language = options.language;
    let paint = |style: Style, text: &str| {
        let style = if options.color { style } else { Style::new() };
        format!("{style}{}{style:#}", terminal(text))
    };
    let mut out = format!("{}\n", terminal(diff.title().get(language)));
    let (lines, [.., referred]) = (diff.lines(MOST, language), words::headings());
    for group in lines.chunk_by(|a, b| a.owner == b.owner) {
        _ = writeln!(out, "\n[{}]", paint(Style::new().bold(), &group[0].owner));
        for line in group {
            let [what, of, value, at, referrers] = &line.parts;
            let color = match line.kind {
                _ if line.breaking => AnsiColor::Red,
                Kind::ValueChanged | Kind::RowRemoved => AnsiColor::Yellow,
                _ => AnsiColor::Green,
            };
            _ = write!(out, "  {}", paint(color.on_default(), what));
            for (style, part) in [
                (Style::new().bold(), of),
                (Style::new(), value),
                (Style::new().dimmed(), at),
            ] {
                if !part.is_empty() {
                    _ = write!(out, "  {}", paint(style, part));
                }
            }
            out.push('\n');
            if !referrers.is_empty() {
                _ = writeln!(
                    out,
                    "    {}: {}",
                    referred.get(language),
                    terminal(referrers)
                );
            }
        }
    }
    out.push('\n');
    let left = diff.left_out(lines.len());
    for remark in left.into_iter().chain(diff.remarks()) {
        // A line that starts with a folder's name could otherwise start with a CI command.
        let line = terminal(remark.get(language));
        _ = writeln!(
            out,
            "{}{line}",
            if line.trim_start().starts_with("::") {
                "./"
            } else {
                ""
            }
        );
    }
    out
}
