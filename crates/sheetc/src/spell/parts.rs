//! Cuts a glued name into its likeliest parts: words as in `mindmg`, and also stumps and single
//! letters as in `srvfunc` and `xscale`.

use super::lists::COMMON_WORDS;
use super::vocabulary::Vocabulary;
use super::{Bits, IMPOSSIBLE};

/// Which letter it is, and that there is one.
const SINGLE_LETTER: Bits = 7.0;
/// A letter beside the same letter is more often a key that was struck twice.
const REPEATED_LETTER: Bits = 13.0;
/// Initials can be any letters, and there are seldom more of them than this.
const MOST_INITIALS: usize = 4;
const EACH_INITIAL: Bits = 6.0;

/// What a stump costs on top of its word, if it is the word's start, as `equiv` is.
const CUT_SHORT: Bits = 3.0;
/// The same, if it has lost its vowels from some letter on, as `ownr` and `dsc` have.
const VOWELS_LEFT_OUT: Bits = 4.0;
/// Few people shorten a word to save one letter.
const SAVES_ONE_LETTER: Bits = 4.5;
/// Fewer still leave out a letter that is heard, as in `widt`.
const SAVES_ONE_CONSONANT: Bits = 8.0;
const VOWELS: &[u8] = b"aeiou";
const SHORTEST_STUMP: usize = 3;
const LONGEST_STUMP: usize = 7;

/// How unlikely each start of a word is as whole words run together, by the start's length.
pub(super) fn glued_starts(vocabulary: &Vocabulary, word: &str) -> Vec<Bits> {
    cheapest_cuts(word.len(), |start, end| {
        cost_as_word(vocabulary, word, start, end)
    })
}

/// The same for each end of a word, by the end's length.
pub(super) fn glued_ends(vocabulary: &Vocabulary, word: &str) -> Vec<Bits> {
    let length = word.len();
    cheapest_cuts(length, |start, end| {
        cost_as_word(vocabulary, word, length - end, length - start)
    })
}

/// How unlikely a word is as words, stumps and letters.
pub(super) fn cost_as_clipped(vocabulary: &Vocabulary, word: &str) -> Bits {
    let costs = cheapest_cuts(word.len(), |start, end| {
        cost_as_word(vocabulary, word, start, end)
            .min(cost_as_stump(vocabulary, &word[start..end]))
            .min(cost_as_initials(word.as_bytes(), start, end))
    });
    costs[word.len()]
}

/// The least cost of parts that cover the first letters, for each number of letters.
fn cheapest_cuts(length: usize, part_cost: impl Fn(usize, usize) -> Bits) -> Vec<Bits> {
    let mut up_to = vec![IMPOSSIBLE; length + 1];
    up_to[0] = 0.0;
    for start in 0..length {
        if up_to[start].is_infinite() {
            continue;
        }
        for end in start + 1..=length {
            up_to[end] = up_to[end].min(up_to[start] + part_cost(start, end));
        }
    }
    up_to
}

/// A word is no part of itself, or the project's use of it would explain it.
fn cost_as_word(vocabulary: &Vocabulary, word: &str, start: usize, end: usize) -> Bits {
    let part = &word[start..end];
    if part.len() == 1 || part.len() == word.len() {
        return IMPOSSIBLE;
    }
    vocabulary.cost(part).unwrap_or(IMPOSSIBLE)
}

fn cost_as_initials(word: &[u8], start: usize, end: usize) -> Bits {
    match end - start {
        1 => {
            let is_repeated =
                word[..start].last() == Some(&word[start]) || word.get(end) == Some(&word[start]);
            if is_repeated {
                REPEATED_LETTER
            } else {
                SINGLE_LETTER
            }
        }
        length @ ..=MOST_INITIALS => EACH_INITIAL * length as Bits,
        _ => IMPOSSIBLE,
    }
}

fn cost_as_stump(vocabulary: &Vocabulary, stump: &str) -> Bits {
    if !(SHORTEST_STUMP..=LONGEST_STUMP).contains(&stump.len()) {
        return IMPOSSIBLE;
    }
    let initial = &stump[..1];
    let first = COMMON_WORDS.partition_point(|word| word.text < initial);
    let candidates = COMMON_WORDS[first..].iter();
    let mut least = IMPOSSIBLE;
    for word in candidates.take_while(|word| word.text.starts_with(initial)) {
        if let Some(shortening) = cost_of_shortening(word.text, stump) {
            let whole = vocabulary.cost(word.text);
            least = least.min(shortening + whole.unwrap_or(word.tier.cost(word.text)));
        }
    }
    least
}

/// How unlikely it is that a word is shortened to a stump, if it can be.
fn cost_of_shortening(word: &str, stump: &str) -> Option<Bits> {
    if word.len() <= stump.len() {
        return None;
    }
    let pairs = word.bytes().zip(stump.bytes());
    let kept = pairs.take_while(|(a, b)| a == b).count();
    let cost = if kept == stump.len() {
        CUT_SHORT
    } else if are_first_consonants(&stump[kept..], &word[kept..]) {
        VOWELS_LEFT_OUT
    } else {
        return None;
    };
    // `scen` and `grop` are hardly shorter than `scenes` and `groups` either.
    let saved = word.strip_suffix('s').unwrap_or(word).len() - stump.len();
    let keeps_every_vowel = kept == stump.len() && !VOWELS.contains(&word.as_bytes()[kept]);
    Some(match saved {
        2.. => cost,
        _ if keeps_every_vowel => cost + SAVES_ONE_CONSONANT,
        _ => cost + SAVES_ONE_LETTER,
    })
}

fn are_first_consonants(letters: &str, word: &str) -> bool {
    let mut consonants = word.bytes().filter(|letter| !VOWELS.contains(letter));
    letters
        .bytes()
        .all(|letter| consonants.next() == Some(letter))
}
