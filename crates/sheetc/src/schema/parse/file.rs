//! One project file's bytes to a document.

use serde::Deserialize;
use toml::Spanned;
use toml::de::{DeTable, Deserializer};

use super::repair::repair;
use super::serde_error::explain;
use crate::diagnostic::facts::schema::ProjectFileMistake;
use crate::diagnostic::{FileName, Finding};
use crate::schema::document::Document;
use crate::schema::source_text::SourceText;

/// Each mistake costs another pass over the file.
const MOST_MISTAKES: usize = 200;

const BYTE_ORDER_MARK: &[u8] = b"\xEF\xBB\xBF";

/// One file of the project.
pub(in crate::schema) struct ParsedFile {
    pub(in crate::schema) source: SourceText,
    pub(in crate::schema) document: Document,
    pub(in crate::schema) findings: Vec<Finding>,
    /// Whether a part could not be read, so that whatever names it would seem wrong too.
    pub(in crate::schema) is_damaged: bool,
}

impl ParsedFile {
    /// A file in which nothing is wrong.
    pub(in crate::schema) fn sound(source: SourceText, document: Document) -> Self {
        Self {
            source,
            document,
            findings: Vec::new(),
            is_damaged: false,
        }
    }

    fn unreadable(source: &SourceText, findings: Vec<Finding>) -> Self {
        Self {
            source: source.clone(),
            document: Document::default(),
            findings,
            is_damaged: true,
        }
    }
}

pub(in crate::schema) fn parse_file(file: &FileName, bytes: &[u8]) -> ParsedFile {
    let bytes = bytes.strip_prefix(BYTE_ORDER_MARK).unwrap_or(bytes);
    let source = SourceText::new(file, &String::from_utf8_lossy(bytes));
    if std::str::from_utf8(bytes).is_err() {
        let at = source.text.find(char::REPLACEMENT_CHARACTER).unwrap_or(0);
        let finding = Finding::new(ProjectFileMistake::NotUtf8, source.locate(&(at..at)));
        return ParsedFile::unreadable(&source, vec![finding]);
    }
    let (table, errors) = DeTable::parse_recoverable(&source.text);
    if !errors.is_empty() {
        return ParsedFile::unreadable(&source, syntax_findings(&source, &errors));
    }
    deserialize(&source, table)
}

/// The parser's later complaints about a line, and about the next, follow from its first.
fn syntax_findings(source: &SourceText, errors: &[toml::de::Error]) -> Vec<Finding> {
    let mut findings = Vec::new();
    let mut faulty_lines: Vec<u32> = Vec::new();
    for error in errors.iter().take(MOST_MISTAKES) {
        let span = error.span().unwrap_or_default();
        let line = source.line_of(span.start);
        let follows_another = faulty_lines.iter().any(|other| other.abs_diff(line) <= 1);
        if !follows_another {
            let reason = error.message().to_owned();
            let fact = ProjectFileMistake::InvalidToml { reason };
            findings.push(Finding::new(fact, source.locate(&span)));
        }
        faulty_lines.push(line);
    }
    findings
}

/// serde stops at the first mistake, so each is taken out of the table before another try.
fn deserialize(source: &SourceText, mut table: Spanned<DeTable<'_>>) -> ParsedFile {
    let mut findings = Vec::new();
    let mut is_damaged = false;
    for _ in 0..MOST_MISTAKES {
        let error = match Document::deserialize(Deserializer::from(table.clone())) {
            Ok(document) => {
                let source = source.clone();
                return ParsedFile {
                    source,
                    document,
                    findings,
                    is_damaged,
                };
            }
            Err(error) => error,
        };
        let span = error.span().unwrap_or_default();
        let explained = explain(error.message(), source.locate(&span));
        findings.push(explained.finding);
        is_damaged |= !explained.is_unknown_key;
        if !repair(table.get_mut(), &span, explained.key_meant.as_deref()) {
            break;
        }
    }
    ParsedFile::unreadable(source, findings)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parsed(text: &str) -> ParsedFile {
        parse_file(&FileName::new("sheetc.toml"), text.as_bytes())
    }

    #[test]
    fn a_misspelt_key_is_read_as_the_key_that_was_meant() {
        let file = parsed("[tables.Item]\nsorce = \"a.csv\"\ncolour = 1\n");
        let suggestions: Vec<_> = file.findings.iter().map(Finding::suggestion).collect();
        assert_eq!(suggestions, [Some("source"), None]);
        assert!(!file.is_damaged);
        let table = file.document.tables.values().next().unwrap();
        assert_eq!(table.source.as_ref().unwrap().0[0].value, "a.csv");
    }

    #[test]
    fn each_value_of_the_wrong_form_is_named_and_damages_the_file() {
        let file = parsed("format = \"one\"\n[layout]\ntransposed = 1\n");
        let lines: Vec<_> = file.findings.iter().map(Finding::line).collect();
        assert_eq!(lines, [Some(1), Some(3)]);
        assert!(file.is_damaged);
    }
}
