//! Changes as one page that has no script and loads nothing. The breaking ones come first.

use super::line::{self, ChangeLine};
use super::remarks;
use crate::diagnostic::Language;
use crate::diff::model::Diff;
use crate::diff::wording;
use crate::escape::terminal;

const MOST_CHANGES: usize = 2000;

const HEAD: &str = r#"<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width, initial-scale=1">"#;
const STYLE: &str = include_str!("html.css");

pub(super) fn render(diff: &Diff, language: Language) -> String {
    let title = escaped(remarks::title(diff).get(language));
    let tag = language.tag();
    let mut page = format!("<!doctype html>\n<html lang=\"{tag}\">\n{HEAD}\n");
    page += &format!("<style>\n{STYLE}</style>\n");
    page += &format!("<title>{title}</title>\n<h1>{title}</h1>\n");

    let lines = line::choose(diff, MOST_CHANGES, language);
    let mut remarks = remarks::totals_and_limits(diff);
    remarks.extend(remarks::left_out(diff, lines.len()));
    for remark in remarks {
        page += &format!("<p>{}</p>\n", escaped(remark.get(language)));
    }
    page + &sections(lines, language) + "</html>\n"
}

fn sections(lines: Vec<ChangeLine>, language: Language) -> String {
    let (breaking, others): (Vec<_>, Vec<_>) = lines.into_iter().partition(|line| line.breaking);
    if breaking.is_empty() {
        return tables(&others, "h2", language);
    }
    let mut sections = format!("<h2>{}</h2>\n", wording::breaking_changes().get(language));
    sections += &tables(&breaking, "h3", language);
    if !others.is_empty() {
        sections += &format!("<h2>{}</h2>\n", wording::other_changes().get(language));
        sections += &tables(&others, "h3", language);
    }
    sections
}

/// One for each table or type, under its name.
fn tables(lines: &[ChangeLine], heading_tag: &str, language: Language) -> String {
    let headings = wording::headings().map(|heading| escaped(heading.get(language)));
    let head = String::from_iter(headings.iter().map(|it| format!("<th>{it}</th>")));
    let mut tables = String::new();
    for (owner, lines) in line::by_owner(lines) {
        tables += &format!("<{heading_tag}>{}</{heading_tag}>\n", escaped(owner));
        tables += &format!("<table>\n<thead><tr>{head}</tr></thead>\n");
        tables.extend(lines.iter().map(|line| row(line, &headings)));
        tables += "</table>\n";
    }
    tables
}

/// Each cell carries its heading, which a narrow screen shows beside it.
fn row(line: &ChangeLine, headings: &[String]) -> String {
    let mut row = String::from(if line.breaking {
        "<tr class=\"breaking\">"
    } else {
        "<tr>"
    });
    for (heading, cell) in headings.iter().zip(line.cells()) {
        row += &format!("<td data-heading=\"{heading}\">{}</td>", escaped(cell));
    }
    row + "</tr>\n"
}

fn escaped(text: &str) -> String {
    quick_xml::escape::escape(terminal(text)).into_owned()
}
