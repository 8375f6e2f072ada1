//! Gathers the findings that share a cause, so that people read about it once.

use std::sync::Arc;

use indexmap::IndexMap;

use super::wording;
use crate::diagnostic::{Finding, Rule, Severity, Text};

/// Fewer findings than this are easier to act on one by one.
const SMALLEST_GROUP: usize = 4;
/// A group this small names all its members.
const LARGEST_NAMED_WHOLE: usize = 16;
/// A larger one names so many.
const NAMED_OF_LARGER: usize = 8;

/// One finding, or many with one cause. It is never empty.
pub(super) struct FindingGroup<'a> {
    members: Vec<&'a Finding>,
}

/// What the members of a group have in common.
#[derive(PartialEq, Eq, Hash)]
enum GroupKey<'a> {
    SameCause {
        rule: Rule,
        severity: Severity,
        table: &'a Option<Arc<str>>,
        column: &'a Option<Arc<str>>,
        cause: Text,
    },
    /// A finding that names no cause stays alone, and is told apart by its position.
    Alone(usize),
}

impl<'a> FindingGroup<'a> {
    pub(super) fn members(&self) -> &[&'a Finding] {
        &self.members
    }

    pub(super) fn first(&self) -> &'a Finding {
        self.members[0]
    }

    pub(super) fn is_single(&self) -> bool {
        self.members.len() == 1
    }

    pub(super) fn headline(&self) -> Text {
        let first = self.first();
        if !self.is_single()
            && let Some(cause) = first.message.cause()
        {
            let scope: Vec<&str> = first
                .table
                .iter()
                .chain(&first.column)
                .map(AsRef::as_ref)
                .collect();
            return wording::repeated_cause(&cause, self.members.len(), &scope.join("."));
        }
        first.message.text().clone()
    }

    /// The members that a report for a terminal or a code host names.
    pub(super) fn named_members(&self) -> &[&'a Finding] {
        if self.members.len() <= LARGEST_NAMED_WHOLE {
            &self.members
        } else {
            &self.members[..NAMED_OF_LARGER]
        }
    }

    /// The line that stands for the members that are not named.
    pub(super) fn rest(&self) -> Option<Text> {
        let count = self.members.len() - self.named_members().len();
        (count > 0).then(|| wording::more_members(count))
    }
}

/// The groups, in the order of their first findings.
pub(super) fn grouped(findings: &[Finding]) -> Vec<FindingGroup<'_>> {
    let mut by_key: IndexMap<_, Vec<&Finding>, foldhash::fast::RandomState> = IndexMap::default();
    for (position, finding) in findings.iter().enumerate() {
        by_key
            .entry(group_key(finding, position))
            .or_default()
            .push(finding);
    }
    let mut groups = Vec::new();
    for members in by_key.into_values() {
        if members.len() >= SMALLEST_GROUP {
            groups.push(FindingGroup { members });
            continue;
        }
        for member in members {
            groups.push(FindingGroup {
                members: vec![member],
            });
        }
    }
    groups.sort_by_key(|group| &group.first().location);
    groups
}

fn group_key(finding: &Finding, position: usize) -> GroupKey<'_> {
    match finding.message.cause() {
        Some(cause) => GroupKey::SameCause {
            rule: finding.rule,
            severity: finding.severity,
            table: &finding.table,
            column: &finding.column,
            cause,
        },
        None => GroupKey::Alone(position),
    }
}

pub(super) fn count_findings<'a>(groups: impl IntoIterator<Item = &'a FindingGroup<'a>>) -> usize {
    groups.into_iter().map(|group| group.members.len()).sum()
}
