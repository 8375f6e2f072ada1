//! What the formats that a code host reads have in common.

use std::collections::HashMap;

use super::ReportView;
use super::group::{Group, grouped};
use crate::builtin::storage::Hash;
use crate::diagnostic::{Finding, Identity, Language, Location, Rule};

/// `Sheet!C7`, since a code host cannot show a line of a workbook. A text file's sheet has its name.
pub(super) fn place(location: &Location) -> String {
    let base = location.file.base();
    let sheet = location
        .sheet
        .as_deref()
        .unwrap_or_else(|| base.rsplit_once('.').map_or(base, |(stem, _)| stem));
    match (location.cell, location.line) {
        (Some(cell), _) => format!("{sheet}!{cell}"),
        (None, Some(line)) => format!("{base}:{line}"),
        (None, None) => location.sheet.as_deref().unwrap_or(base).to_owned(),
    }
}

/// A finding in one line, with its place and suggestion.
pub(super) fn sentence(finding: &Finding, language: Language) -> String {
    format!(
        "{}: {}",
        place(&finding.location),
        finding.advised().get(language)
    )
}

/// An entry's headline, and then its first few members or its related places.
pub(super) fn lines(group: &Group<'_>, language: Language) -> Vec<String> {
    let first = group.first();
    if group.0.len() == 1 {
        let related = first.related.iter().take(4).map(|related| {
            format!(
                "{}: {}",
                place(&related.location),
                related.relation.text().get(language)
            )
        });
        return [sentence(first, language)]
            .into_iter()
            .chain(related)
            .collect();
    }
    let (listed, rest) = group.listed();
    let headline = format!(
        "{}: {}",
        place(&first.location),
        group.headline().get(language)
    );
    [headline]
        .into_iter()
        .chain(listed.iter().map(|member| sentence(member, language)))
        .chain(rest.map(|rest| rest.get(language).to_owned()))
        .collect()
}

/// Errors first, and among them those that keep a whole file or column from being checked.
fn urgency(finding: &Finding) -> impl Ord + use<> {
    (
        std::cmp::Reverse(finding.severity),
        finding.rule > Rule::MisspeltColumn,
    )
}

/// The entries, most useful first.
pub(super) fn entries<'a>(report: &ReportView<'a>) -> Vec<Group<'a>> {
    let mut groups = grouped(report.findings);
    groups.sort_by_key(|group| urgency(group.first()));
    groups
}

/// The findings, most useful first, each with a fingerprint that survives moved rows.
pub(super) fn fingerprinted<'a>(report: &ReportView<'a>) -> Vec<(&'a Finding, String)> {
    let mut seen: HashMap<u64, u32> = HashMap::new();
    let mut fingerprint = |finding: &Finding| {
        let Identity {
            rule,
            table,
            key,
            column,
        } = Identity::of(finding);
        let hash = [rule, table, key, column]
            .iter()
            .fold(Hash::START, |hash, part| hash.text(part))
            .0;
        let occurrence = seen
            .entry(hash)
            .and_modify(|count| *count += 1)
            .or_insert(1);
        format!("{hash:016x}:{occurrence}")
    };
    let mut all: Vec<_> = report
        .findings
        .iter()
        .map(|finding| (finding, fingerprint(finding)))
        .collect();
    all.sort_by_key(|(finding, _)| urgency(finding));
    all
}
