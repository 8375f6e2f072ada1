//! Picks the known name that is nearest to a text, if it is near and has no rival.

use std::borrow::Cow;

use super::distance::slips_between;
use super::neighbours::Neighbours;
use super::skeleton::skeleton;

/// Up to this many pairs of a name and a question are all compared, in a fraction of a second.
/// More go through an index, which is sure to find only the names that are one slip away.
const MOST_COMPARISONS: usize = 640_000;
/// Longer texts are prose, and comparing them costs more than a guess is worth.
const LONGEST_TEXT: usize = 200;

/// The name among `known` that `typed` was meant to be, if one is close and clearly the best.
pub(crate) fn closest<'a>(
    typed: &str,
    known: impl IntoIterator<Item = &'a str>,
) -> Option<&'a str> {
    let known: Vec<&str> = known.into_iter().collect();
    let suggester = Suggester::new(known.iter().copied().map(Cow::Borrowed), 1);
    suggester.position(typed).map(|position| known[position])
}

/// Known names, prepared for many questions.
pub(crate) struct Suggester<'a> {
    names: Vec<Cow<'a, str>>,
    skeletons: Vec<Vec<char>>,
    neighbours: Option<Neighbours>,
}

/// A known name that is near enough to be suggested.
struct NearName {
    position: usize,
    slips: usize,
}

impl<'a> Suggester<'a> {
    /// Prepares for about this many `questions`; a few are answered by comparing every name.
    pub(crate) fn new(names: impl IntoIterator<Item = Cow<'a, str>>, questions: usize) -> Self {
        let names: Vec<_> = names.into_iter().collect();
        let skeletons: Vec<_> = names.iter().map(|name| skeleton(name)).collect();
        let comparisons = names.len().saturating_mul(questions);
        let neighbours = (comparisons > MOST_COMPARISONS).then(|| Neighbours::new(&skeletons));
        Self {
            names,
            skeletons,
            neighbours,
        }
    }

    pub(crate) fn suggest(&self, typed: &str) -> Option<&str> {
        self.position(typed).map(|position| &*self.names[position])
    }

    /// Which of the names `typed` was meant to be.
    pub(crate) fn position(&self, typed: &str) -> Option<usize> {
        let mut near = self.near_names(typed);
        keep_nearest(&mut near);
        if near.len() > 1 && near[0].slips == 0 {
            // The names differ only in case or punctuation, so those have to decide.
            for name in &mut near {
                name.slips = strsim::osa_distance(typed, &self.names[name.position]);
            }
            keep_nearest(&mut near);
        }
        let best = near.first()?.position;
        let is_tied = near
            .iter()
            .any(|other| self.names[other.position] != self.names[best]);
        (!is_tied).then_some(best)
    }

    fn near_names(&self, typed: &str) -> Vec<NearName> {
        let typed_skeleton = skeleton(typed);
        if typed_skeleton.is_empty() || typed_skeleton.len() > LONGEST_TEXT {
            return Vec::new();
        }
        let candidates = match &self.neighbours {
            Some(neighbours) => neighbours.of(&typed_skeleton),
            None => (0..self.names.len()).collect(),
        };
        candidates
            .into_iter()
            .filter_map(|position| self.if_near(position, typed, &typed_skeleton))
            .collect()
    }

    fn if_near(&self, position: usize, typed: &str, typed_skeleton: &[char]) -> Option<NearName> {
        let known = &self.skeletons[position];
        let allowed = allowed_slips(typed_skeleton.len().max(known.len()));
        if typed_skeleton.len().abs_diff(known.len()) > allowed
            || differ_only_in_number(typed, &self.names[position])
        {
            return None;
        }
        let slips = slips_between(typed_skeleton, known);
        (slips <= allowed).then_some(NearName { position, slips })
    }
}

fn keep_nearest(names: &mut Vec<NearName>) {
    let fewest = names.iter().map(|name| name.slips).min();
    names.retain(|name| Some(name.slips) == fewest);
}

/// How many slips still leave a text of this length recognisable.
fn allowed_slips(length: usize) -> usize {
    match length {
        0..=2 => 0,
        3..=7 => 1,
        8..=15 => 2,
        _ => 3,
    }
}

/// Whether two ids are merely numbered differently. Nothing says which number was meant.
fn differ_only_in_number(a: &str, b: &str) -> bool {
    has_digit(a) && has_digit(b) && letters(a).eq(letters(b)) && !number(a).eq(number(b))
}

fn has_digit(text: &str) -> bool {
    text.bytes().any(|byte| byte.is_ascii_digit())
}

fn letters(text: &str) -> impl Iterator<Item = u8> {
    text.bytes().filter(|byte| !byte.is_ascii_digit())
}

/// A text's digits, without zero padding.
fn number(text: &str) -> impl Iterator<Item = u8> {
    let digits = text.bytes().filter(u8::is_ascii_digit);
    digits.skip_while(|digit| *digit == b'0')
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::seeded::{config, text_of};

    /// Up to seven of these make a skeleton in which one slip is allowed, as in the index.
    const PIECES: &[&str] = &["a", "A", "b", "r", "ㄱ", "0", "o", "1", "_"];

    proptest! {
        #![proptest_config(config(40))]

        #[test]
        fn the_index_suggests_what_comparing_every_name_does(
            names in prop::collection::vec(text_of(PIECES, 7), 60),
            questions in prop::collection::vec(text_of(PIECES, 7), 30),
        ) {
            let borrowed = || names.iter().map(|name| Cow::Borrowed(name.as_str()));
            let plain = Suggester::new(borrowed(), 1);
            let indexed = Suggester::new(borrowed(), usize::MAX);
            prop_assert!(plain.neighbours.is_none() && indexed.neighbours.is_some());
            prop_assert!(questions.iter().any(|typed| plain.position(typed).is_some()));
            for typed in &questions {
                prop_assert_eq!(indexed.position(typed), plain.position(typed), "{}", typed);
            }
        }
    }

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
