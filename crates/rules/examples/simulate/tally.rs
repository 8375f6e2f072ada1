//! Counts of what came out, printed as a table with bars beside the exact odds.

use std::{cmp::Reverse, collections::BTreeMap, fmt};

use unicode_width::UnicodeWidthStr;

/// The width of the most frequent outcome's bar, in characters.
const LONGEST_BAR: usize = 30;
/// A table with more outcomes than this is cut short, to about a screenful of its most frequent.
const MOST_OUTCOMES_IN_FULL: usize = 40;
const ROWS_WHEN_CUT: usize = 20;
const INDENT: &str = "  ";

/// One table. Its figures are per trial.
pub struct Tally {
    title: String,
    measure: Measure,
    trials: u64,
    counts: BTreeMap<String, Count>,
}

#[derive(Clone, Copy)]
enum Measure {
    /// How likely an outcome is.
    Chance,
    /// How many there are on average, for an outcome that can repeat.
    Mean,
}

/// What is known of one outcome.
#[derive(Default)]
struct Count {
    seen: u64,
    /// How often it should come in one trial.
    exact: Option<f64>,
    /// How many outcomes were mentioned before it.
    position: usize,
}

impl Tally {
    /// A table of how likely each outcome is, in percent. Rows keep the order of their first mention.
    pub fn chances(title: &str) -> Self {
        Self::new(title, Measure::Chance)
    }

    /// A table of how many of each thing one trial gives on average.
    pub fn means(title: &str) -> Self {
        Self::new(title, Measure::Mean)
    }

    fn new(title: &str, measure: Measure) -> Self {
        Self {
            title: title.to_owned(),
            measure,
            trials: 0,
            counts: BTreeMap::new(),
        }
    }

    /// States exact odds, which add up if an outcome is named more than once.
    pub fn expect(&mut self, odds: impl IntoIterator<Item = (impl fmt::Display, f64)>) {
        for (label, exact) in odds {
            *self.count(label).exact.get_or_insert(0.0) += exact;
        }
    }

    /// Records one trial, with how many of each thing came out of it.
    pub fn record_amounts(&mut self, amounts: impl IntoIterator<Item = (impl fmt::Display, u64)>) {
        self.trials += 1;
        for (label, amount) in amounts {
            self.count(label).seen += amount;
        }
    }

    /// Records one trial, with what came out of it.
    pub fn record(&mut self, labels: impl IntoIterator<Item = impl fmt::Display>) {
        self.record_amounts(labels.into_iter().map(|label| (label, 1)));
    }

    fn count(&mut self, label: impl fmt::Display) -> &mut Count {
        let new = Count {
            position: self.counts.len(),
            ..Count::default()
        };
        self.counts.entry(label.to_string()).or_insert(new)
    }

    /// The outcomes that came or could have, in the order of their first mention.
    fn possible_outcomes(&self) -> Vec<(&String, &Count)> {
        let mut outcomes: Vec<_> = self
            .counts
            .iter()
            .filter(|(_, count)| count.seen > 0 || count.exact > Some(0.0))
            .collect();
        outcomes.sort_by_key(|(_, count)| count.position);
        outcomes
    }

    /// What follows an outcome's label: its figures and its bar.
    fn figures(&self, count: &Count, most_seen: u64) -> String {
        let rate = count.seen as f64 / self.trials.max(1) as f64;
        let exact = match count.exact {
            Some(exact) => self.measure.format(exact),
            None => "-".to_owned(),
        };
        let figures = columns(&count.seen.to_string(), &self.measure.format(rate), &exact);
        if count.seen == 0 {
            return figures;
        }
        let share_of_most = count.seen as f64 / most_seen as f64;
        let bar = "█".repeat((share_of_most * LONGEST_BAR as f64).ceil() as usize);
        format!("{figures}  {bar}")
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut rows = self.possible_outcomes();
        let possible = rows.len();
        if possible > ROWS_WHEN_CUT && self.counts.len() > MOST_OUTCOMES_IN_FULL {
            rows.sort_by_key(|(_, count)| Reverse(count.seen));
            rows.truncate(ROWS_WHEN_CUT);
        }
        let label_widths = rows.iter().map(|(label, _)| INDENT.len() + label.width());
        let width = label_widths.fold(self.title.width(), usize::max);
        let most_seen = rows.iter().map(|(_, count)| count.seen).max().unwrap_or(0);

        let heading = columns("count", self.measure.heading(), "exact");
        writeln!(f, "{}{heading}", padded(&self.title, width))?;
        for (label, count) in &rows {
            let label = padded(&format!("{INDENT}{label}"), width);
            writeln!(f, "{label}{}", self.figures(count, most_seen))?;
        }
        if rows.len() < possible {
            writeln!(f, "{INDENT}and {} rarer ones", possible - rows.len())?;
        }
        Ok(())
    }
}

impl Measure {
    fn heading(self) -> &'static str {
        match self {
            Self::Chance => "seen",
            Self::Mean => "mean",
        }
    }

    fn format(self, rate: f64) -> String {
        match self {
            Self::Chance => format!("{:.2}%", rate * 100.0),
            Self::Mean => format!("{rate:.3}"),
        }
    }
}

fn columns(count: &str, seen: &str, exact: &str) -> String {
    format!("  {count:>12}  {seen:>10}  {exact:>10}")
}

/// Pads by the width on a terminal, where a Hangul syllable takes two columns.
fn padded(text: &str, width: usize) -> String {
    format!("{text}{}", " ".repeat(width - text.width()))
}
