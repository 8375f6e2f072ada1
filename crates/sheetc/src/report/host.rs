//! What the formats that a code host reads have in common.

use std::cmp::Reverse;
use std::collections::HashMap;

use super::group::{FindingGroup, grouped};
use super::wording;
use crate::builtin::storage::Hash;
use crate::diagnostic::{Finding, Identity, Language, Location, Rule};

/// Of the other places that one finding involves.
const MOST_RELATED: usize = 4;

/// The rules up to this one keep a whole file or column from being checked.
const LAST_BLOCKING_RULE: Rule = Rule::MisspeltColumn;

/// A finding with a name for it that survives moved rows.
pub(super) struct Fingerprinted<'a> {
    pub(super) finding: &'a Finding,
    pub(super) fingerprint: String,
}

/// `Sheet!C7`, since a code host cannot show a line of a workbook. A text file's sheet has its name.
pub(super) fn place(location: &Location) -> String {
    let file = location.file.base();
    let sheet = location.sheet.as_deref();
    if let Some(cell) = location.cell {
        let stem = file.rsplit_once('.').map_or(file, |(stem, _)| stem);
        return format!("{}!{cell}", sheet.unwrap_or(stem));
    }
    match location.line {
        Some(line) => format!("{file}:{line}"),
        None => sheet.unwrap_or(file).to_owned(),
    }
}

/// The line for a format that must have one. All of a workbook is on the first.
pub(super) fn line_number(location: &Location) -> u32 {
    location.line.unwrap_or(1)
}

/// A finding in one line, with its place and suggestion.
pub(super) fn sentence(finding: &Finding, language: Language) -> String {
    let message = wording::message_with_advice(finding);
    at_place(&finding.location, message.get(language))
}

pub(super) fn at_place(location: &Location, message: &str) -> String {
    format!("{}: {message}", place(location))
}

/// A group's headline, its first few members or its related places, and any lines to paste.
pub(super) fn lines(group: &FindingGroup<'_>, language: Language) -> Vec<String> {
    let mut lines = lines_for_designers(group, language);
    for declaration in group.declarations() {
        lines.push(declaration.get(language).to_owned());
    }
    lines
}

fn lines_for_designers(group: &FindingGroup<'_>, language: Language) -> Vec<String> {
    let first = group.first();
    if group.is_single() {
        let mut lines = vec![sentence(first, language)];
        for related in first.related.iter().take(MOST_RELATED) {
            lines.push(at_place(
                &related.location,
                related.relation.text().get(language),
            ));
        }
        return lines;
    }
    let mut lines = vec![at_place(&first.location, group.headline().get(language))];
    let named = group.named_members();
    for alike in &named.lines {
        let places = alike.places(place);
        let message = wording::message_with_advice(alike.first());
        lines.push(format!(
            "{}: {}",
            places.get(language),
            message.get(language)
        ));
    }
    if let Some(rest) = named.rest {
        lines.push(rest.get(language).to_owned());
    }
    lines
}

pub(super) fn groups_by_urgency(findings: &[Finding]) -> Vec<FindingGroup<'_>> {
    let mut groups = grouped(findings);
    groups.sort_by_key(|group| Reverse(urgency(group.first())));
    groups
}

pub(super) fn findings_by_urgency(findings: &[Finding]) -> Vec<Fingerprinted<'_>> {
    // Findings with one identity are told apart by their order in the sheets.
    let mut occurrences: HashMap<u64, u32> = HashMap::new();
    let mut all = Vec::with_capacity(findings.len());
    for finding in findings {
        let hash = hash_identity(finding);
        let occurrence = occurrences.entry(hash).or_default();
        *occurrence += 1;
        let fingerprint = format!("{hash:016x}:{occurrence}");
        all.push(Fingerprinted {
            finding,
            fingerprint,
        });
    }
    all.sort_by_key(|one| Reverse(urgency(one.finding)));
    all
}

/// Errors are the most urgent, and among them those that may hide others.
fn urgency(finding: &Finding) -> impl Ord + use<> {
    (finding.severity, finding.rule <= LAST_BLOCKING_RULE)
}

/// Code hosts store these hashes, so neither the parts nor their order may change.
fn hash_identity(finding: &Finding) -> u64 {
    let identity = Identity::of(finding);
    let hash = Hash::START
        .text(&identity.rule)
        .text(&identity.table)
        .text(&identity.key)
        .text(&identity.column);
    hash.0
}
