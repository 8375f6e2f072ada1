//! The slips that fingers make, and how likely each is.

use super::Bits;

/// The rows of the keyboard. Each is set half a key to the right of the one above.
const KEY_ROWS: [&str; 3] = ["qwertyuiop", "asdfghjkl", "zxcvbnm"];
/// Letters that are confused by ear. Many speakers of Korean and Japanese mix `l` and `r`.
const SOUND_ALIKE: [&str; 5] = ["aeiouy", "ck", "csz", "lr", "bv"];

/// One wrong stroke.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Slip {
    Swapped,
    Doubled,
    /// A letter is missing inside the word, or one of a double letter is.
    Dropped,
    DroppedFirst,
    DroppedLast,
    /// A letter is replaced by a neighbouring key, or by one that sounds alike.
    NearLetter,
    OtherLetter,
    /// A letter is added inside the word, and its key is next to the one before or after it.
    AddedNear,
    Added,
    /// A letter in front or behind is often meant, as in `xscale` and `posx`.
    AddedAtAnEnd,
}

impl Slip {
    /// The slip that turns `meant` into `typed`, if one is enough.
    pub(crate) fn between(typed: &str, meant: &str) -> Option<Self> {
        let head = common_bytes(typed.chars(), meant.chars());
        let tail = common_bytes(typed[head..].chars().rev(), meant[head..].chars().rev());
        let before = typed[..head].chars().next_back();
        let after = typed[typed.len() - tail..].chars().next();
        let wrong = first_three(&typed[head..typed.len() - tail]);
        let right = first_three(&meant[head..meant.len() - tail]);
        match (wrong, right) {
            ([None, ..], [Some(lost), None, _]) => Some(Self::of_lost(lost, before, after)),
            ([Some(extra), None, _], [None, ..]) => Some(Self::of_extra(extra, before, after)),
            ([Some(a), None, _], [Some(b), None, _]) => Some(Self::of_wrong(a, b)),
            ([a, b, None], [c, d, None]) if a.is_some() && a == d && b == c => Some(Self::Swapped),
            _ => None,
        }
    }

    fn of_lost(lost: char, before: Option<char>, after: Option<char>) -> Self {
        match (before, after) {
            (None, _) => Self::DroppedFirst,
            (Some(before), None) if before != lost => Self::DroppedLast,
            _ => Self::Dropped,
        }
    }

    fn of_extra(extra: char, before: Option<char>, after: Option<char>) -> Self {
        if before == Some(extra) {
            return Self::Doubled;
        }
        let (Some(before), Some(after)) = (before, after) else {
            return Self::AddedAtAnEnd;
        };
        if are_neighbours(extra, before) || are_neighbours(extra, after) {
            Self::AddedNear
        } else {
            Self::Added
        }
    }

    fn of_wrong(typed: char, meant: char) -> Self {
        let has_both = |group: &&str| group.contains(typed) && group.contains(meant);
        if are_neighbours(typed, meant) || SOUND_ALIKE.iter().any(has_both) {
            Self::NearLetter
        } else {
            Self::OtherLetter
        }
    }

    /// How unlikely it is that a slip in a word of this length is just this one.
    ///
    /// There is one way to swap, drop or double a letter, several to hit a near one, and twenty to
    /// hit any other.
    pub(crate) fn cost(self, length: usize) -> Bits {
        let for_kind = match self {
            Self::Swapped => 1.5,
            Self::Dropped => 2.0,
            Self::Doubled => 2.5,
            Self::DroppedLast => 3.5,
            Self::DroppedFirst | Self::NearLetter => 5.0,
            Self::AddedNear => 6.5,
            Self::OtherLetter | Self::Added => 8.5,
            Self::AddedAtAnEnd => 11.0,
        };
        let for_place = (length as Bits).log2();
        for_kind + for_place
    }

    /// Whether nobody would make a second name from a first one in this way.
    pub(crate) fn is_mechanical(self) -> bool {
        matches!(self, Self::Swapped | Self::Doubled | Self::Dropped)
    }
}

/// The length of the characters that two texts share before they first differ.
fn common_bytes(a: impl Iterator<Item = char>, b: impl Iterator<Item = char>) -> usize {
    let same = a.zip(b).take_while(|(a, b)| a == b);
    same.map(|(c, _)| c.len_utf8()).sum()
}

fn first_three(text: &str) -> [Option<char>; 3] {
    let mut chars = text.chars();
    [chars.next(), chars.next(), chars.next()]
}

fn are_neighbours(a: char, b: char) -> bool {
    let (Some(a), Some(b)) = (Key::of(a), Key::of(b)) else {
        return false;
    };
    a.row.abs_diff(b.row) <= 1 && a.half_keys.abs_diff(b.half_keys) <= 2
}

/// Where a letter is on the keyboard.
struct Key {
    row: usize,
    /// The distance from the left edge.
    half_keys: usize,
}

impl Key {
    fn of(letter: char) -> Option<Self> {
        KEY_ROWS.iter().enumerate().find_map(|(row, keys)| {
            let half_keys = keys.find(letter)? * 2 + row;
            Some(Self { row, half_keys })
        })
    }
}

/// Visits each text that one slip could have turned into a lower-case ASCII `word`.
pub(super) fn each_origin(word: &str, mut visit: impl FnMut(&str)) {
    let letters = word.as_bytes();
    let mut origin = String::new();
    let mut repair = |at: usize, removed: usize, inserted: &[u8]| {
        origin.clear();
        origin.push_str(&word[..at]);
        origin.extend(inserted.iter().copied().map(char::from));
        origin.push_str(&word[at + removed..]);
        visit(&origin);
    };
    for at in 0..=letters.len() {
        for letter in b'a'..=b'z' {
            repair(at, 0, &[letter]);
            if at < letters.len() {
                repair(at, 1, &[letter]);
            }
        }
        if at < letters.len() {
            repair(at, 1, &[]);
        }
        if at + 1 < letters.len() {
            repair(at, 2, &[letters[at + 1], letters[at]]);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_kind_of_slip_is_told_apart() {
        for (typed, slip) in [
            ("sepll", Slip::Swapped),
            ("sspell", Slip::Doubled),
            ("spll", Slip::Dropped),
            ("spel", Slip::Dropped),
            ("pell", Slip::DroppedFirst),
            ("spwll", Slip::NearLetter),
            ("spxll", Slip::OtherLetter),
            ("sperll", Slip::AddedNear),
            ("spexll", Slip::Added),
            ("xspell", Slip::AddedAtAnEnd),
        ] {
            assert_eq!(Slip::between(typed, "spell"), Some(slip), "{typed}");
        }
        assert_eq!(Slip::between("소품모", "소모품"), Some(Slip::Swapped));
        assert_eq!(Slip::between("spell", "spell"), None);
        assert_eq!(Slip::between("slelp", "spell"), None);
    }

    #[test]
    fn every_origin_is_one_slip_away() {
        each_origin("ammo", |origin| {
            assert_eq!(Slip::between("ammo", origin).is_some(), origin != "ammo");
        });
    }
}
