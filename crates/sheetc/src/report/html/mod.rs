//! The report for a browser: one file that holds its data, its style and its script.

mod data;
mod excerpt;
mod histogram;
mod links;
mod listing;
mod user_text;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use sha2::{Digest, Sha256};

use super::view::ReportView;
use super::wording;
use crate::escape::printable_json;
use crate::presentation::RenderOptions;

const PAGE: &str = include_str!("page.html");
const STYLE: &str = include_str!("style.css");
/// The files are one module, so each can use what those before it define.
const SCRIPT: &str = concat!(
    include_str!("script/elements.js"),
    include_str!("script/data.js"),
    include_str!("script/coverage.js"),
    include_str!("script/findings.js"),
    include_str!("script/layout.js"),
    include_str!("script/graph.js"),
    include_str!("script/grid.js"),
    include_str!("script/histogram.js"),
    include_str!("script/sheets.js"),
    include_str!("script/main.js"),
);

pub(super) fn render(report: &ReportView<'_>, options: RenderOptions) -> String {
    let language = options.language;
    let data = printable_json(data::for_page(report, language).to_string());
    // Without a `<`, the data can neither close its element nor open a comment.
    let data = data.replace('<', "\\u003c");
    // A browser hashes the text after it has turned every line ending into a line feed.
    let style = STYLE.replace("\r\n", "\n");
    let script = SCRIPT.replace("\r\n", "\n");
    // The data goes in last, so that a cell cannot pose as a placeholder.
    PAGE.replace("{{language}}", language.tag())
        .replace("{{noscript}}", wording::html::noscript().get(language))
        .replace("{{style-hash}}", &policy_hash(&style))
        .replace("{{script-hash}}", &policy_hash(&script))
        .replace("{{style}}", &style)
        .replace("{{script}}", &script)
        .replace("{{data}}", &data)
}

/// The hash by which the page's content security policy allows its own style and script.
fn policy_hash(text: &str) -> String {
    STANDARD.encode(Sha256::digest(text))
}
