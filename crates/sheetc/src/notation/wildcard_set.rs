//! Finds which of many patterns such as `eq_*` a text fits, without trying them all.

use std::collections::{BTreeSet, HashMap, HashSet};

use super::wildcard::wildcard;

const WILD: [char; 2] = ['*', '?'];

/// Each pattern is filed under its longest run of plain characters, which a text must contain.
#[derive(Default)]
pub(crate) struct WildcardSet<'a> {
    by_run: HashMap<&'a str, Vec<FiledPattern<'a>>, foldhash::fast::RandomState>,
    /// The lengths of the runs, in bytes.
    lengths: BTreeSet<usize>,
}

struct FiledPattern<'a> {
    pattern: &'a str,
    position: usize,
}

impl<'a> WildcardSet<'a> {
    pub(crate) fn new(patterns: impl IntoIterator<Item = &'a str>) -> Self {
        let mut set = Self::default();
        let mut seen = HashSet::new();
        for (position, pattern) in patterns.into_iter().enumerate() {
            if !seen.insert(pattern) {
                continue;
            }
            let runs = pattern.split(WILD);
            let run = runs.max_by_key(|run| run.len()).unwrap_or_default();
            set.lengths.insert(run.len());
            let filed = set.by_run.entry(run).or_default();
            filed.push(FiledPattern { pattern, position });
        }
        set
    }

    /// The position of the first pattern that a text fits.
    pub(crate) fn first_fit(&self, text: &str) -> Option<usize> {
        self.lengths
            .range(..=text.len())
            .flat_map(|length| runs_of(text, *length))
            .filter_map(|run| self.by_run.get(run))
            .filter_map(|filed| filed.iter().find(|it| wildcard(it.pattern, text)))
            .map(|filed| filed.position)
            .min()
    }
}

/// The parts of a text that are this many bytes long. There is only one empty part.
fn runs_of(text: &str, length: usize) -> impl Iterator<Item = &str> {
    let last_start = if length == 0 { 0 } else { text.len() - length };
    (0..=last_start).filter_map(move |start| text.get(start..start + length))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::seeded::{config, text_of};

    proptest! {
        #![proptest_config(config(500))]

        #[test]
        fn the_set_finds_what_trying_every_pattern_does(
            patterns in prop::collection::vec(text_of(&["a", "b", "농", "*", "?"], 4), 8),
            text in text_of(&["a", "b", "농"], 5),
        ) {
            let set = WildcardSet::new(patterns.iter().map(String::as_str));
            let first = patterns.iter().position(|pattern| wildcard(pattern, &text));
            prop_assert_eq!(set.first_fit(&text), first);
        }
    }
}
