//! The findings that the page lists, and the marks on the cells of those it does not.

use std::cmp::Reverse;
use std::collections::HashSet;

use indexmap::IndexMap;
use serde::Serialize;
use serde_json::{Value, json};

use super::excerpt::{Excerpt, PageCell};
use super::user_text::{shown_message, shown_value};
use crate::diagnostic::{Finding, Language};
use crate::load::LoadedCatalog;
use crate::report::group::{FindingGroup, grouped};
use crate::report::{snippet, wording};

/// Later groups are only counted.
const MOST_GROUPS: usize = 2000;
/// Of one group. Each group lists at least its first member.
const MOST_MEMBERS: usize = 200;
/// Of all groups together, besides their first members.
const MOST_FURTHER_MEMBERS: usize = 3000;
/// A group takes at most one part in so many of the room that is left, so that later ones get some.
const SHARE_OF_ROOM: usize = 8;
/// Later marks give only the rule's name.
const MOST_MARKS_WITH_MESSAGES: usize = 4000;
const MOST_RELATED: usize = 3;

pub(super) struct FindingList<'a> {
    listed: Vec<ListedGroup<'a>>,
    only_counted: Vec<FindingGroup<'a>>,
}

struct ListedGroup<'a> {
    group: FindingGroup<'a>,
    /// How many of its members are listed.
    shown: usize,
}

#[derive(Serialize)]
pub(super) struct PageGroup {
    severity: String,
    rule: &'static str,
    table: Option<String>,
    headline: Option<String>,
    count: usize,
    members: Vec<Value>,
}

impl PageGroup {
    /// A group with no members yet, for findings like this one.
    fn like(finding: &Finding) -> Self {
        Self {
            severity: finding.severity.to_string(),
            rule: finding.rule(),
            table: finding.table.as_deref().map(shown_value),
            headline: None,
            count: 0,
            members: Vec::new(),
        }
    }
}

impl<'a> ListedGroup<'a> {
    fn shown_members(&self) -> &[&'a Finding] {
        &self.group.members()[..self.shown]
    }

    fn other_members(&self) -> &[&'a Finding] {
        &self.group.members()[self.shown..]
    }
}

impl<'a> FindingList<'a> {
    /// Picks the findings to list, errors first.
    pub(super) fn choose(findings: &'a [Finding]) -> Self {
        let mut groups = grouped(findings);
        groups.sort_by_key(|group| Reverse(group.first().severity));
        let only_counted = groups.split_off(groups.len().min(MOST_GROUPS));

        let mut room = MOST_FURTHER_MEMBERS;
        let mut listed = Vec::new();
        for group in groups {
            let allowed = (room / SHARE_OF_ROOM).clamp(1, MOST_MEMBERS);
            let shown = group.members().len().min(allowed);
            room -= shown - 1;
            listed.push(ListedGroup { group, shown });
        }
        Self {
            listed,
            only_counted,
        }
    }

    /// Keeps the cells to which the list will lead.
    pub(super) fn keep_cells(&self, excerpt: &mut Excerpt<'_>) {
        for finding in self.listed.iter().flat_map(ListedGroup::shown_members) {
            let related = finding.related.iter().take(MOST_RELATED);
            let related = related.map(|related| &related.location);
            for location in std::iter::once(&finding.location).chain(related) {
                if let Some(cell) = excerpt.cell_at(finding.table.as_deref(), location) {
                    excerpt.keep(cell);
                }
            }
        }
    }

    pub(super) fn groups(&self, excerpt: &Excerpt<'_>, language: Language) -> Vec<PageGroup> {
        let mut groups = Vec::new();
        for listed in &self.listed {
            let members = listed.shown_members().iter();
            groups.push(PageGroup {
                headline: Some(shown_message(&listed.group.headline(), language)),
                count: listed.group.members().len(),
                members: members
                    .map(|finding| member(finding, excerpt, language))
                    .collect(),
                ..PageGroup::like(listed.group.first())
            });
        }
        groups.extend(self.counts());
        groups
    }

    /// The groups that are only counted, merged into one for each severity, rule and table.
    fn counts(&self) -> impl Iterator<Item = PageGroup> {
        let mut merged = IndexMap::new();
        for group in &self.only_counted {
            let first = group.first();
            let key = (first.severity, first.rule, &first.table);
            let total = merged.entry(key).or_insert_with(|| PageGroup::like(first));
            total.count += group.members().len();
        }
        merged.into_values()
    }

    /// A mark for each cell on the page that has a finding which is not listed.
    pub(super) fn marks(&self, excerpt: &Excerpt<'_>, language: Language) -> Vec<Value> {
        let of_listed = self.listed.iter().flat_map(ListedGroup::other_members);
        let of_counted = self.only_counted.iter().flat_map(FindingGroup::members);
        let mut marked: HashSet<PageCell> = HashSet::new();
        let mut marks = Vec::new();
        for finding in of_listed.chain(of_counted) {
            let Some(cell) = excerpt.cell_at(finding.table.as_deref(), &finding.location) else {
                continue;
            };
            if !excerpt.has(cell) || !marked.insert(cell) {
                continue;
            }
            let message = if marks.len() < MOST_MARKS_WITH_MESSAGES {
                shown_message(&wording::message_with_advice(finding), language)
            } else {
                finding.rule().to_owned()
            };
            marks.push(json!([cell, finding.severity.to_string(), message]));
        }
        marks
    }
}

fn member(finding: &Finding, excerpt: &Excerpt<'_>, language: Language) -> Value {
    let table = finding.table.as_deref();
    let mut related = Vec::new();
    for other in finding.related.iter().take(MOST_RELATED) {
        related.push(json!({
            "place": shown_value(&other.location.to_string()),
            "at": excerpt.cell_at(table, &other.location),
            "message": shown_message(&other.relation.text(), language),
        }));
    }
    json!({
        "place": shown_value(&finding.location.to_string()),
        "at": excerpt.cell_at(table, &finding.location),
        "message": shown_message(finding.message.text(), language),
        "advice": wording::advice(finding).map(|advice| shown_message(&advice, language)),
        "related": related,
        "source": marked_source_line(excerpt.catalog, finding),
    })
}

/// The page has no grid for a project file, so a finding there brings its line and its carets.
fn marked_source_line(catalog: &LoadedCatalog, finding: &Finding) -> Option<String> {
    let is_in_project_file = finding.location.span.is_some();
    if !is_in_project_file {
        return None;
    }
    let snippet = snippet::of(catalog, finding)?;
    Some(format!(
        "{}\n{}",
        snippet.lines.first()?.text,
        snippet.marks
    ))
}
