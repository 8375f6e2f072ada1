//! Findings that share a cause, gathered into one entry for people.

use indexmap::IndexMap;

use crate::diagnostic::{Finding, Text, text};

/// So few findings are easier to act on one by one.
const ALONE: usize = 3;
/// A group this small lists all its members; a larger one, half as many.
const LISTED: usize = 16;

/// One finding, or many with one cause.
pub(super) struct Group<'a>(pub(super) Vec<&'a Finding>);

impl<'a> Group<'a> {
    pub(super) fn first(&self) -> &'a Finding {
        self.0[0]
    }

    /// What the entry says.
    pub(super) fn headline(&self) -> Text {
        let (first, count) = (self.first(), self.0.len());
        let Some(cause) = first.message.cause().filter(|_| count > 1) else {
            return first.message.text().clone();
        };
        match [&first.table, &first.column]
            .into_iter()
            .flatten()
            .map(|name| &**name)
            .collect::<Vec<_>>()
            .join(".")
        {
            place if place.is_empty() => {
                text!("{cause} ({count} times)", "{cause} ({count}곳)", cause)
            }
            place => text!(
                "{cause} ({count} in `{place}`)",
                "{cause} (`{place}`, {count}곳)",
                cause
            ),
        }
    }

    /// The members that are named, and a line for the rest.
    pub(super) fn listed(&self) -> (&[&'a Finding], Option<Text>) {
        let (shown, rest) = self.0.split_at(if self.0.len() <= LISTED {
            self.0.len()
        } else {
            LISTED / 2
        });
        let more = rest.len();
        (
            shown,
            (more > 0).then(|| text!("and {more} more", "외 {more}곳")),
        )
    }
}

/// The entries, in the order of their first findings.
pub(super) fn grouped(findings: &[Finding]) -> Vec<Group<'_>> {
    let mut groups: IndexMap<_, Vec<&Finding>, foldhash::fast::RandomState> = IndexMap::default();
    for (at, finding) in findings.iter().enumerate() {
        // A finding with no cause is told apart by its position, and so stays alone.
        let cause = finding.message.cause().ok_or(at);
        let shared = (
            finding.rule,
            finding.severity,
            &finding.table,
            &finding.column,
            cause,
        );
        groups.entry(shared).or_default().push(finding);
    }
    let split = |members: Vec<_>| {
        if members.len() > ALONE {
            vec![Group(members)]
        } else {
            members
                .into_iter()
                .map(|member| Group(vec![member]))
                .collect()
        }
    };
    let mut entries: Vec<Group<'_>> = groups.into_values().flat_map(split).collect();
    entries.sort_by_key(|group| &group.first().location);
    entries
}
