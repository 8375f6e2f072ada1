//! Signs that a team writes labels which are nearly alike on purpose, so that one more is no slip.

use std::collections::HashMap;
use std::sync::OnceLock;

use super::labels::ColumnLabels;
use crate::spell::Slip;

/// So many other labels that differ at the same letter make a family, as `dblu` beside `cblu` and
/// `dyel` beside `lyel` do for `dred` beside `cred`.
const FEWEST_RELATIVES: usize = 2;
/// A project that has so many labels in two casings is read by a game that ignores case.
const FEWEST_CASE_VARIANTS: usize = 3;

/// The labels of all the columns.
pub(super) struct ProjectLabels<'a> {
    columns: &'a [ColumnLabels<'a>],
    ignores_case: OnceLock<bool>,
}

impl<'a> ProjectLabels<'a> {
    pub(super) fn new(columns: &'a [ColumnLabels<'a>]) -> Self {
        Self {
            columns,
            ignores_case: OnceLock::new(),
        }
    }

    pub(super) fn ignores_case(&self) -> bool {
        *self.ignores_case.get_or_init(|| {
            let variants: usize = self.columns.iter().map(count_case_variants).sum();
            variants >= FEWEST_CASE_VARIANTS
        })
    }

    pub(super) fn is_in_several_columns(&self, label: &str) -> bool {
        let columns = self.columns.iter();
        let holders = columns.filter(|column| column.uses.contains_key(label));
        holders.count() > 1
    }
}

/// How many labels of a column are a repeated one in another case.
fn count_case_variants(labels: &ColumnLabels<'_>) -> usize {
    let mut uses_by_casing: HashMap<String, Vec<usize>> = HashMap::new();
    for (label, uses) in &labels.uses {
        let casings = uses_by_casing.entry(label.to_ascii_lowercase());
        casings.or_default().push(uses.count);
    }
    let groups = uses_by_casing.values();
    groups
        .filter(|uses| uses.iter().any(|count| *count > 1))
        .map(|uses| uses.len() - 1)
        .sum()
}

/// Whether other labels of a column differ from each other just as `rare` does from `common`.
pub(super) fn has_family(labels: &ColumnLabels<'_>, rare: &str, common: &str, slip: Slip) -> bool {
    // No names are made from each other in these ways.
    if matches!(slip, Slip::Swapped | Slip::Doubled) {
        return false;
    }
    let pairs = rare.bytes().zip(common.bytes());
    let at = pairs.take_while(|(a, b)| a == b).count();
    let others = labels.uses.keys().filter(|label| *label != rare);
    let mut stems: Vec<String> = others
        .filter_map(|label| without_letter(label, at))
        .collect();
    let relatives = if rare.len() == common.len() {
        stems.sort_unstable();
        stems.windows(2).filter(|pair| pair[0] == pair[1]).count()
    } else {
        let is_other_label = |stem: &&String| *stem != rare && labels.uses.contains_key(*stem);
        stems.iter().filter(is_other_label).count()
    };
    relatives >= FEWEST_RELATIVES
}

/// `None` unless the label has an ASCII letter at that byte.
fn without_letter(label: &str, at: usize) -> Option<String> {
    let is_letter = label.as_bytes().get(at)?.is_ascii_alphabetic();
    is_letter.then(|| [&label[..at], &label[at + 1..]].concat())
}
