//! The report for a browser: one file that holds its data, its style and its script.

mod entries;
mod excerpt;
mod spread;
mod words;

use base64::{Engine, engine::general_purpose::STANDARD};
use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use self::excerpt::Excerpt;
use super::{RenderOptions, ReportView};
use crate::diagnostic::Language;
use crate::escape::{cut, printable_json, terminal};
use crate::schema::Table;

const PAGE: &str = include_str!("page.html");
const STYLE: &str = include_str!("style.css");
const SCRIPT: &str = concat!(
    include_str!("common.js"),
    include_str!("findings.js"),
    include_str!("grid.js"),
    include_str!("graph.js"),
    include_str!("main.js"),
);

pub(super) fn render(report: &ReportView<'_>, options: RenderOptions) -> String {
    // Without a `<`, the data can neither close its element nor open a comment.
    let data =
        printable_json(payload(report, options.language).to_string()).replace('<', "\\u003c");
    // A browser hashes the text after it has turned every line ending into a line feed.
    let [style, script] = [STYLE, SCRIPT].map(|text| text.replace("\r\n", "\n"));
    let hash = |text: &str| STANDARD.encode(Sha256::digest(text));
    // The data goes in last, so that a cell cannot pose as a placeholder.
    PAGE.replace("{{language}}", options.language.tag())
        .replace("{{noscript}}", words::noscript().get(options.language))
        .replace("{{style-hash}}", &hash(&style))
        .replace("{{script-hash}}", &hash(&script))
        .replace("{{style}}", &style)
        .replace("{{script}}", &script)
        .replace("{{data}}", &data)
}

fn payload(report: &ReportView<'_>, language: Language) -> Value {
    let catalog = report.catalog;
    // Rows are asked for in order of worth, since the excerpt takes them only while it has room.
    let mut excerpt = Excerpt::new(catalog);
    let entries = entries::Entries::choose(report, &mut excerpt);
    excerpt.keep_surroundings();
    excerpt.keep_targets();
    let tables: Vec<Value> = catalog
        .schema
        .tables
        .iter()
        .map(|one| table(report, one, &mut excerpt))
        .collect();
    excerpt.keep_first_rows();
    excerpt.keep_targets();
    json!({
        "words": words::all(language),
        "summary": report.summary,
        "groups": entries.groups(&excerpt, language),
        "marks": entries.marks(&excerpt, language),
        "tables": tables,
        "sheets": excerpt.sheets(),
    })
}

fn table(report: &ReportView<'_>, table: &Table, excerpt: &mut Excerpt<'_>) -> Value {
    let references = table.columns.iter().flat_map(|field| field.ty.references());
    let mut refers: Vec<u32> = references
        .flat_map(|reference| &reference.destinations)
        .map(|to| to.table.0)
        .collect();
    refers.sort_unstable();
    refers.dedup();
    json!({
        "name": shown(&table.path, NAME),
        "rows": report.catalog.rows(table.id).count(),
        "parent": table.parent.map(|parent| parent.0),
        "refers": refers,
        "spreads": spread::of(report.catalog, table, excerpt),
    })
}

/// The most characters of a name or a cell.
const NAME: usize = 300;

/// A user's text, cut short, with its invisible characters spelt out.
fn shown(text: &str, most: usize) -> String {
    terminal(&cut(text, most)).into_owned()
}
