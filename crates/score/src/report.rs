//! Adds up cards, and prints them as plain tables.

use std::collections::BTreeMap;
use std::fmt::{self, Display, Formatter};

use serde::Serialize;

use crate::card::Card;
use crate::disguise::Disguise;
use crate::plant::{FaultKind, Verdict};
use crate::truth::Agreement;

const LABEL_WIDTH: usize = 22;
const FIGURE_WIDTH: usize = 11;

/// Which lists follow a folder's table.
#[derive(Clone, Copy, clap::Args)]
pub struct Listing {
    /// List each cause of an error or a warning once, with its cell and message
    #[arg(long)]
    alarms: bool,
    /// List each missed fault, key, reference and type, and what each disguise changed
    #[arg(long)]
    missed: bool,
}

#[derive(Clone, Copy, Default, Serialize)]
struct FaultCounts {
    planted: usize,
    found: usize,
    only_noted: usize,
}

impl FaultCounts {
    fn count(&mut self, verdict: Verdict) {
        self.planted += 1;
        self.found += usize::from(verdict == Verdict::Found);
        self.only_noted += usize::from(verdict == Verdict::OnlyNoted);
    }
}

#[derive(Default, Serialize)]
struct AlarmCounts {
    errors: usize,
    warnings: usize,
    causes: usize,
}

#[derive(Default, Serialize)]
struct DisguiseCounts {
    tried: usize,
    same: usize,
    changes: usize,
}

/// The figures of one card or of several.
#[derive(Default, Serialize)]
pub struct Totals {
    faults: BTreeMap<FaultKind, FaultCounts>,
    all_faults: FaultCounts,
    side_effects: usize,
    alarms: Option<AlarmCounts>,
    keys: Agreement,
    references: Agreement,
    types: Agreement,
    disguises: BTreeMap<Disguise, DisguiseCounts>,
}

impl Totals {
    pub fn of<'a>(cards: impl IntoIterator<Item = &'a Card>) -> Self {
        let mut totals = Self::default();
        for card in cards {
            totals.add(card);
        }
        totals
    }

    fn add(&mut self, card: &Card) {
        if let Some(planted) = &card.planted {
            for trial in &planted.trials {
                self.faults
                    .entry(trial.kind)
                    .or_default()
                    .count(trial.verdict);
                self.all_faults.count(trial.verdict);
            }
            self.side_effects += planted.side_effects.len();
        }
        if let Some(alarms) = &card.alarms {
            let counts = self.alarms.get_or_insert_default();
            counts.errors += alarms.errors;
            counts.warnings += alarms.warnings;
            counts.causes += alarms.causes.len();
        }
        if let Some(truth) = &card.truth {
            self.keys.add(truth.keys);
            self.references.add(truth.references);
            self.types.add(truth.types);
        }
        for disguised in &card.disguises {
            let counts = self.disguises.entry(disguised.disguise).or_default();
            counts.tried += 1;
            counts.same += usize::from(disguised.changes.is_empty());
            counts.changes += disguised.changes.len();
        }
    }

    fn write_faults(&self, out: &mut Formatter) -> fmt::Result {
        if self.faults.is_empty() {
            return Ok(());
        }
        line(
            out,
            "Faults",
            &[&"planted", &"found", &"only noted", &"share"],
        )?;
        let kinds = self
            .faults
            .iter()
            .map(|(kind, counts)| (kind.name(), counts));
        for (name, counts) in kinds.chain([("all", &self.all_faults)]) {
            let share = percent(counts.found, counts.planted);
            let figures: [&dyn Display; _] =
                [&counts.planted, &counts.found, &counts.only_noted, &share];
            line(out, &format!("  {name}"), &figures)?;
        }
        line(out, "  side effects", &[&self.side_effects])
    }

    fn write_alarms(&self, out: &mut Formatter) -> fmt::Result {
        let Some(counts) = &self.alarms else {
            return Ok(());
        };
        line(out, "Alarms", &[&"errors", &"warnings", &"causes"])?;
        line(
            out,
            "  with none planted",
            &[&counts.errors, &counts.warnings, &counts.causes],
        )
    }

    fn write_truth(&self, out: &mut Formatter) -> fmt::Result {
        let mut rows = vec![
            ("  keys", self.keys),
            ("  references", self.references),
            ("  types", self.types),
        ];
        rows.retain(|(_, counts)| counts.known + counts.inferred > 0);
        if !rows.is_empty() {
            line(
                out,
                "Schema",
                &[&"known", &"inferred", &"right", &"recall", &"precision"],
            )?;
        }
        for (name, counts) in rows {
            let recall = percent(counts.right, counts.known);
            let precision = percent(counts.right, counts.inferred);
            line(
                out,
                name,
                &[
                    &counts.known,
                    &counts.inferred,
                    &counts.right,
                    &recall,
                    &precision,
                ],
            )?;
        }
        Ok(())
    }

    fn write_disguises(&self, out: &mut Formatter) -> fmt::Result {
        if !self.disguises.is_empty() {
            line(out, "Disguises", &[&"tried", &"same", &"changes"])?;
        }
        for (disguise, counts) in &self.disguises {
            let label = format!("  {}", disguise.name());
            line(out, &label, &[&counts.tried, &counts.same, &counts.changes])?;
        }
        Ok(())
    }
}

impl Display for Totals {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        self.write_faults(out)?;
        self.write_alarms(out)?;
        self.write_truth(out)?;
        self.write_disguises(out)
    }
}

fn line(out: &mut Formatter, label: &str, figures: &[&dyn Display]) -> fmt::Result {
    write!(out, "{label:LABEL_WIDTH$}")?;
    for figure in figures {
        write!(out, "{figure:>FIGURE_WIDTH$}")?;
    }
    writeln!(out)
}

fn percent(part: usize, whole: usize) -> String {
    if whole == 0 {
        return "-".to_owned();
    }
    format!("{:.0}%", 100.0 * part as f64 / whole as f64)
}

/// A folder's table, and the lists that were asked for.
pub fn card_text(card: &Card, listing: Listing) -> String {
    let mut lines = Vec::new();
    if listing.alarms {
        let causes = card.alarms.iter().flat_map(|alarms| &alarms.causes);
        lines.extend(causes.map(|cause| format!("alarm: {cause}\n")));
    }
    if listing.missed {
        lines.extend(shortfalls(card).into_iter().map(|line| line + "\n"));
    }
    format!(
        "== {}\n{}{}",
        card.folder,
        Totals::of([card]),
        lines.concat()
    )
}

fn shortfalls(card: &Card) -> Vec<String> {
    let mut lines = Vec::new();
    if let Some(planted) = &card.planted {
        for trial in &planted.trials {
            let verdict = match trial.verdict {
                Verdict::Found => continue,
                Verdict::OnlyNoted => "only noted",
                Verdict::Missed => "missed",
            };
            lines.push(format!("{verdict} {}: {}", trial.kind.name(), trial.fault));
        }
        lines.extend(
            planted
                .side_effects
                .iter()
                .map(|cause| format!("side effect: {cause}")),
        );
    }
    if let Some(truth) = &card.truth {
        lines.extend(truth.differences.iter().cloned());
    }
    for disguised in &card.disguises {
        let name = disguised.disguise.name();
        lines.extend(
            disguised
                .changes
                .iter()
                .map(|change| format!("with {name}, {change}")),
        );
    }
    lines
}
