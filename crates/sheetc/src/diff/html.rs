//! Changes as one page that has no script and loads nothing.

use std::fmt::Write;

use super::{Diff, words};
use crate::diagnostic::Language;
use crate::escape::terminal;

const MOST: usize = 2000;

const HEAD: &str = r#"<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<style>
:root { color-scheme: light dark; font: 15px/1.5 system-ui, sans-serif }
body { max-width: 80rem; margin: 2rem auto; padding: 0 1rem }
table { width: 100%; border-collapse: collapse; table-layout: fixed }
th, td { padding: .3rem .6rem; border-bottom: 1px solid #8885; text-align: left; vertical-align: top }
td { white-space: pre-wrap; overflow-wrap: anywhere }
th:nth-child(3) { width: 32% }
.breaking { background: #e5484d26 }
.breaking td:first-child { font-weight: bold }
</style>"#;

fn escaped(text: &str) -> String {
    quick_xml::escape::escape(terminal(text)).into_owned()
}

pub(super) fn render(diff: &Diff, language: Language) -> String {
    let (title, code) = (escaped(diff.title().get(language)), language.tag());
    let mut out = format!(
        "<!doctype html>\n<html lang=\"{code}\">\n{HEAD}\n<title>{title}</title>\n<h1>{title}</h1>\n"
    );
    let lines = diff.lines(MOST, language);
    let left = diff.left_out(lines.len());
    for remark in diff.remarks().into_iter().chain(left) {
        _ = writeln!(out, "<p>{}</p>", escaped(remark.get(language)));
    }
    let headings = words::headings()
        .map(|heading| format!("<th>{}</th>", heading.get(language)))
        .concat();
    for group in lines.chunk_by(|a, b| a.owner == b.owner) {
        _ = writeln!(
            out,
            "<h2>{}</h2>\n<table>\n<tr>{headings}</tr>",
            escaped(&group[0].owner)
        );
        for line in group {
            let cells = line
                .parts
                .each_ref()
                .map(|part| format!("<td>{}</td>", escaped(part)))
                .concat();
            _ = writeln!(
                out,
                "<tr{}>{cells}</tr>",
                if line.breaking {
                    " class=\"breaking\""
                } else {
                    ""
                }
            );
        }
        out.push_str("</table>\n");
    }
    out + "</html>\n"
}
