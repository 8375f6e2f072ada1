//! The settings of an output that only one programming language takes.

use super::findings::SchemaFindings;
use crate::diagnostic::facts::schema::SettingMistake;
use crate::schema::document::{CodeLanguage, WrittenOutput};
use crate::schema::source_text::SourceText;

/// A namespace with this part would hide the platform's own from the generated code.
const PLATFORM_NAMESPACE: &str = "System";

pub(super) fn check_language_settings(
    written: &WrittenOutput,
    source: &SourceText,
    findings: &mut SchemaFindings,
) {
    if let Some(language) = &written.language
        && language.value != CodeLanguage::Rust
    {
        for key in rust_keys(written) {
            let fact = only_for(CodeLanguage::Rust, key);
            findings.report(fact, source.locate(&language.span));
        }
    }
    let Some(namespace) = &written.namespace else {
        return;
    };
    let at = source.locate(&namespace.span);
    if written.language.as_deref() != Some(&CodeLanguage::CSharp) {
        findings.report(only_for(CodeLanguage::CSharp, "namespace"), at);
    } else if !namespace.split('.').all(is_namespace_part) {
        let name = namespace.value.clone();
        findings.report(SettingMistake::IllegalNamespace { name }, at);
    }
}

/// The stated keys that only Rust takes.
fn rust_keys(written: &WrittenOutput) -> impl Iterator<Item = &'static str> {
    let keys = [
        ("crate", written.name.is_some()),
        ("storage", written.storage.is_some()),
        ("derives", written.derives.is_some()),
        ("dependencies", written.dependencies.is_some()),
    ];
    keys.into_iter()
        .filter_map(|(key, is_stated)| is_stated.then_some(key))
}

fn only_for(language: CodeLanguage, key: &'static str) -> SettingMistake {
    SettingMistake::ForAnotherLanguage {
        key,
        language: language.word(),
    }
}

/// No keyword of C# starts with a capital.
fn is_namespace_part(part: &str) -> bool {
    part.starts_with(|c: char| c.is_ascii_uppercase())
        && part.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
        && part != PLATFORM_NAMESPACE
}
