//! The word lists, searched where they lie so that a run pays nothing to load them.
//!
//! Each is sorted, and each line is a lower-case word followed by one digit, its tier.

use std::sync::LazyLock;

use super::Bits;

/// From SCOWL; see `SCOWL-COPYRIGHT`. Tier 1 is sizes 10 and 20, tier 2 is 35, tier 3 is 40 and 50,
/// and tier 4 is 55, 60 and the less common proper names.
static ENGLISH: &str = include_str!("english.txt");
/// Tier 0 is the everyday words of game data, and tier 1 is jargon and abbreviations.
static JARGON: &str = include_str!("jargon.txt");

/// Where a word is listed, from the likeliest in a name to the least likely.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Tier {
    Everyday,
    Jargon,
    Common,
    Ordinary,
    Uncommon,
    Rare,
}

impl Tier {
    /// How unlikely a word of this tier is in a name: the tier's share of names, over its size.
    pub(super) fn cost(self, word: &str) -> Bits {
        // Among words that are as common in prose, names prefer the short ones.
        let for_length = match word.len() {
            ..=5 => 0.0,
            6..=7 => 1.0,
            _ => 2.0,
        };
        match self {
            Self::Everyday => 9.5,
            Self::Jargon => 12.5,
            Self::Common => 13.5 + for_length,
            Self::Ordinary => 17.0 + for_length,
            Self::Uncommon => 20.0 + for_length,
            Self::Rare => 22.0 + for_length,
        }
    }
}

/// A word that is common enough to be recognised when it is cut short.
pub(super) struct CommonWord {
    pub(super) text: &'static str,
    pub(super) tier: Tier,
}

/// The jargon and the most common English, sorted.
pub(super) static COMMON_WORDS: LazyLock<Vec<CommonWord>> = LazyLock::new(|| {
    let mut words = Vec::new();
    for line in JARGON.lines() {
        let (text, digit) = line.split_at(line.len() - 1);
        let tier = jargon_tier(digit.as_bytes()[0]);
        words.push(CommonWord { text, tier });
    }
    for text in ENGLISH.lines().filter_map(|line| line.strip_suffix('1')) {
        let tier = Tier::Common;
        words.push(CommonWord { text, tier });
    }
    words.sort_by_key(|word| word.text);
    words
});

/// Whether a lower-case word is jargon, or English that most speakers use.
pub(crate) fn is_well_known(word: &str) -> bool {
    tier(word).is_some_and(|tier| tier <= Tier::Ordinary)
}

/// Whether a lower-case word is English or jargon.
pub(crate) fn is_listed(word: &str) -> bool {
    tier(word).is_some()
}

pub(super) fn tier(word: &str) -> Option<Tier> {
    match tier_digit(JARGON.as_bytes(), word.as_bytes()) {
        Some(digit) => Some(jargon_tier(digit)),
        None => english_tier(word),
    }
}

fn jargon_tier(digit: u8) -> Tier {
    match digit {
        b'0' => Tier::Everyday,
        _ => Tier::Jargon,
    }
}

pub(super) fn english_tier(word: &str) -> Option<Tier> {
    tier_digit(ENGLISH.as_bytes(), word.as_bytes()).map(|digit| match digit {
        b'1' => Tier::Common,
        b'2' => Tier::Ordinary,
        b'3' => Tier::Uncommon,
        _ => Tier::Rare,
    })
}

/// A binary search over the bytes of a list, in which `low` and `high` are the starts of lines.
fn tier_digit(list: &[u8], word: &[u8]) -> Option<u8> {
    let mut low = 0;
    let mut high = list.len();
    while low < high {
        let mut line = (low + high) / 2;
        while line > low && list[line - 1] != b'\n' {
            line -= 1;
        }
        // A tier's digit sorts before every letter and ends the comparison.
        let mut same = 0;
        while same < word.len() && list[line + same] == word[same] {
            same += 1;
        }
        let next = list[line + same];
        if same == word.len() && next.is_ascii_digit() {
            return Some(next);
        }
        if same == word.len() || next > word[same] {
            high = line;
        } else {
            low = start_of_next_line(list, line + same);
        }
    }
    None
}

fn start_of_next_line(list: &[u8], mut at: usize) -> usize {
    while list[at] != b'\n' {
        at += 1;
    }
    at + 1
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;

    use super::*;

    #[test]
    fn the_search_agrees_with_a_map_of_the_lines() {
        for list in [ENGLISH, JARGON] {
            let lines = list.lines();
            let digits: HashMap<&[u8], u8> = lines
                .map(|line| line.as_bytes().split_last().unwrap())
                .map(|(digit, word)| (word, *digit))
                .collect();
            for word in digits.keys() {
                // Most words that are cut short or lengthened are not listed.
                for probe in [word, &word[..word.len() - 1], &[word, &b"s"[..]].concat()] {
                    assert_eq!(
                        tier_digit(list.as_bytes(), probe),
                        digits.get(probe).copied()
                    );
                }
            }
        }
        assert!(!is_listed("aaaa"));
        assert!(!is_listed("zzzzz"));
    }
}
