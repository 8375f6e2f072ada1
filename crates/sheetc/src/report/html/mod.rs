//! The report for a browser: one file that holds its data, its style and its script.

mod data;
mod explanation;
mod histogram;
mod listing;
mod packed;
mod references;
mod rows;
mod sheets;
mod user_text;
mod uses;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use sha2::{Digest, Sha256};

use super::view::ReportView;
use super::wording;
use crate::escape::printable_json;
use crate::presentation::RenderOptions;

const PAGE: &str = include_str!("page.html");
const STYLE: &str = concat!(
    include_str!("style/base.css"),
    include_str!("style/header.css"),
    include_str!("style/findings.css"),
    include_str!("style/sheets.css"),
    include_str!("style/grid.css"),
    include_str!("style/pictures.css"),
    include_str!("style/phone.css"),
);
/// The files are one module, so each can use what the others define.
const SCRIPT: &str = concat!(
    include_str!("script/elements.js"),
    include_str!("script/data.js"),
    include_str!("script/sheet-data.js"),
    include_str!("script/finding-data.js"),
    include_str!("script/address.js"),
    include_str!("script/coverage.js"),
    include_str!("script/finding.js"),
    include_str!("script/findings.js"),
    include_str!("script/layout.js"),
    include_str!("script/graph.js"),
    include_str!("script/uses.js"),
    include_str!("script/detail.js"),
    include_str!("script/grid-keys.js"),
    include_str!("script/grid-window.js"),
    include_str!("script/grid.js"),
    include_str!("script/find.js"),
    include_str!("script/histogram.js"),
    include_str!("script/sheet-menu.js"),
    include_str!("script/sheets.js"),
    include_str!("script/header.js"),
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
