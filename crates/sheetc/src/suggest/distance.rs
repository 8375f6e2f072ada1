//! How many slips lie between two texts.

/// A slip adds, drops or changes a character, or swaps two neighbours.
pub(super) fn slips_between(a: &[char], b: &[char]) -> usize {
    // Ids share long prefixes, and what is left of them seldom needs the full algorithm.
    match without_common_ends(a, b) {
        ([], rest) | (rest, []) => rest.len(),
        ([_], [_]) => 1,
        ([first, second], swapped) if swapped == [*second, *first] => 1,
        (a, b) => strsim::generic_damerau_levenshtein(a, b),
    }
}

/// The characters that a text has, with several sharing each bit.
#[derive(Clone, Copy)]
pub(super) struct CharSet(u64);

impl CharSet {
    pub(super) fn of(text: &[char]) -> Self {
        let bits = text.iter().map(|c| 1 << (u32::from(*c) % u64::BITS));
        Self(bits.fold(0, |set, bit| set | bit))
    }

    /// A slip brings in at most one character, and takes away at most one.
    pub(super) fn fewest_slips_to(self, other: Self) -> usize {
        let lost = (self.0 & !other.0).count_ones();
        let gained = (other.0 & !self.0).count_ones();
        lost.max(gained) as usize
    }
}

fn without_common_ends<'a>(a: &'a [char], b: &'a [char]) -> (&'a [char], &'a [char]) {
    let head = a.iter().zip(b).take_while(|(x, y)| x == y).count();
    let a = &a[head..];
    let b = &b[head..];
    let backward = a.iter().rev().zip(b.iter().rev());
    let tail = backward.take_while(|(x, y)| x == y).count();
    (&a[..a.len() - tail], &b[..b.len() - tail])
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::seeded::{config, text_of};

    const LETTERS: &[&str] = &["a", "b", "c"];

    proptest! {
        #![proptest_config(config(2000))]

        #[test]
        fn the_short_cuts_agree_with_the_full_algorithm(
            a in text_of(LETTERS, 6),
            b in text_of(LETTERS, 6),
        ) {
            let a: Vec<char> = a.chars().collect();
            let b: Vec<char> = b.chars().collect();
            let fewest = CharSet::of(&a).fewest_slips_to(CharSet::of(&b));
            prop_assert!(fewest <= slips_between(&a, &b));
            prop_assert_eq!(slips_between(&a, &b), strsim::generic_damerau_levenshtein(&a, &b));
        }
    }
}
