//! Plants faults in a set, and counts those that sheetc finds.

mod fault;
mod plan;
mod references;
mod rows;
mod slip;
mod words;

use std::collections::BTreeSet;

use serde::Serialize;

pub use self::fault::{Fault, FaultKind};
pub use self::plan::{Planting, plan};
use crate::Outcome;
use crate::alarms::{Alarms, Cause};
use crate::schema::Schema;
use crate::set::Set;
use crate::sheetc::{Finding, Sheetc, only_in};

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Verdict {
    Found,
    OnlyNoted,
    Missed,
}

#[derive(Serialize)]
pub struct Trial {
    pub kind: FaultKind,
    pub fault: String,
    pub verdict: Verdict,
}

#[derive(Default, Serialize)]
pub struct Planted {
    pub trials: Vec<Trial>,
    /// New errors and warnings that lie at none of the faults.
    pub side_effects: Vec<Cause>,
}

impl Planted {
    /// `before` is what sheetc finds in `set` with nothing planted.
    pub fn score(
        sheetc: &Sheetc,
        set: &Set,
        schema: &Schema,
        before: &[Finding],
        planting: Planting,
    ) -> Outcome<Self> {
        let mut planted = Self::default();
        for run in plan(set, schema, planting) {
            let mut faulty = set.clone();
            for fault in &run {
                fault.plant(&mut faulty);
            }
            let after = sheetc.check(&faulty)?;
            let new = only_in(&after, before);
            for fault in &run {
                planted.trials.push(Trial {
                    kind: fault.kind,
                    fault: fault.describe(set, schema.header_rows[&fault.sheet]),
                    verdict: verdict(fault, &new),
                });
            }
            let places: BTreeSet<_> = run.iter().flat_map(Fault::places).map(Some).collect();
            let elsewhere = new
                .into_iter()
                .filter(|finding| !places.contains(&finding.place));
            planted
                .side_effects
                .extend(Alarms::of(elsewhere, set).causes);
        }
        planted.trials.sort_by_key(|trial| trial.kind);
        Ok(planted)
    }
}

pub fn verdict(fault: &Fault, new: &[&Finding]) -> Verdict {
    let places: BTreeSet<_> = fault.places().into_iter().map(Some).collect();
    let mut at_fault = new
        .iter()
        .filter(|finding| places.contains(&finding.place))
        .peekable();
    if at_fault.peek().is_none() {
        Verdict::Missed
    } else if at_fault.any(|finding| finding.is_alarm()) {
        Verdict::Found
    } else {
        Verdict::OnlyNoted
    }
}
