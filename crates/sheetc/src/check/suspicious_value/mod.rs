//! `suspicious-value`: a value can be read, but the rest of its table suggests that it is a slip.

mod crossed_ranges;
mod key_patterns;
mod labels;
mod likeness;
mod misspelt_words;
mod near_texts;
mod near_twins;
mod precedents;
mod range_names;
mod range_tally;

use std::cmp::Reverse;

use rayon::prelude::*;

use self::precedents::ProjectLabels;
use super::input::CheckInput;
use crate::diagnostic::{Finding, Rule};
use crate::load::LoadedCatalog;

pub(super) fn check(CheckInput { catalog, .. }: CheckInput<'_>) -> Vec<Finding> {
    let (mut findings, ranges) =
        rayon::join(|| odd_texts(catalog), || crossed_ranges::find(catalog));
    findings.extend(ranges);
    findings
}

/// One slip may show in several ways, and is reported in the surest.
fn odd_texts(catalog: &LoadedCatalog) -> Vec<Finding> {
    let columns = labels::of_each_column(catalog);
    let project = ProjectLabels::new(&columns);
    let twins = columns.par_iter();
    let mut findings: Vec<Finding> = twins
        .flat_map_iter(|labels| near_twins::find(catalog, labels, &project))
        .collect();
    findings.extend(key_patterns::find(catalog));
    findings.extend(misspelt_words::find(catalog, &columns));
    findings.sort_by(|a, b| identity(a).cmp(&identity(b)).then(rank(a).cmp(&rank(b))));
    findings.dedup_by(|a, b| identity(a) == identity(b));
    findings
}

/// Inference suspects some values too. Of sorted findings about one value, only the surest stays.
pub(super) fn keep_the_surest(sorted: &mut Vec<Finding>) {
    let is_suspicion = |it: &Finding| it.rule == Rule::SuspiciousValue && it.value.is_some();
    sorted.dedup_by(|later, kept| {
        let is_repeat =
            is_suspicion(later) && is_suspicion(kept) && identity(later) == identity(kept);
        if is_repeat && later.severity > kept.severity {
            std::mem::swap(later, kept);
        }
        is_repeat
    });
}

fn identity(finding: &Finding) -> impl Ord {
    (&finding.location, &finding.value)
}

fn rank(finding: &Finding) -> impl Ord {
    Reverse(finding.severity)
}
