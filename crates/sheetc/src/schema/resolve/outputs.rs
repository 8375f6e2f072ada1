//! `[rust]` and `[targets]`: the crates to generate.

use super::findings::SchemaFindings;
use super::output_language::check_language_settings;
use crate::diagnostic::facts::name_collision::SharedCrateName;
use crate::diagnostic::facts::schema::SettingMistake;
use crate::diagnostic::{Finding, Location, Severity};
use crate::schema::document::{CodeLanguage, WrittenOutput};
use crate::schema::model::{ExtraDerives, Output};
use crate::schema::naming;
use crate::schema::parse::ParsedFile;
use crate::schema::source_text::SourceText;

const DEFAULT_CRATE_NAME: &str = "catalog";

/// Names that are no keyword, but that Rust or a generated crate needs for something else.
const RESERVED_CRATE_NAMES: &[&str] = &[
    "core", "std", "alloc", "test", "serde", "self", "super", "crate",
];

/// The output that holds everything, and then each target's.
pub(super) fn resolve_outputs(main: &ParsedFile, findings: &mut SchemaFindings) -> Vec<Output> {
    let unstated = WrittenOutput::default();
    let whole = main.document.rust.as_deref().unwrap_or(&unstated);
    let mut outputs = vec![resolve_output(whole, &[], &main.source, findings)];
    for (name, written) in &main.document.targets.0 {
        let mut output = resolve_output(written, &outputs, &main.source, findings);
        output.target = Some(name.value.clone());
        if output.language == CodeLanguage::Rust {
            output.storage = output.storage.or(whole.storage);
        }
        if outputs.iter().any(|other| share_crate_name(other, &output)) {
            let at = main.source.locate(&name.span);
            findings.push(shared_name_note(&name.value, &output.name, at));
        }
        outputs.push(output);
    }
    outputs
}

fn share_crate_name(a: &Output, b: &Output) -> bool {
    a.language == CodeLanguage::Rust && b.language == CodeLanguage::Rust && a.name == b.name
}

/// It is only a note, because the two crates may be meant for different workspaces.
fn shared_name_note(target: &str, name: &str, at: Location) -> Finding {
    let fact = SharedCrateName {
        target: target.to_owned(),
        name: name.to_owned(),
    };
    Finding::new(fact, at).with_severity(Severity::Note)
}

fn resolve_output(
    written: &WrittenOutput,
    earlier: &[Output],
    source: &SourceText,
    findings: &mut SchemaFindings,
) -> Output {
    check_language_settings(written, source, findings);
    let mut output = Output {
        target: None,
        out: None,
        language: written.language.as_deref().copied().unwrap_or_default(),
        namespace: written.namespace.as_deref().cloned(),
        name: DEFAULT_CRATE_NAME.to_owned(),
        storage: written.storage,
        derives: ExtraDerives::default(),
        overlays: Vec::new(),
    };
    if let Some(name) = &written.name {
        output.name.clone_from(name);
        if !is_legal_crate_name(name) {
            let fact = SettingMistake::IllegalCrateName {
                name: name.value.clone(),
            };
            findings.report(fact, source.locate(&name.span));
        }
    }
    if let Some(out) = &written.out {
        output.out = Some(source.file.sibling(out));
        if earlier.iter().any(|other| other.out == output.out) {
            findings.report(SettingMistake::FolderTaken, source.locate(&out.span));
        }
    }
    output
}

fn is_legal_crate_name(name: &str) -> bool {
    let is_allowed = |c: char| matches!(c, 'a'..='z' | '0'..='9' | '-' | '_');
    name.starts_with(|c: char| c.is_ascii_lowercase())
        && name.chars().all(is_allowed)
        && !naming::is_keyword(name)
        && !RESERVED_CRATE_NAMES.contains(&name)
}
