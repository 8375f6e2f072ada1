//! Counts of what came out, printed as a table with bars beside the exact odds.

use std::{collections::BTreeMap, fmt};

use unicode_width::UnicodeWidthStr;

const BAR: usize = 30;
const MOST_ROWS: usize = 20;

#[derive(Default)]
struct Outcome {
    seen: u64,
    /// How often it should come in one trial.
    exact: Option<f64>,
    position: usize,
}

/// One table. Its figures are per trial: a chance, or a mean count if an outcome can repeat.
pub struct Tally {
    title: String,
    trials: u64,
    outcomes: BTreeMap<String, Outcome>,
    is_chance: bool,
}

impl Tally {
    /// A table of how likely each outcome is, in percent. Rows keep the order of their first mention.
    pub fn chances(title: &str) -> Self {
        Self {
            title: title.to_owned(),
            trials: 0,
            outcomes: BTreeMap::new(),
            is_chance: true,
        }
    }

    /// A table of how many of each thing one trial gives on average.
    pub fn means(title: &str) -> Self {
        Self {
            is_chance: false,
            ..Self::chances(title)
        }
    }

    fn outcome(&mut self, label: impl fmt::Display) -> &mut Outcome {
        let position = self.outcomes.len();
        self.outcomes
            .entry(label.to_string())
            .or_insert_with(|| Outcome {
                position,
                ..Outcome::default()
            })
    }

    /// States exact odds, which add up if an outcome is named more than once.
    pub fn expect(&mut self, odds: impl IntoIterator<Item = (impl fmt::Display, f64)>) {
        for (label, exact) in odds {
            *self.outcome(label).exact.get_or_insert(0.0) += exact;
        }
    }

    /// Records one trial, with how many of each thing came out of it.
    pub fn record_amounts(&mut self, amounts: impl IntoIterator<Item = (impl fmt::Display, u64)>) {
        self.trials += 1;
        amounts
            .into_iter()
            .for_each(|(label, amount)| self.outcome(label).seen += amount);
    }

    /// Records one trial, with what came out of it.
    pub fn record(&mut self, labels: impl IntoIterator<Item = impl fmt::Display>) {
        self.record_amounts(labels.into_iter().map(|label| (label, 1)));
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut rows: Vec<_> = self
            .outcomes
            .iter()
            .filter(|(_, row)| row.seen > 0 || row.exact > Some(0.0))
            .collect();
        let (long, all) = (
            rows.len() > MOST_ROWS && self.outcomes.len() > 2 * MOST_ROWS,
            rows.len(),
        );
        rows.sort_by_key(|(_, row)| {
            (
                std::cmp::Reverse(if long { row.seen } else { 0 }),
                row.position,
            )
        });
        rows.truncate(if long { MOST_ROWS } else { all });
        let width = rows
            .iter()
            .map(|(label, _)| label.width() + 2)
            .chain([self.title.width()])
            .max()
            .unwrap_or(0);
        let padded = |text: &str| format!("{text}{}", " ".repeat(width - text.width()));
        let figure = |rate: f64| {
            if self.is_chance {
                format!("{:.2}%", rate * 100.0)
            } else {
                format!("{rate:.3}")
            }
        };
        let most = rows
            .iter()
            .map(|(_, row)| row.seen)
            .max()
            .unwrap_or(0)
            .max(1);
        writeln!(
            f,
            "{}  {:>12}  {:>10}  {:>10}",
            padded(&self.title),
            "count",
            if self.is_chance { "seen" } else { "mean" },
            "exact"
        )?;
        for (label, row) in &rows {
            let seen = figure(row.seen as f64 / self.trials.max(1) as f64);
            let exact = row.exact.map_or_else(|| "-".to_owned(), figure);
            let bar = "█".repeat((row.seen as f64 / most as f64 * BAR as f64).ceil() as usize);
            writeln!(
                f,
                "{}",
                format!(
                    "{}  {:>12}  {seen:>10}  {exact:>10}  {bar}",
                    padded(&format!("  {label}")),
                    row.seen
                )
                .trim_end()
            )?;
        }
        if long {
            writeln!(f, "  and {} rarer ones", all - rows.len())
        } else {
            Ok(())
        }
    }
}
