//! `skip`: the files and sheets that no table is meant to read.

use super::findings::SchemaFindings;
use super::sheet_source::split_file_and_sheet;
use crate::diagnostic::facts::schema::SettingMistake;
use crate::files::PathPattern;
use crate::schema::model::{SkipList, SkipPattern};
use crate::schema::parse::ParsedFile;

pub(super) fn resolve_skip(main: &ParsedFile, findings: &mut SchemaFindings) -> SkipList {
    let mut patterns = Vec::new();
    for written in main.document.skip.iter().flat_map(|list| &list.value.0) {
        let (file, sheet) = split(written);
        match PathPattern::new(&main.source.file.sibling(file)) {
            Some(path) => patterns.push(SkipPattern {
                path,
                sheet: sheet.map(str::to_owned),
            }),
            None => {
                let glob = written.value.clone();
                let at = main.source.locate(&written.span);
                findings.report(SettingMistake::MalformedSkip { glob }, at);
            }
        }
    }
    SkipList(patterns)
}

/// As in a `source`, except that `*#Guide` needs no extension.
fn split(text: &str) -> (&str, Option<&str>) {
    match (split_file_and_sheet(text), text.find("*#")) {
        ((_, None), Some(star)) => (&text[..=star], Some(&text[star + "*#".len()..])),
        (parts, _) => parts,
    }
}
