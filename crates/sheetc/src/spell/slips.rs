//! The words that one slip of the fingers could have turned into a given one.

use super::Score;

/// There is one way to drop a letter, to double it or to swap two, so each is strong evidence.
const LIKELY: Score = 3;
/// People seldom miss the first letter, and a word that lacks its last may be cut short on purpose.
const DROPPED_AT_AN_END: Score = 2;
/// Vowels are confused by ear as well as by hand.
const VOWEL_FOR_VOWEL: Score = 1;
/// There are 25 wrong letters to type, so any one of them is weak evidence.
const ANY_LETTER: Score = 0;
/// A letter in front is often a type or an axis, as in `ncount` and `xscale`.
const LIKELY_ON_PURPOSE: Score = -3;
const PREFIX_LETTERS: &[u8] = b"bfinsuxyz";

/// Visits each word that a lower-case ASCII `word` may be a slip for, with the slip's likelihood.
pub(super) fn each_origin(word: &str, mut visit: impl FnMut(&str, Score)) {
    let mut origin = String::new();
    for at in 0..=word.len() {
        each_repair(word.as_bytes(), at, |repair| {
            origin.clear();
            origin.push_str(&word[..at]);
            origin.extend(repair.inserted.iter().copied().map(char::from));
            origin.push_str(&word[at + repair.removed..]);
            visit(&origin, repair.likelihood);
        });
    }
}

/// The change that undoes one slip.
struct Repair<'a> {
    /// How many letters go.
    removed: usize,
    inserted: &'a [u8],
    likelihood: Score,
}

/// Visits each repair at one position of a word.
fn each_repair(word: &[u8], at: usize, mut visit: impl FnMut(Repair<'_>)) {
    let is_at_an_end = at == 0 || at == word.len();
    for dropped in b'a'..=b'z' {
        visit(Repair {
            removed: 0,
            inserted: &[dropped],
            likelihood: if is_at_an_end {
                DROPPED_AT_AN_END
            } else {
                LIKELY
            },
        });
    }
    let Some(&typed) = word.get(at) else {
        return;
    };
    visit(Repair {
        removed: 1,
        inserted: &[],
        likelihood: likelihood_of_extra_letter(word, at),
    });
    if let Some(&next) = word.get(at + 1)
        && next != typed
    {
        visit(Repair {
            removed: 2,
            inserted: &[next, typed],
            likelihood: LIKELY,
        });
    }
    for meant in (b'a'..=b'z').filter(|letter| *letter != typed) {
        visit(Repair {
            removed: 1,
            inserted: &[meant],
            likelihood: likelihood_of_wrong_letter(typed, meant),
        });
    }
}

fn likelihood_of_extra_letter(word: &[u8], at: usize) -> Score {
    if word.get(at + 1) == Some(&word[at]) {
        LIKELY
    } else if at == 0 && PREFIX_LETTERS.contains(&word[at]) {
        LIKELY_ON_PURPOSE
    } else {
        ANY_LETTER
    }
}

fn likelihood_of_wrong_letter(typed: u8, meant: u8) -> Score {
    const VOWELS: &[u8] = b"aeiouy";
    if VOWELS.contains(&typed) && VOWELS.contains(&meant) {
        VOWEL_FOR_VOWEL
    } else {
        ANY_LETTER
    }
}
