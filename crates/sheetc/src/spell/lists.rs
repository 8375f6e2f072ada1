//! The word lists, searched where they lie so that a run pays nothing to load them.
//!
//! Each is sorted, and each line is a lower-case word followed by one digit, its tier.

/// From SCOWL; see `SCOWL-COPYRIGHT`. Tier 1 is sizes 10 and 20, tier 2 is 35, tier 3 is 40 and 50,
/// and tier 4 is 55, 60 and the less common proper names.
static ENGLISH: &[u8] = include_bytes!("english.txt");
/// Tier 0 is the everyday words of game data, and tier 1 is jargon and abbreviations.
static JARGON: &[u8] = include_bytes!("jargon.txt");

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

pub(super) fn tier(word: &str) -> Option<Tier> {
    match find(JARGON, word.as_bytes()) {
        Some(b'0') => Some(Tier::Everyday),
        Some(_) => Some(Tier::Jargon),
        None => english(word),
    }
}

pub(super) fn english(word: &str) -> Option<Tier> {
    find(ENGLISH, word.as_bytes()).map(|digit| match digit {
        b'1' => Tier::Common,
        b'2' => Tier::Ordinary,
        b'3' => Tier::Uncommon,
        _ => Tier::Rare,
    })
}

fn find(list: &[u8], word: &[u8]) -> Option<u8> {
    let (mut low, mut high) = (0, list.len());
    while low < high {
        let mut start = (low + high) / 2;
        while start > low && list[start - 1] != b'\n' {
            start -= 1;
        }
        // A tier's digit sorts before every letter and ends the comparison.
        let mut same = 0;
        while same < word.len() && list[start + same] == word[same] {
            same += 1;
        }
        let next = list[start + same];
        if same == word.len() && next.is_ascii_digit() {
            return Some(next);
        } else if same == word.len() || next > word[same] {
            high = start;
        } else {
            low = start + same;
            while list[low] != b'\n' {
                low += 1;
            }
            low += 1;
        }
    }
    None
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_line_of_each_list_can_be_found() {
        for list in [ENGLISH, JARGON] {
            for line in std::str::from_utf8(list).unwrap().lines() {
                let (digit, word) = line.as_bytes().split_last().unwrap();
                assert_eq!(find(list, word), Some(*digit), "{line}");
            }
        }
        assert_eq!((tier("aaaa"), tier("zzzzz")), (None, None));
    }
}
