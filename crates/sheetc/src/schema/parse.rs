//! Project files to documents, with every unknown key reported and not only the first.

use std::ops::Range;

use serde::Deserialize;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::SourceText;
use super::document::Document;
use crate::diagnostic::{FileName, Finding, Location, Rule, Text, listed, quoted, text};
use crate::suggest::closest;

pub(super) fn mistake(location: Location, message: Text) -> Finding {
    Finding::legacy(Rule::InvalidSchema, location, message)
}

/// One file of the project.
pub(super) struct Parsed {
    pub(super) source: SourceText,
    pub(super) document: Document,
}

/// The main file and then its includes.
#[derive(Default)]
pub(super) struct ParsedProject {
    pub(super) parsed: Vec<Parsed>,
    pub(super) includes: Vec<FileName>,
    pub(super) findings: Vec<Finding>,
    /// Whether a part could not be read, so that whatever names it would seem wrong too.
    pub(super) damaged: bool,
}

pub(super) fn project(
    root: &dyn crate::files::Files,
    file: &FileName,
    bytes: &[u8],
) -> ParsedProject {
    let mut files = ParsedProject::default();
    files.add(file, bytes);
    with_includes(root, files)
}

pub(super) fn built_project(
    root: &dyn crate::files::Files,
    source: SourceText,
    document: Document,
) -> ParsedProject {
    let mut files = ParsedProject::default();
    files.parsed.push(Parsed { source, document });
    with_includes(root, files)
}

fn with_includes(root: &dyn crate::files::Files, mut files: ParsedProject) -> ParsedProject {
    let main = files.parsed[0].source.clone();
    let file = &main.file;
    let includes = files.parsed[0]
        .document
        .include
        .iter()
        .flat_map(|list| list.0.clone())
        .collect::<Vec<_>>();
    for include in includes {
        files.includes.push(file.sibling(&include));
        let matches = crate::files::expand_glob(root, &file.sibling(&include));
        let missing = |files: &mut ParsedProject, why: Text| {
            let name = quoted(&include);
            files.damaged = true;
            files.findings.push(
                mistake(
                    main.locate(&include.span),
                    text!(
                        "{name} cannot be included: {why}",
                        "{name} 파일을 포함할 수 없습니다: {why}",
                        why
                    ),
                )
                .with_value(&include.value),
            );
        };
        if matches.is_empty() {
            missing(
                &mut files,
                text!("no file matches it", "일치하는 파일이 없습니다"),
            );
        }
        for found in matches {
            match root.read(&found) {
                _ if files
                    .parsed
                    .iter()
                    .any(|parsed| parsed.source.file == found) => {}
                Ok(bytes) => files.add(&found, &bytes),
                Err(error) => missing(&mut files, Text::verbatim(error.to_string())),
            }
        }
    }
    files
}

/// Each mistake costs another pass over the file.
const MOST_MISTAKES: usize = 200;

impl ParsedProject {
    fn add(&mut self, file: &FileName, bytes: &[u8]) {
        let text = String::from_utf8_lossy(bytes.strip_prefix(b"\xEF\xBB\xBF").unwrap_or(bytes));
        let source = SourceText::new(file, &text);
        let document = match text
            .find('\u{FFFD}')
            .filter(|_| std::str::from_utf8(bytes).is_err())
        {
            Some(at) => {
                self.findings.push(mistake(
                    source.locate(&(at..at)),
                    text!(
                        "the file is not UTF-8; save it as UTF-8",
                        "UTF-8 파일이 아닙니다. UTF-8로 저장하세요"
                    ),
                ));
                None
            }
            None => self.document(&source),
        };
        self.damaged |= document.is_none();
        self.parsed.push(Parsed {
            source,
            document: document.unwrap_or_default(),
        });
    }

    fn document(&mut self, source: &SourceText) -> Option<Document> {
        let (mut table, errors) = DeTable::parse_recoverable(&source.text);
        let mut lines = Vec::new();
        for error in errors.iter().take(MOST_MISTAKES) {
            let (at, why) = (
                source.locate(&error.span().unwrap_or_default()),
                error.message(),
            );
            // The parser's later complaints about a line follow from its first.
            if !lines
                .iter()
                .any(|line| at.line.is_some_and(|own: u32| own.abs_diff(*line) <= 1))
            {
                self.findings.push(mistake(
                    at.clone(),
                    text!(
                        "this is not valid TOML: {why}",
                        "올바른 TOML이 아닙니다: {why}"
                    ),
                ));
            }
            lines.extend(at.line);
        }
        if !errors.is_empty() {
            return None;
        }
        for _ in 0..MOST_MISTAKES {
            let error = match Document::deserialize(toml::de::Deserializer::from(table.clone())) {
                Ok(document) => return Some(document),
                Err(error) => error,
            };
            let span = error.span().unwrap_or_default();
            let finding = explain(source, &span, error.message());
            let renamed = finding
                .suggestion
                .clone()
                .filter(|_| error.message().starts_with("unknown field"));
            self.damaged |= !error.message().starts_with("unknown field");
            self.findings.push(finding);
            mend(table.get_mut(), &span, renamed.as_deref())?;
        }
        None
    }
}

/// Rewrites serde's message for someone who knows only the file.
fn explain(source: &SourceText, span: &Range<usize>, message: &str) -> Finding {
    let at = source.locate(span);
    let (given, expected) = message.rsplit_once(", expected ").unwrap_or((message, ""));
    let known: Vec<&str> = expected.split('`').skip(1).step_by(2).collect();
    let word = |start| {
        given
            .strip_prefix(start)
            .map(|rest: &str| rest.trim_matches('`'))
    };
    let names = listed(&known);
    let (typed, message) = if let Some(key) = word("unknown field ") {
        let (name, all) = (quoted(key), known.join(", "));
        (
            key,
            match closest(key, known.iter().copied()) {
                Some(_) => text!(
                    "{name} is not a key here",
                    "{name} 키는 여기에 쓸 수 없습니다"
                ),
                None => text!(
                    "{name} is not a key here; the keys are {all}",
                    "{name} 키는 여기에 쓸 수 없습니다. 쓸 수 있는 키: {all}"
                ),
            },
        )
    } else if let Some(choice) = word("unknown variant ") {
        let name = quoted(choice);
        (
            choice,
            text!(
                "{name} is not one of {names}",
                "{name} 값은 {names} 중 어느 것에도 해당하지 않습니다"
            ),
        )
    } else {
        let why = message
            .replace("a sequence", "a list")
            .replace("sequence", "list")
            .replace("a map", "a table")
            .replace("u32", "a whole number")
            .replace("i64", "a whole number");
        return mistake(
            at,
            text!(
                "this value has the wrong form: {why}",
                "값의 형식이 맞지 않습니다: {why}"
            ),
        );
    };
    mistake(at, message)
        .with_value(typed)
        .suggesting(closest(typed, known))
}

/// Renames or removes the innermost entry at `span`, so that the next pass gets further.
fn mend(table: &mut DeTable<'_>, span: &Range<usize>, renamed: Option<&str>) -> Option<()> {
    fn inside(value: &mut DeValue<'_>, span: &Range<usize>, renamed: Option<&str>) -> Option<()> {
        match value {
            DeValue::Table(table) => mend(table, span, renamed),
            DeValue::Array(list) => list
                .iter_mut()
                .find_map(|element| inside(element.get_mut(), span, renamed)),
            _ => None,
        }
    }
    if table
        .iter_mut()
        .any(|(_, value)| inside(value.get_mut(), span, renamed).is_some())
    {
        return Some(());
    }
    let holds = |outer: Range<usize>| outer.start <= span.start && span.end <= outer.end;
    let key = table
        .iter()
        .find(|(key, value)| holds(key.span()) || holds(value.span()))?
        .0
        .clone();
    let renamed = renamed.filter(|name| !table.contains_key(*name));
    let entries = std::mem::take(table).into_iter();
    *table = entries
        .filter_map(|(old, value)| {
            if old == key {
                Some((Spanned::new(old.span(), renamed?.to_owned().into()), value))
            } else {
                Some((old, value))
            }
        })
        .collect();
    Some(())
}
