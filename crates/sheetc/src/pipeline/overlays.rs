//! Checks the base under each stack of overlays that is asked for, and reports each fault once.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use crate::check::{self, Checked};
use crate::diagnostic::{Finding, Location, Rule, Severity, Span};
use crate::files::Files;
use crate::load::{self, LoadedCatalog, OverlaySheets};
use crate::schema::{Output, OverlayId, OverlayStack, Schema};

/// Which overlays a run applies. Names that the schema does not have are passed over.
#[derive(Clone, Default)]
pub(crate) enum OverlayChoice {
    /// The data is the base's. Each overlay is tried on it, and so are those of each output.
    #[default]
    EachInTurn,
    /// The data has these. An output's data has its own first.
    Applied(Vec<String>),
    /// The data has these, and no other overlay is looked at.
    #[cfg(feature = "cli")]
    Only(Vec<String>),
}

/// The stacks that one run checks.
pub(super) struct Stacks {
    main: OverlayStack,
    /// Those that differ from the main one, by the names of their targets.
    of_outputs: Vec<(Option<String>, OverlayStack)>,
    /// All but the main one, each once and the shortest first.
    others: Vec<OverlayStack>,
    pub(super) sheets: OverlaySheets,
}

/// A stack's data, and what the checks found in it.
pub(super) struct Outcome {
    pub(super) catalog: Arc<LoadedCatalog>,
    pub(super) findings: Vec<Finding>,
    pub(super) checked: Option<Checked>,
}

impl Stacks {
    pub(super) fn new(schema: &Schema, choice: &OverlayChoice) -> Self {
        let all: Vec<OverlayId> = (0..schema.overlays.len()).map(OverlayId).collect();
        let named =
            |names: &[String]| Vec::from_iter(names.iter().filter_map(|it| schema.overlay(it)));
        match choice {
            OverlayChoice::EachInTurn => Self::of(schema, &[], &all, &schema.outputs),
            OverlayChoice::Applied(names) => {
                let mut stacks = Self::of(schema, &named(names), &[], &schema.outputs);
                stacks.sheets.opened = all;
                stacks
            }
            #[cfg(feature = "cli")]
            OverlayChoice::Only(names) => Self::of(schema, &named(names), &[], &[]),
        }
    }

    fn of(schema: &Schema, applied: &[OverlayId], alone: &[OverlayId], outputs: &[Output]) -> Self {
        let stack = |ids: &[OverlayId]| OverlayStack::new(&schema.overlays, ids.iter().copied());
        let main = stack(applied);
        let mut of_outputs = Vec::new();
        for output in outputs {
            let own = stack(&[&output.overlays, applied].concat());
            if own != main {
                of_outputs.push((output.target.clone(), own));
            }
        }
        let mut others: Vec<OverlayStack> = alone.iter().map(|id| stack(&[*id])).collect();
        for (_, own) in &of_outputs {
            if !others.contains(own) {
                others.push(own.clone());
            }
        }
        others.sort_by_key(|stack| stack.iter().count());

        let mut read = Vec::from_iter(others.iter().chain([&main]).flat_map(OverlayStack::iter));
        read.sort_by_key(|id| id.0);
        read.dedup();
        let opened = read.clone();
        Self {
            main,
            of_outputs,
            others,
            sheets: OverlaySheets { opened, read },
        }
    }

    /// `earlier` are the findings of the stages before the checks.
    pub(super) fn check(
        &self,
        base: Arc<LoadedCatalog>,
        earlier: Vec<Finding>,
        files: &dyn Files,
    ) -> Outcome {
        if self.main.is_empty() && self.others.is_empty() {
            return Outcome::of(base, earlier, files);
        }
        let mut main = Outcome::under(&self.main, &base, &earlier, files);
        let mut faults = Faults::default();
        if !self.main.is_empty() && !main.findings.is_empty() {
            // Only the base can show which of the faults are its own.
            let of_base = Outcome::of(base.clone(), earlier.clone(), files);
            faults.of_base = of_base.findings.iter().map(Fault::of).collect();
        }
        faults.add(std::mem::take(&mut main.findings), &self.main);

        let mut of_outputs = Vec::new();
        for stack in &self.others {
            let outcome = Outcome::under(stack, &base, &earlier, files);
            faults.add(outcome.findings, stack);
            for (target, _) in self.of_outputs.iter().filter(|(_, own)| own == stack) {
                of_outputs.extend(outcome.checked.clone().map(|it| (target.clone(), it)));
            }
        }
        main.findings = faults.into_findings(&base.schema);
        let passed = main
            .findings
            .iter()
            .all(|it| it.severity != Severity::Error);
        let checked = main.checked.take().filter(|_| passed);
        main.checked = checked.map(|checked| checked.with_outputs(of_outputs));
        main
    }
}

impl Outcome {
    fn of(catalog: Arc<LoadedCatalog>, earlier: Vec<Finding>, files: &dyn Files) -> Self {
        let (findings, checked) = check::run(&catalog, earlier, files);
        Self {
            catalog,
            findings,
            checked,
        }
    }

    fn under(
        stack: &OverlayStack,
        base: &Arc<LoadedCatalog>,
        earlier: &[Finding],
        files: &dyn Files,
    ) -> Self {
        if stack.is_empty() {
            return Self::of(base.clone(), earlier.to_vec(), files);
        }
        let (catalog, own) = load::apply_overlays(base, stack);
        Self::of(Arc::new(catalog), [earlier, &own].concat(), files)
    }
}

/// What makes two findings under different overlays one.
#[derive(PartialEq, Eq, Hash)]
struct Fault {
    location: Location,
    span_in_cell: Option<Span>,
    rule: Rule,
    gist: String,
}

impl Fault {
    fn of(finding: &Finding) -> Self {
        Self {
            location: finding.location.clone(),
            span_in_cell: finding.span_in_cell,
            rule: finding.rule,
            gist: finding.message.gist(),
        }
    }
}

#[derive(Default)]
struct Faults {
    of_base: HashSet<Fault>,
    /// The position of each fault's first finding.
    positions: HashMap<Fault, usize>,
    found: Vec<FoundFault>,
}

struct FoundFault {
    finding: Finding,
    /// The overlays that cause it. There are none if the base has it too.
    overlays: Vec<OverlayId>,
}

impl Faults {
    fn add(&mut self, findings: Vec<Finding>, stack: &OverlayStack) {
        let mut new = Vec::new();
        for finding in findings {
            let fault = Fault::of(&finding);
            if let Some(position) = self.positions.get(&fault) {
                let causes = &mut self.found[*position].overlays;
                if !causes.is_empty() && !stack.iter().any(|id| causes.contains(&id)) {
                    causes.extend(stack.iter());
                }
                continue;
            }
            let causes = stack.iter().filter(|_| !self.of_base.contains(&fault));
            let overlays = causes.collect();
            new.push((fault, self.found.len()));
            self.found.push(FoundFault { finding, overlays });
        }
        // The findings of one stack are never taken for each other.
        self.positions.extend(new);
    }

    fn into_findings(self, schema: &Schema) -> Vec<Finding> {
        let mut findings = Vec::new();
        for FoundFault { finding, overlays } in self.found {
            let names = overlays.iter().map(|id| schema.overlays[id.0].name.clone());
            findings.push(finding.under_overlays(names.collect()));
        }
        findings.sort_by(|a, b| (&a.location, a.rule).cmp(&(&b.location, b.rule)));
        findings
    }
}
