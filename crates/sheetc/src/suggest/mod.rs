//! "Did you mean": the one known name that a mistyped text plainly stands for.

mod fold;
mod neighbours;

use std::borrow::Cow;

use self::fold::skeleton;
pub(crate) use self::fold::{clean_key, is_invisible, loose};
use self::neighbours::Neighbours;

/// Up to this many names are all compared; more go through an index of one-slip neighbours.
const COMPARE_ALL: usize = 400;
/// Longer texts are prose, and comparing them costs more than a guess is worth.
const LONGEST: usize = 200;

/// The name among `known` that `typed` was meant to be, if one is close and clearly the best.
pub(crate) fn closest<'a>(
    typed: &str,
    known: impl IntoIterator<Item = &'a str>,
) -> Option<&'a str> {
    let known: Vec<&str> = known.into_iter().collect();
    Suggester::new(known.iter().map(|name| Cow::Borrowed(*name)), 1)
        .position(typed)
        .map(|at| known[at])
}

/// Known names, prepared for many questions.
pub(crate) struct Suggester<'a> {
    names: Vec<Cow<'a, str>>,
    skeletons: Vec<Vec<char>>,
    neighbours: Option<Neighbours>,
}

impl<'a> Suggester<'a> {
    /// Prepares for about this many `questions`; a few are answered by comparing every name.
    pub(crate) fn new(names: impl IntoIterator<Item = Cow<'a, str>>, questions: usize) -> Self {
        let names: Vec<_> = names.into_iter().collect();
        let skeletons: Vec<_> = names.iter().map(|name| skeleton(name)).collect();
        let work = names.len().saturating_mul(questions);
        let neighbours =
            (work > COMPARE_ALL * COMPARE_ALL * 4).then(|| Neighbours::new(&skeletons));
        Self {
            names,
            skeletons,
            neighbours,
        }
    }

    pub(crate) fn suggest(&self, typed: &str) -> Option<&str> {
        self.position(typed).map(|at| &*self.names[at])
    }

    /// Which of the names `typed` was meant to be.
    pub(crate) fn position(&self, typed: &str) -> Option<usize> {
        let bare = skeleton(typed);
        if bare.is_empty() || bare.len() > LONGEST {
            return None;
        }
        let candidates = match &self.neighbours {
            Some(neighbours) => neighbours.of(&bare),
            None => (0..self.names.len()).collect(),
        };
        let mut near: Vec<(usize, usize)> = candidates
            .into_iter()
            .filter_map(|at| Some((self.slips(typed, &bare, at)?, at)))
            .collect();
        let fewest = near.iter().map(|(slips, _)| *slips).min()?;
        near.retain(|(slips, _)| *slips == fewest);
        if fewest == 0 && near.len() > 1 {
            // The names differ only in case or punctuation, so those have to decide.
            near.iter_mut()
                .for_each(|(slips, at)| *slips = strsim::osa_distance(typed, &self.names[*at]));
            near.sort_unstable();
            let least = near[0].0;
            near.retain(|(slips, _)| *slips == least);
        }
        let (_, best) = near[0];
        near.iter()
            .all(|(_, at)| self.names[*at] == self.names[best])
            .then_some(best)
    }

    fn slips(&self, typed: &str, bare: &[char], at: usize) -> Option<usize> {
        let known = &self.skeletons[at];
        let allowed = match bare.len().max(known.len()) {
            0..=2 => 0,
            3..=7 => 1,
            8..=15 => 2,
            _ => 3,
        };
        if bare.len().abs_diff(known.len()) > allowed
            || differ_only_in_digits(typed, &self.names[at])
        {
            return None;
        }
        Some(distance(bare, known)).filter(|slips| *slips <= allowed)
    }
}

/// Whether two ids are merely numbered differently. Nothing says which number was meant.
fn differ_only_in_digits(a: &str, b: &str) -> bool {
    let letters = |text| str::bytes(text).filter(|byte| !byte.is_ascii_digit());
    let number = |text| {
        str::bytes(text)
            .filter(u8::is_ascii_digit)
            .skip_while(|digit| *digit == b'0')
    };
    let numbered = |text| str::bytes(text).any(|byte| byte.is_ascii_digit());
    numbered(a) && numbered(b) && letters(a).eq(letters(b)) && !number(a).eq(number(b))
}

/// Edit distance in which swapping two neighbours is one slip.
fn distance(a: &[char], b: &[char]) -> usize {
    let head = a.iter().zip(b).take_while(|(x, y)| x == y).count();
    let (a, b) = (&a[head..], &b[head..]);
    let tail = a
        .iter()
        .rev()
        .zip(b.iter().rev())
        .take_while(|(x, y)| x == y)
        .count();
    match (&a[..a.len() - tail], &b[..b.len() - tail]) {
        ([], rest) | (rest, []) => rest.len(),
        ([_], [_]) => 1,
        ([a, b], [c, d]) if (a, b) == (d, c) => 1,
        (a, b) => strsim::generic_damerau_levenshtein(a, b),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_close_name_is_suggested() {
        let known = ["iron", "wood", "Legendary", "농부", "전사", "sword_10"];
        for (typed, meant) in [
            ("irno", "iron"),
            ("legendery", "Legendary"),
            ("ir\u{43e}n", "iron"),
            ("ｗｏｏｄ", "wood"),
            ("w00d", "wood"),
            ("sword_1O", "sword_10"),
            ("sword_010", "sword_10"),
            ("농브", "농부"),
            ("wjstk", "전사"),
            ("ㅑ개ㅜ", "iron"),
        ] {
            assert_eq!(closest(typed, known), Some(meant), "{typed}");
        }
    }

    #[test]
    fn a_far_tied_or_merely_adjacent_name_is_not() {
        assert_eq!(closest("dragon_scale", ["iron", "wood"]), None);
        assert_eq!(closest("bat", ["cat", "hat"]), None);
        assert_eq!(closest("5190", ["519", "5191"]), None);
        assert_eq!(closest("sword_11", ["sword_10"]), None);
    }

    #[test]
    fn the_index_finds_every_kind_of_single_slip() {
        let names = (0..3000).map(|n| Cow::Owned(format!("potion_{n}")));
        let suggester = Suggester::new(names, 1_000_000);
        assert!(suggester.neighbours.is_some());
        for typed in [
            "ptoion_77",
            "potin_77",
            "pottion_77",
            "pution_77",
            "Potion 77",
        ] {
            assert_eq!(suggester.suggest(typed), Some("potion_77"), "{typed}");
        }
        assert_eq!(suggester.suggest("potion_3000"), None);
    }
}
