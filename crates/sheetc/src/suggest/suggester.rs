//! Picks the known name that is nearest to a text, if it is near and has no rival.

use std::borrow::Cow;
use std::sync::OnceLock;

use super::distance::{CharSet, slips_between};
use super::neighbours::{Neighbours, Reach};
use super::skeleton::skeleton;

/// Up to this many pairs of a name and a question are all compared, in a fraction of a second.
/// More go through an index, which is sure to find only the names within two slips.
const MOST_COMPARISONS: usize = 640_000;
/// The index for two slips is left out if it would be larger. It takes nine bytes for each entry.
const MOST_INDEX_ENTRIES: usize = 16_000_000;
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
    char_sets: Vec<CharSet>,
    /// How many questions it has been prepared for.
    questions: usize,
    neighbours: Option<Neighbours>,
    /// It is several times as large, and so is built only when a text has no nearer name.
    far_neighbours: OnceLock<Option<Neighbours>>,
}

/// A text that is asked about.
struct TypedText<'t> {
    text: &'t str,
    skeleton: Vec<char>,
    char_set: CharSet,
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
        let mut suggester = Self {
            names,
            char_sets: skeletons.iter().map(|name| CharSet::of(name)).collect(),
            skeletons,
            questions: 0,
            neighbours: None,
            far_neighbours: OnceLock::new(),
        };
        suggester.prepare_for_more(questions);
        suggester
    }

    fn prepare_for_more(&mut self, questions: usize) {
        self.questions = self.questions.saturating_add(questions);
        let comparisons = self.names.len().saturating_mul(self.questions);
        if comparisons > MOST_COMPARISONS && self.neighbours.is_none() {
            self.neighbours = Some(Neighbours::new(&self.skeletons, Reach::OneSlip));
        }
    }

    /// Answers one more question, for a caller that cannot know how many it will have.
    pub(crate) fn suggest_next(&mut self, typed: &str) -> Option<&str> {
        self.prepare_for_more(1);
        self.suggest(typed)
    }

    pub(crate) fn suggest(&self, typed: &str) -> Option<&str> {
        self.position(typed).map(|position| &*self.names[position])
    }

    /// The names that are near enough to be suggested, before rivals are weighed.
    pub(crate) fn near(&self, typed: &str) -> impl Iterator<Item = &str> {
        let near = self.near_names(typed).into_iter();
        near.map(|name| &*self.names[name.position])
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

    fn near_names(&self, text: &str) -> Vec<NearName> {
        let skeleton = skeleton(text);
        if skeleton.is_empty() || skeleton.len() > LONGEST_TEXT {
            return Vec::new();
        }
        let typed = TypedText {
            text,
            char_set: CharSet::of(&skeleton),
            skeleton,
        };
        let Some(neighbours) = &self.neighbours else {
            return self.near_among(0..self.names.len(), &typed);
        };
        let near = self.near_among(neighbours.of(&typed.skeleton), &typed);
        let may_have_two_slips = allowed_slips(typed.skeleton.len() + 2) >= 2;
        if may_have_two_slips
            && near.iter().all(|name| name.slips > 1)
            && let Some(far_neighbours) = self.far_neighbours()
        {
            return self.near_among(far_neighbours.of(&typed.skeleton), &typed);
        }
        near
    }

    fn far_neighbours(&self) -> Option<&Neighbours> {
        let built = self.far_neighbours.get_or_init(|| {
            let fits = Reach::TwoSlips.entries_for(&self.skeletons) <= MOST_INDEX_ENTRIES;
            fits.then(|| Neighbours::new(&self.skeletons, Reach::TwoSlips))
        });
        built.as_ref()
    }

    fn near_among(
        &self,
        positions: impl IntoIterator<Item = usize>,
        typed: &TypedText<'_>,
    ) -> Vec<NearName> {
        positions
            .into_iter()
            .filter_map(|position| self.if_near(position, typed))
            .collect()
    }

    fn if_near(&self, position: usize, typed: &TypedText<'_>) -> Option<NearName> {
        let known = &self.skeletons[position];
        let allowed = allowed_slips(typed.skeleton.len().max(known.len()));
        if typed.skeleton.len().abs_diff(known.len()) > allowed
            || typed.char_set.fewest_slips_to(self.char_sets[position]) > allowed
            || differ_only_in_number(typed.text, &self.names[position])
        {
            return None;
        }
        let slips = slips_between(&typed.skeleton, known);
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

    proptest! {
        #![proptest_config(config(10))]

        #[test]
        fn the_index_suggests_the_same_at_two_slips(
            names in prop::collection::vec("[abc]{8,10}", 60),
            questions in prop::collection::vec("[abc]{6,11}", 30),
        ) {
            let borrowed = || names.iter().map(|name| Cow::Borrowed(name.as_str()));
            let plain = Suggester::new(borrowed(), 1);
            let indexed = Suggester::new(borrowed(), usize::MAX);
            for typed in &questions {
                prop_assert_eq!(indexed.position(typed), plain.position(typed), "{}", typed);
            }
        }
    }

    #[test]
    fn two_slips_are_still_found_after_many_questions() {
        let names = (0..3000).map(|n| Cow::Owned(format!("health_potion_{n}")));
        let mut suggester = Suggester::new(names, 0);
        suggester.prepare_for_more(MOST_COMPARISONS / 3000);
        assert!(suggester.neighbours.is_none());
        assert_eq!(
            suggester.suggest_next("helth_potion_77"),
            Some("health_potion_77")
        );
        assert!(suggester.neighbours.is_some() && suggester.far_neighbours.get().is_none());
        for typed in ["helth_potin_77", "haelth_ptoion_77", "heallth_pution_77"] {
            assert_eq!(
                suggester.suggest_next(typed),
                Some("health_potion_77"),
                "{typed}"
            );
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
