//! Runs a rule again where it failed, to learn what it read.
//!
//! An invariant may read a whole table. Each failure gets only the entries of it that can change
//! the finding, so that a table in which every row fails is not read once for each.

use std::collections::{HashMap, HashSet};

use super::reporter::{FailureReporter, MOST_CELLS_MARKED, RESULTS_SHOWN};
use crate::check::evaluate::{Evaluator, TraceEntry};
use crate::load::{LoadedCatalog, RowId};
use crate::schema::{Assertion, InvariantId};

pub(super) struct Tracer<'a> {
    catalog: &'a LoadedCatalog,
    reporter: &'a FailureReporter<'a>,
    evaluator: Evaluator<'a>,
    /// What each run may spend.
    fuel: u64,
    digests: HashMap<InvariantId, TraceDigest>,
}

/// The entries of an invariant's trace that a finding can depend on, by their positions.
#[derive(Default)]
struct TraceDigest {
    for_any_row: Vec<usize>,
    /// The first reading of each cell of a row.
    by_row: HashMap<RowId, Vec<usize>>,
}

/// A trace in which the invariants are being replaced by their entries.
#[derive(Default)]
struct FlatTrace<'a> {
    entries: Vec<TraceEntry<'a>>,
    replaced: HashSet<InvariantId>,
}

impl<'a> Tracer<'a> {
    pub(super) fn new(
        catalog: &'a LoadedCatalog,
        reporter: &'a FailureReporter<'a>,
        fuel: u64,
    ) -> Self {
        Self {
            catalog,
            reporter,
            evaluator: Evaluator::new(catalog, fuel),
            fuel,
            digests: HashMap::new(),
        }
    }

    /// What a rule reads and works out for some rows. It has no [`TraceEntry::Invariant`].
    pub(super) fn trace(&mut self, rule: &'a Assertion, rows: &'a [RowId]) -> Vec<TraceEntry<'a>> {
        self.evaluator.refuel(self.fuel);
        let entries = self.evaluator.trace(rule, rows);
        let mut flat = FlatTrace::default();
        self.flatten(entries, rows, &mut flat);
        flat.entries
    }

    fn flatten(&mut self, entries: Vec<TraceEntry<'a>>, rows: &[RowId], flat: &mut FlatTrace<'a>) {
        for entry in entries {
            let TraceEntry::Invariant(id) = entry else {
                flat.entries.push(entry);
                continue;
            };
            // A cell is marked once, so a second use need not repeat the cells of the rows.
            let is_first_use = flat.replaced.insert(id);
            let telling = self.telling_entries(id, if is_first_use { rows } else { &[] });
            self.flatten(telling, rows, flat);
        }
    }

    fn telling_entries(&mut self, id: InvariantId, rows: &[RowId]) -> Vec<TraceEntry<'a>> {
        let trace = self.evaluator.trace_of(id);
        let digest = self
            .digests
            .entry(id)
            .or_insert_with(|| TraceDigest::of(trace, self.catalog, self.reporter));
        let mut positions = digest.for_any_row.clone();
        positions.extend(
            rows.iter()
                .filter_map(|row| digest.by_row.get(row))
                .flatten(),
        );
        positions.sort_unstable();
        positions.dedup();
        positions.into_iter().map(|at| trace[at].clone()).collect()
    }
}

impl TraceDigest {
    fn of(
        trace: &[TraceEntry<'_>],
        catalog: &LoadedCatalog,
        reporter: &FailureReporter<'_>,
    ) -> Self {
        let mut digest = Self {
            for_any_row: last_results_and_invariants(trace),
            ..Self::default()
        };
        let mut cells = HashSet::new();
        let mut first_cells = HashSet::new();
        let mut has_wrong_cell = false;
        for (at, entry) in trace.iter().enumerate() {
            let TraceEntry::Read(value) = entry else {
                continue;
            };
            if !cells.insert((value.row, value.slot.origin())) {
                continue;
            }
            digest.by_row.entry(value.row).or_default().push(at);
            if first_cells.len() < MOST_CELLS_MARKED && first_cells.insert(value.location(catalog))
            {
                digest.for_any_row.push(at);
            }
            // One wrong cell is enough to keep the rule silent.
            if !has_wrong_cell && reporter.is_wrong_already(*value) {
                has_wrong_cell = true;
                digest.for_any_row.push(at);
            }
        }
        digest
    }
}

/// The positions of the results that may be shown. An inner invariant counts where it is first
/// used, for its cells, and where it is last used, for its results.
fn last_results_and_invariants(trace: &[TraceEntry<'_>]) -> Vec<usize> {
    let mut results = Vec::new();
    let mut uses: HashMap<InvariantId, Vec<usize>> = HashMap::new();
    for (at, entry) in trace.iter().enumerate() {
        match entry {
            TraceEntry::Result { .. } => results.push(at),
            TraceEntry::Invariant(id) => uses.entry(*id).or_default().push(at),
            TraceEntry::Read(_) => {}
        }
    }
    let mut positions: Vec<usize> = results.into_iter().rev().take(RESULTS_SHOWN).collect();
    for uses in uses.values() {
        positions.extend(uses.first());
        positions.extend(uses.iter().rev().take(RESULTS_SHOWN));
    }
    positions
}
