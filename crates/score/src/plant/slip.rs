//! The slips that people make when they type, and the English words that a slip must not make.

use std::collections::HashSet;
use std::sync::LazyLock;

use fastrand::Rng;

/// Each line is a word of SCOWL and a digit for how common it is.
const WORD_LIST: &str = include_str!("../../../sheetc/src/spell/english.txt");

const KEYBOARD: [&str; 4] = ["1234567890", "qwertyuiop", "asdfghjkl", "zxcvbnm"];

static ENGLISH: LazyLock<HashSet<&str>> = LazyLock::new(|| {
    let lines = WORD_LIST.lines();
    lines
        .map(|line| line.trim_end_matches(char::is_numeric))
        .collect()
});

pub fn is_english(word: &str) -> bool {
    ENGLISH.contains(word.to_lowercase().as_str())
}

/// The text with one letter or digit dropped, doubled, swapped with the next, or replaced by its
/// neighbour on the keyboard. Gives nothing if the slip that was drawn changes nothing.
pub fn slip(text: &str, random: &mut Rng) -> Option<String> {
    let mut signs: Vec<char> = text.chars().collect();
    let positions: Vec<_> = (0..signs.len())
        .filter(|&at| signs[at].is_alphanumeric())
        .collect();
    let at = random.choice(positions)?;
    let sign = signs[at];
    match random.u8(0..4) {
        // Without one of its characters, a Chinese or Korean word is often another word.
        0 if sign.is_ascii() => {
            signs.remove(at);
        }
        1 => signs.insert(at, sign),
        2 if signs.get(at + 1)?.is_alphanumeric() => signs.swap(at, at + 1),
        3 => signs[at] = neighbour(sign, random)?,
        _ => return None,
    }
    let slipped: String = signs.into_iter().collect();
    let is_changed = !slipped.is_empty() && !slipped.eq_ignore_ascii_case(text);
    is_changed.then(|| with_case_of(text, slipped))
}

/// A capital comes from the shift key, so it stays on the first letter when that letter slips.
fn with_case_of(text: &str, mut slipped: String) -> String {
    let is_capitalised = text.starts_with(|sign: char| sign.is_ascii_uppercase())
        && text.len() > 1
        && text.chars().skip(1).all(|sign| sign.is_ascii_lowercase());
    if is_capitalised {
        slipped.make_ascii_lowercase();
        slipped[..1].make_ascii_uppercase();
    }
    slipped
}

fn neighbour(sign: char, random: &mut Rng) -> Option<char> {
    let key = sign.to_ascii_lowercase();
    let row = KEYBOARD.iter().find(|row| row.contains(key))?;
    let at = row.find(key)?;
    let beside = if random.bool() {
        at + 1
    } else {
        at.checked_sub(1)?
    };
    let hit = row.chars().nth(beside)?;
    Some(if sign.is_uppercase() {
        hit.to_ascii_uppercase()
    } else {
        hit
    })
}
