//! Gathers the findings that share a cause, so that people read about it once.

use std::mem::{Discriminant, discriminant};
use std::sync::Arc;

use foldhash::fast::RandomState;
use indexmap::{IndexMap, IndexSet};

use super::wording;
use crate::diagnostic::facts::{Fact, Wording};
use crate::diagnostic::{CauseKey, Finding, Location, Rule, Severity, Text};

/// Fewer findings than this are easier to act on one by one.
const SMALLEST_GROUP: usize = 4;
/// A word that is misspelt twice is already one thing to put right.
const SMALLEST_GROUP_OF_MISSPELLINGS: usize = 2;
/// A list this short is named whole.
const LARGEST_NAMED_WHOLE: usize = 16;
/// Of a longer one, so many are named.
const NAMED_OF_LARGER: usize = 8;

/// These come from a team's habit or its tools, and so have one cause in every table and column.
const HABITS: [Rule; 6] = [
    Rule::UnreadCell,
    Rule::SkippedRow,
    Rule::UncalculatedFormula,
    Rule::DuplicateColumn,
    Rule::StrayWhitespace,
    Rule::InvisibleCharacter,
];

/// One finding, or many with one cause. It is never empty.
pub(super) struct FindingGroup<'a> {
    members: Vec<&'a Finding>,
}

/// Members of a group that differ only in their places, and so share a line. It is never empty.
pub(super) struct AlikeMembers<'a>(Vec<&'a Finding>);

/// The members that a report for a terminal or a code host names.
pub(super) struct NamedMembers<'a> {
    pub(super) lines: Vec<AlikeMembers<'a>>,
    /// The line that stands for the others.
    pub(super) rest: Option<Text>,
}

/// What the members of a group have in common.
#[derive(PartialEq, Eq, Hash)]
enum GroupKey<'a> {
    SameCause {
        rule: Rule,
        severity: Severity,
        table: Option<&'a str>,
        column: Option<&'a str>,
        fact: Discriminant<Fact>,
        cause: CauseKey<'a>,
        overlays: &'a [Arc<str>],
    },
    /// A finding that names no cause stays alone, and is told apart by its position.
    Alone(usize),
}

impl<'a> AlikeMembers<'a> {
    pub(super) fn first(&self) -> &'a Finding {
        self.0[0]
    }

    /// Their places, each as `spell` writes it.
    pub(super) fn places(&self, spell: impl Fn(&Location) -> String) -> Text {
        let named = &self.0[..named_count(self.0.len())];
        let places: Vec<String> = named.iter().map(|it| spell(&it.location)).collect();
        wording::places(&places, self.0.len() - named.len())
    }
}

fn named_count(all: usize) -> usize {
    if all <= LARGEST_NAMED_WHOLE {
        all
    } else {
        NAMED_OF_LARGER
    }
}

fn are_alike(a: &Finding, b: &Finding) -> bool {
    a.value == b.value && a.suggestion == b.suggestion && a.message == b.message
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

    /// Whether all its members say the same, so that the headline says it for them.
    pub(super) fn is_uniform(&self) -> bool {
        let first = self.first();
        self.members.iter().all(|other| are_alike(first, other))
    }

    pub(super) fn headline(&self) -> Text {
        let message = &self.first().message;
        if self.is_single() {
            return message.text().clone();
        }
        let cause = match message.cause() {
            Some(cause) if !self.is_uniform() => cause,
            _ => message.text().clone(),
        };
        wording::repeated_cause(&cause, self.members.len(), &self.scope())
    }

    /// The table and the column, as far as all its members share them.
    fn scope(&self) -> String {
        let Some(table) = self.shared(|finding| &finding.table) else {
            return String::new();
        };
        match self.shared(|finding| &finding.column) {
            Some(column) => format!("{table}.{column}"),
            None => table.to_owned(),
        }
    }

    fn shared(&self, name_of: fn(&Finding) -> &Option<Arc<str>>) -> Option<&'a str> {
        let name = name_of(self.first());
        if self.members.iter().all(|other| name_of(other) == name) {
            name.as_deref()
        } else {
            None
        }
    }

    pub(super) fn named_members(&self) -> NamedMembers<'a> {
        let mut lines: Vec<AlikeMembers<'a>> = Vec::new();
        for &member in &self.members {
            if let Some(line) = lines.iter_mut().find(|it| are_alike(it.first(), member)) {
                line.0.push(member);
            } else if lines.len() <= LARGEST_NAMED_WHOLE {
                lines.push(AlikeMembers(vec![member]));
            }
        }
        lines.truncate(named_count(lines.len()));
        let named: usize = lines.iter().map(|line| line.0.len()).sum();
        let others = self.members.len() - named;
        NamedMembers {
            lines,
            rest: (others > 0).then(|| wording::more_members(others)),
        }
    }

    /// How to declare what its first few members find unknown.
    pub(super) fn declarations(&self) -> Vec<Text> {
        let members = self.members.iter();
        let lines: IndexSet<_> = members.flat_map(|it| &it.line_to_paste).collect();
        let named = lines.iter().take(named_count(lines.len()));
        named.map(|paste| wording::how_to_declare(paste)).collect()
    }
}

/// The groups, in the order of their first findings.
pub(super) fn grouped(findings: &[Finding]) -> Vec<FindingGroup<'_>> {
    let mut by_key: IndexMap<_, Vec<&Finding>, RandomState> = IndexMap::default();
    for (position, finding) in findings.iter().enumerate() {
        by_key
            .entry(group_key(finding, position))
            .or_default()
            .push(finding);
    }
    let mut groups = Vec::new();
    for members in by_key.into_values() {
        if members.len() >= smallest_group(members[0]) {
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

fn smallest_group(member: &Finding) -> usize {
    if is_misspelling(member.message.fact()) {
        SMALLEST_GROUP_OF_MISSPELLINGS
    } else {
        SMALLEST_GROUP
    }
}

/// Such a fact's cause is its word, in whichever table and column it is typed.
fn is_misspelling(fact: &Fact) -> bool {
    matches!(fact, Fact::MisspeltName(_) | Fact::MisspeltValue(_))
}

fn group_key(finding: &Finding, position: usize) -> GroupKey<'_> {
    let fact = finding.message.fact();
    let is_habit = HABITS.contains(&finding.rule);
    let cause = match fact.cause_key() {
        Some(cause) => cause,
        None if is_habit => CauseKey::Worded(finding.message.text().clone()),
        None => return GroupKey::Alone(position),
    };
    let (table, column) = if is_habit || is_misspelling(fact) {
        (None, None)
    } else {
        (finding.table.as_deref(), finding.column.as_deref())
    };
    GroupKey::SameCause {
        rule: finding.rule,
        severity: finding.severity,
        table,
        column,
        fact: discriminant(fact),
        cause,
        overlays: finding.message.overlays(),
    }
}

pub(super) fn count_findings<'a>(groups: impl IntoIterator<Item = &'a FindingGroup<'a>>) -> usize {
    groups.into_iter().map(|group| group.members.len()).sum()
}
