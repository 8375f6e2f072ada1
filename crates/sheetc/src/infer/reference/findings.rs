//! The findings of a reference that the project file does not state, and that so no check would see.

use std::collections::HashMap;
use std::sync::Arc;

use super::referring::{PlacedId, ReferringColumns};
use super::verdict::{ReferenceVerdict, may_be_key_of};
use crate::diagnostic::facts::Fact;
use crate::diagnostic::facts::dangling_ref::{DanglingRef, SearchedTables};
use crate::diagnostic::facts::doubtful_reference::DoubtfulReference;
use crate::diagnostic::facts::no_value_is_a_key::NoValueIsAKey;
use crate::diagnostic::{Finding, MOST_FINDINGS, Severity};
use crate::infer::id_value::{IdSet, IdValue};
use crate::infer::names::column_name;

/// If the reference is sure, each fault is a warning. All other misses are one note.
pub(super) fn of<'a>(
    referring: &ReferringColumns<'a>,
    verdict: &ReferenceVerdict<'a>,
) -> Vec<Finding> {
    let values = &verdict.values;
    if !referring.first_column().role.lies_in_sheet() {
        return Vec::new();
    }
    // Any other is an amount, a list that was not split, or a text among numbers, which is reported
    // as that.
    let best = verdict.targets[0];
    let is_an_id = |id: &&IdValue<'a>| {
        may_be_key_of(id, best) || (id.number().is_some() && best.column.holds_integers())
    };
    let wrong = values.slips.iter().chain(&values.lost);
    let mut faults: IdSet<'a> = wrong.filter(is_an_id).cloned().collect();
    let mut doubtful: IdSet<'a> = values.outsiders.iter().filter(is_an_id).cloned().collect();
    if !verdict.is_sure() {
        doubtful.append(&mut faults);
    }
    let mut findings = warnings(referring, verdict, &faults);
    findings.extend(note(referring, verdict, &doubtful));
    findings
}

fn warnings<'a>(
    referring: &ReferringColumns<'a>,
    verdict: &ReferenceVerdict<'a>,
    faults: &IdSet<'a>,
) -> Vec<Finding> {
    if faults.is_empty() {
        return Vec::new();
    }
    let names = verdict
        .targets
        .iter()
        .map(|it| it.table.name.as_str().into());
    let column = column_name(&verdict.targets[0].column.header);
    let searched = Arc::new(SearchedTables {
        tables: names.collect(),
        columns: Arc::new([column.into()]),
    });
    let suggestions: HashMap<_, _> = faults.iter().map(|id| (id, suggest(id, verdict))).collect();

    let mut findings = Vec::new();
    let faulty = referring.placed_ids().filter(|it| faults.contains(&it.id));
    for placed in faulty.take(MOST_FINDINGS) {
        let fact = DanglingRef::NoRow {
            key: placed.id.to_string(),
            searched: searched.clone(),
            why: None,
        };
        let finding = at(&placed, fact).with_severity(Severity::Warning);
        findings.push(finding.suggesting(suggestions[&placed.id]));
    }
    findings
}

/// One finding for all the `doubtful` values, at the first.
fn note<'a>(
    referring: &ReferringColumns<'a>,
    verdict: &ReferenceVerdict<'a>,
    doubtful: &IdSet<'a>,
) -> Option<Finding> {
    if doubtful.is_empty() {
        return None;
    }
    let first = referring
        .placed_ids()
        .find(|it| doubtful.contains(&it.id))?;
    let header = first.column.header.clone();
    let table = verdict.targets[0].table.name.clone();
    let values = &verdict.values;
    let finding = if values.found() == 0 {
        at(&first, NoValueIsAKey { header, table })
    } else {
        let fact = DoubtfulReference {
            header,
            table,
            first_miss: first.id.to_string(),
            misses: doubtful.len(),
            values: values.found() + values.missing(),
        };
        at(&first, fact)
    };
    Some(finding.with_severity(Severity::Note))
}

fn suggest<'a>(id: &IdValue<'_>, verdict: &ReferenceVerdict<'a>) -> Option<&'a str> {
    let text = id.text()?;
    verdict
        .targets
        .iter()
        .find_map(|target| target.suggest(text))
}

fn at(placed: &PlacedId<'_>, fact: impl Into<Fact>) -> Finding {
    Finding::new(fact, placed.row.locate(placed.col))
        .with_value(placed.id.to_string())
        .in_column(&column_name(&placed.column.header).into())
}
