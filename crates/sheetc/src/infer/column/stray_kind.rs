//! What a text among numbers looks like, which says how likely it is to be a mistake.

use crate::notation::number;

/// A mistyped number has at most this many characters that no number has.
const MOST_WRONG_CHARACTERS: usize = 2;
/// What designers type for "no limit" or "does not apply", in lower case.
const MARKER_WORDS: &[&str] = &[
    "x", "max", "min", "inf", "infinite", "auto", "all", "any", "default", "무한", "최대", "无",
    "無", "无限", "なし",
];
const OPERATORS: [char; 6] = ['+', '*', '/', '(', '^', '~'];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum StrayKind {
    /// `3O`, `1..5` or `10s`.
    MistypedNumber,
    /// `--`, `∞` or `MAX`, which is typed on purpose.
    Marker,
    /// `level*2`, `BASE_HP` or `TBD`. One is an oddity, and several are a habit.
    Other,
}

impl StrayKind {
    pub(super) fn of(text: &str) -> Self {
        let text = text.trim();
        let is_sign = !text.contains(|c: char| c.is_alphanumeric() || c == '?');
        if is_sign || MARKER_WORDS.contains(&text.to_lowercase().as_str()) {
            Self::Marker
        } else if is_nearly_a_number(text) {
            Self::MistypedNumber
        } else {
            Self::Other
        }
    }
}

fn is_nearly_a_number(text: &str) -> bool {
    let wrong = text.chars().filter(|c| !c.is_numeric() && *c != '.');
    let has_few_wrong = wrong.count() <= MOST_WRONG_CHARACTERS && text.contains(char::is_numeric);
    (has_few_wrong && !text.contains(OPERATORS))
        || number::with_look_alikes_as_digits(text).is_some()
}
