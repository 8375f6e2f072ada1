//! The uses of a row as text, for people or for programs.

use serde::Serialize;

use super::list::{Use, UseKind};
use super::target::Target;
use super::wording;
use crate::diagnostic::Language;
use crate::escape::printable_json;
use crate::presentation::log_line;

#[derive(Clone, Copy, clap::ValueEnum)]
pub(crate) enum UsesFormat {
    Text,
    Json,
}

#[derive(Serialize)]
struct JsonUse<'a> {
    file: &'a str,
    sheet: Option<&'a str>,
    cell: Option<String>,
    line: Option<u32>,
    table: Option<&'a str>,
    column: &'a str,
    key: Option<&'a str>,
    kind: UseKind,
    overlay: Option<&'a str>,
}

pub(crate) fn render(
    target: &Target<'_>,
    uses: &[Use],
    format: UsesFormat,
    language: Language,
) -> String {
    match format {
        UsesFormat::Text => uses.iter().map(|it| text_line(it, language)).collect(),
        UsesFormat::Json => json_document(target, uses),
    }
}

fn text_line(found: &Use, language: Language) -> String {
    log_line(wording::describe(found).get(language))
}

fn json_document(target: &Target<'_>, uses: &[Use]) -> String {
    let table = json(&&*target.table.path);
    let key = json(&target.key.to_string());
    let lines: Vec<String> = uses.iter().map(|it| json(&json_use(it))).collect();
    let uses = if lines.is_empty() {
        String::new()
    } else {
        format!("\n    {}\n  ", lines.join(",\n    "))
    };
    format!(
        "{{\n  \"format\": 1,\n  \"table\": {table},\n  \"key\": {key},\n  \"uses\": [{uses}]\n}}\n"
    )
}

fn json(value: &impl Serialize) -> String {
    printable_json(serde_json::to_string(value).unwrap_or_default())
}

fn json_use(found: &Use) -> JsonUse<'_> {
    JsonUse {
        file: found.at.file.as_str(),
        sheet: found.at.sheet.as_deref(),
        cell: found.at.cell.map(|cell| cell.to_string()),
        line: found.at.line,
        table: found.table.as_deref(),
        column: &found.column,
        key: found.key.as_deref(),
        kind: found.kind,
        overlay: found.overlay.as_deref(),
    }
}
