//! Keeps the project file that `init` writes from raising findings that the sheets alone did not.

use std::collections::BTreeSet;

use crate::diagnostic::facts::Fact;
use crate::diagnostic::{Finding, Location, Rule};
use crate::schema::document::{At, Document, Many};

/// `findings` are those of a check against the document. `not_tables` are the sheets in which
/// inference saw no table.
pub(crate) fn state_what_was_inferred(
    document: &mut Document,
    findings: &[Finding],
    not_tables: &[&Location],
) {
    let unused = findings.iter().filter(|it| it.rule == Rule::UnusedSheet);
    let skipped: Vec<String> = unused
        .filter(|note| not_tables.contains(&&note.location))
        .map(|note| skip_pattern(&note.location))
        .collect();
    if !skipped.is_empty() && document.skip.is_none() {
        document.skip = Some(Many::of(skipped).into());
    }

    let words = words_doubted_only_in_project_file(findings);
    if !words.is_empty() && document.lints.is_empty() {
        let words: Many<At<String>> = Many::of(words);
        document.lints.push("words", words);
    }
}

fn skip_pattern(sheet: &Location) -> String {
    let file = glob::Pattern::escape(sheet.file.as_str());
    match &sheet.sheet {
        Some(name) => format!("{file}#{name}"),
        None => file,
    }
}

/// Names that were made of values or of the names of files are judged only once they are declared.
fn words_doubted_only_in_project_file(findings: &[Finding]) -> Vec<&str> {
    let mut in_project_file = BTreeSet::new();
    let mut in_sheets = BTreeSet::new();
    for finding in findings {
        if let Fact::MisspeltName(fact) = finding.message.fact() {
            let words = fact.words.iter().map(String::as_str);
            if finding.location.span.is_some() {
                in_project_file.extend(words);
            } else {
                in_sheets.extend(words);
            }
        }
    }
    in_project_file.difference(&in_sheets).copied().collect()
}
