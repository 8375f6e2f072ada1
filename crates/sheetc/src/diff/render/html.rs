//! Changes as one page that has no script and loads nothing.

use super::line::{self, ChangeLine};
use super::remarks;
use crate::diagnostic::Language;
use crate::diff::model::Diff;
use crate::diff::wording;
use crate::escape::terminal;

const MOST_CHANGES: usize = 2000;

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

pub(super) fn render(diff: &Diff, language: Language) -> String {
    let title = escaped(remarks::title(diff).get(language));
    let tag = language.tag();
    let mut page = format!("<!doctype html>\n<html lang=\"{tag}\">\n{HEAD}\n");
    page += &format!("<title>{title}</title>\n<h1>{title}</h1>\n");

    let lines = line::choose(diff, MOST_CHANGES, language);
    let mut remarks = remarks::totals_and_limits(diff);
    remarks.extend(remarks::left_out(diff, lines.len()));
    for remark in remarks {
        page += &format!("<p>{}</p>\n", escaped(remark.get(language)));
    }
    for (owner, lines) in line::by_owner(&lines) {
        page += &format!("<h2>{}</h2>\n", escaped(owner));
        page += &table(lines, language);
    }
    page + "</html>\n"
}

fn table(lines: &[ChangeLine], language: Language) -> String {
    let headings = wording::headings().map(|heading| format!("<th>{}</th>", heading.get(language)));
    let mut table = format!("<table>\n<tr>{}</tr>\n", headings.concat());
    for line in lines {
        let class = if line.breaking {
            " class=\"breaking\""
        } else {
            ""
        };
        let cells = line
            .cells()
            .map(|cell| format!("<td>{}</td>", escaped(cell)));
        table += &format!("<tr{class}>{}</tr>\n", cells.concat());
    }
    table + "</table>\n"
}

fn escaped(text: &str) -> String {
    quick_xml::escape::escape(terminal(text)).into_owned()
}
