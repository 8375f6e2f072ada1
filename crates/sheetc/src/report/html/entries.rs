//! The findings that the page lists, and the marks on the cells of those it does not.

use std::{cmp::Reverse, collections::HashMap};

use serde_json::{Value, json};

use super::{NAME, excerpt::Excerpt, shown};
use crate::diagnostic::{Finding, Language, Text};
use crate::report::group::{Group, grouped};
use crate::report::{ReportView, snippet};

const MOST_GROUPS: usize = 2000;
/// Of one group. Each group lists at least its first member.
const MOST_MEMBERS: usize = 200;
/// Of all groups together.
const MOST_LISTED: usize = 3000;
const MOST_MARKS: usize = 4000;
const MOST_RELATED: usize = 3;
const LONGEST_MESSAGE: usize = 600;

pub(super) struct Entries<'a> {
    report: &'a ReportView<'a>,
    /// Each with how many of its members are listed.
    groups: Vec<(Group<'a>, usize)>,
}

fn say(text: &Text, language: Language) -> String {
    shown(text.get(language), LONGEST_MESSAGE)
}

impl<'a> Entries<'a> {
    /// Picks the findings to list, errors first, and keeps their rows.
    pub(super) fn choose(report: &'a ReportView<'a>, excerpt: &mut Excerpt<'_>) -> Self {
        let mut groups = grouped(report.findings);
        groups.sort_by_key(|group| Reverse(group.first().severity));
        let mut room = MOST_LISTED;
        let mut share = |at: usize, group: Group<'a>| {
            let listed = if at < MOST_GROUPS {
                group.0.len().min(MOST_MEMBERS).min(room / 8).max(1)
            } else {
                0
            };
            room = room.saturating_sub(listed.saturating_sub(1));
            (group, listed)
        };
        let groups: Vec<_> = groups
            .into_iter()
            .enumerate()
            .map(|(at, group)| share(at, group))
            .collect();
        for finding in groups
            .iter()
            .flat_map(|(group, listed)| &group.0[..*listed])
        {
            let related = finding
                .related
                .iter()
                .take(MOST_RELATED)
                .map(|related| &related.location);
            for location in [&finding.location].into_iter().chain(related) {
                if let Some(spot) = excerpt.spot(finding.table.as_deref(), location) {
                    excerpt.keep(spot);
                }
            }
        }
        Self { report, groups }
    }

    /// The groups. Those that are not listed are only counted, in one for each severity, rule and table.
    pub(super) fn groups(&self, excerpt: &Excerpt<'_>, language: Language) -> Vec<Value> {
        let mut out: Vec<Value> = Vec::new();
        let mut rest = HashMap::new();
        for (group, listed) in &self.groups {
            let first = group.first();
            if *listed == 0 {
                let at = *rest
                    .entry((first.severity.word(), first.rule(), &first.table))
                    .or_insert(out.len());
                if let Some(counted) = out.get_mut(at) {
                    counted["count"] =
                        json!(counted["count"].as_u64().unwrap_or(0) + group.0.len() as u64);
                    continue;
                }
            }
            let members = group.0[..*listed]
                .iter()
                .map(|member| self.member(member, excerpt, language));
            out.push(json!({
                "severity": level(first),
                "rule": first.rule(),
                "table": first.table.as_deref().map(|table| shown(table, NAME)),
                "headline": (*listed > 0).then(|| say(&group.headline(), language)),
                "count": group.0.len(),
                "members": members.collect::<Vec<_>>(),
            }));
        }
        out
    }

    fn member(&self, finding: &Finding, excerpt: &Excerpt<'_>, language: Language) -> Value {
        let table = finding.table.as_deref();
        let related = finding.related.iter().take(MOST_RELATED).map(|related| {
            json!({
                "place": shown(&related.location.to_string(), NAME),
                "at": excerpt.spot(table, &related.location),
                "message": say(&related.relation.text(), language),
            })
        });
        let source = finding
            .location
            .span
            .and_then(|_| snippet::of(self.report.catalog, finding));
        json!({
            "place": shown(&finding.location.to_string(), NAME),
            "at": excerpt.spot(table, &finding.location),
            "message": say(finding.message.text(), language),
            "advice": finding.advice().map(|advice| say(&advice, language)),
            "related": related.collect::<Vec<_>>(),
            "source": source.and_then(|source| Some(format!("{}\n{}", source.lines.first()?.1, source.marks))),
        })
    }

    /// The findings that are not listed but whose rows are shown. Later ones go without their messages.
    pub(super) fn marks(&self, excerpt: &Excerpt<'_>, language: Language) -> Vec<Value> {
        let unlisted = self
            .groups
            .iter()
            .flat_map(|(group, listed)| &group.0[*listed..]);
        let placed = unlisted
            .filter_map(|one| Some((excerpt.spot(one.table.as_deref(), &one.location)?, one)));
        let mut seen = std::collections::HashSet::new();
        placed
            .filter(|(spot, _)| excerpt.has(*spot) && seen.insert(*spot))
            .enumerate()
            .map(|(count, (spot, one))| {
                json!([
                    spot,
                    level(one),
                    if count < MOST_MARKS {
                        say(&one.advised(), language)
                    } else {
                        one.rule().into()
                    }
                ])
            })
            .collect()
    }
}

fn level(finding: &Finding) -> String {
    finding.severity.word().en
}
