//! The findings, in blocks. The first block has the start of the list, which the page draws at once.

use std::cmp::Reverse;

use serde::Serialize;

use super::packed::{Packed, pack_within, runs_of};
use super::sheets::{PageCell, PageSheets};
use super::user_text::{Prose, shown_message, shown_value};
use crate::diagnostic::{Finding, Language};
use crate::load::LoadedCatalog;
use crate::report::group::{FindingGroup, grouped};
use crate::report::{snippet, wording};

const MOST_BYTES: usize = 5_000_000;
const FINDINGS_IN_BLOCK: usize = 2000;
/// So many members of every group come before the further members of any.
const FIRST_MEMBERS: usize = 20;

/// Some members of a group that follow each other.
struct GroupSlice<'a> {
    /// The group's position in the list.
    id: usize,
    /// The group, in its first slice only.
    opens: Option<&'a FindingGroup<'a>>,
    members: &'a [&'a Finding],
}

#[derive(Serialize)]
struct PageSlice {
    id: usize,
    group: Option<PageGroup>,
    members: Vec<PageFinding>,
}

#[derive(Serialize)]
struct PageGroup {
    severity: String,
    rule: &'static str,
    headline: Prose,
}

#[derive(Serialize)]
struct PageFinding {
    file: String,
    table: Option<String>,
    column: Option<String>,
    header: Option<String>,
    key: Option<String>,
    place: String,
    at: Option<PageCell>,
    message: Prose,
    advice: Option<Prose>,
    related: Vec<PageRelated>,
    source: Option<String>,
}

#[derive(Serialize)]
struct PageRelated {
    place: String,
    at: Option<PageCell>,
    message: Prose,
}

/// Errors come first.
pub(super) fn blocks(
    findings: &[Finding],
    sheets: &PageSheets<'_>,
    language: Language,
) -> Vec<Option<Packed>> {
    let mut groups = grouped(findings);
    groups.sort_by_key(|group| Reverse(group.first().severity));
    let runs = runs_of(slices(&groups), FINDINGS_IN_BLOCK, |it| it.members.len());
    pack_within(MOST_BYTES, &runs, |run| {
        Vec::from_iter(run.iter().map(|slice| slice.for_page(sheets, language)))
    })
}

fn slices<'a>(groups: &'a [FindingGroup<'a>]) -> Vec<GroupSlice<'a>> {
    let mut first_slices = Vec::new();
    let mut further_slices = Vec::new();
    for (id, group) in groups.iter().enumerate() {
        let all = group.members();
        let (first, further) = all.split_at(all.len().min(FIRST_MEMBERS));
        first_slices.push(GroupSlice {
            id,
            opens: Some(group),
            members: first,
        });
        for members in further.chunks(FINDINGS_IN_BLOCK) {
            further_slices.push(GroupSlice {
                id,
                opens: None,
                members,
            });
        }
    }
    first_slices.extend(further_slices);
    first_slices
}

impl GroupSlice<'_> {
    fn for_page(&self, sheets: &PageSheets<'_>, language: Language) -> PageSlice {
        let members = self.members.iter();
        PageSlice {
            id: self.id,
            group: self.opens.map(|group| page_group(group, language)),
            members: Vec::from_iter(members.map(|it| page_finding(it, sheets, language))),
        }
    }
}

fn page_group(group: &FindingGroup<'_>, language: Language) -> PageGroup {
    PageGroup {
        severity: group.first().severity.to_string(),
        rule: group.first().rule(),
        headline: shown_message(&group.headline(), language),
    }
}

fn page_finding(finding: &Finding, sheets: &PageSheets<'_>, language: Language) -> PageFinding {
    let table = finding.table.as_deref();
    let at = sheets.cell_at(table, &finding.location);
    let header = at.and_then(|cell| sheets.get(cell.sheet).header_over(cell));
    let related = finding.related.iter().map(|other| PageRelated {
        place: shown_value(&other.location.to_string()),
        at: sheets.cell_at(table, &other.location),
        message: shown_message(&other.relation.text(), language),
    });
    PageFinding {
        file: shown_value(finding.file()),
        table: table.map(shown_value),
        column: finding.column.as_deref().map(shown_value),
        header: header.as_deref().map(shown_value),
        key: finding.row_key.as_deref().map(shown_value),
        place: shown_value(&finding.location.to_string()),
        at,
        message: shown_message(finding.message.text(), language),
        advice: wording::advice(finding).map(|advice| shown_message(&advice, language)),
        related: related.collect(),
        source: marked_source_line(sheets.catalog, finding),
    }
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
