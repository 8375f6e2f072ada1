//! Disguises a set, and reports what that changes in sheetc's findings, keys and references.

mod habits;

use std::collections::BTreeSet;

use serde::Serialize;

pub use self::habits::Disguise;
use crate::Outcome;
use crate::alarms::Alarms;
use crate::schema::Schema;
use crate::set::Set;
use crate::sheetc::{Finding, Sheetc, only_in};

/// What sheetc makes of a set.
struct Reading<'a> {
    set: &'a Set,
    findings: &'a [Finding],
    inferred: Schema,
}

#[derive(Serialize)]
pub struct Disguised {
    pub disguise: Disguise,
    pub changes: Vec<String>,
}

/// Tries each disguise on its own. `findings` is what sheetc finds in `set` as it is.
pub fn score(
    sheetc: &Sheetc,
    set: &Set,
    schema: &Schema,
    findings: &[Finding],
) -> Outcome<Vec<Disguised>> {
    let before = Reading {
        set,
        findings,
        inferred: sheetc.infer(set)?,
    };
    let mut results = Vec::new();
    for disguise in Disguise::ALL {
        let Some(disguised) = disguise.apply(set, schema) else {
            continue;
        };
        // A disguise that sheetc cannot read at all is a result, not a failure of the scorecard.
        let changes = changes(sheetc, &before, &disguised);
        let changes = changes.unwrap_or_else(|error| vec![error.to_string()]);
        results.push(Disguised { disguise, changes });
    }
    Ok(results)
}

fn changes(sheetc: &Sheetc, before: &Reading, disguised: &Set) -> Outcome<Vec<String>> {
    let after = Reading {
        set: disguised,
        findings: &sheetc.check(disguised)?,
        inferred: sheetc.infer(disguised)?,
    };
    let mut changes = changed_keys(before, &after);
    changes.extend(changed_references(before, &after));
    for cause in Alarms::of(only_in(after.findings, before.findings), before.set).causes {
        changes.push(format!("new: {cause}"));
    }
    for cause in Alarms::of(only_in(before.findings, after.findings), before.set).causes {
        changes.push(format!("lost: {cause}"));
    }
    Ok(changes)
}

fn changed_keys(before: &Reading, after: &Reading) -> Vec<String> {
    let mut changes = Vec::new();
    for sheet in before.set.ids() {
        if before.inferred.keys.get(&sheet) != after.inferred.keys.get(&sheet) {
            changes.push(format!(
                "key: {} had {}, and has {}",
                before.set.sheet_name(sheet),
                before.inferred.key_name(before.set, sheet),
                after.inferred.key_name(after.set, sheet),
            ));
        }
    }
    changes
}

fn changed_references(before: &Reading, after: &Reading) -> Vec<String> {
    let old = &before.inferred;
    let new = &after.inferred;
    let columns: BTreeSet<_> = old.references.keys().chain(new.references.keys()).collect();
    let mut changes = Vec::new();
    for &column in columns {
        if old.references.get(&column) != new.references.get(&column) {
            changes.push(format!(
                "reference: {} referred to {}, and refers to {}",
                old.column_name(before.set, column),
                old.targets_name(before.set, column),
                new.targets_name(before.set, column),
            ));
        }
    }
    changes
}
