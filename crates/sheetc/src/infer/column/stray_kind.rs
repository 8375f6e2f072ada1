//! What a text among numbers looks like, which says how likely it is to be a mistake.

use crate::notation::number;
use crate::spell::{Slip, is_listed};

/// A mistyped number has at most this many characters that no number has.
const MOST_WRONG_CHARACTERS: usize = 2;
/// What designers type for a number that is still to come.
const PLACEHOLDERS: &[&str] = &["tbd", "tba", "todo", "fixme", "미정", "待定", "未定"];
/// The markers for "empty" that are long enough for a slip in them to be known.
const EMPTY_WORDS: [&str; 2] = ["null", "none"];
/// The signs of formulas, ranges, lists and named values.
const OPERATORS: [char; 14] = [
    '+', '*', '/', '(', '^', '~', '～', '=', '<', '>', '|', ';', ':', '&',
];
/// Signs that join numbers, though a single one at an end is only a stray key.
const JOINERS: [char; 3] = ['-', '_', ','];
/// What is put before a number to switch it off, or to refer to a variable.
const PREFIX_SIGNS: [char; 5] = ['#', '_', '!', '@', '$'];
/// So many letters before digits make a name, such as `lv12`.
const SHORTEST_NAME: usize = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum StrayKind {
    /// `3O`, `nlul` or `TBD`, which nobody means to leave there.
    Mistake,
    /// `1..5` or `10s`. One is a slip, and several alike are a way to write numbers.
    NearlyANumber,
    /// `MAX`, `--`, `level*2` or `BASE_HP`: a marker, a notation or a word of the team's.
    WellFormed,
}

impl StrayKind {
    pub(super) fn of(text: &str) -> Self {
        let text = text.trim();
        let lower = text.to_lowercase();
        if is_placeholder(&lower)
            || is_misspelt_marker(&lower)
            || number::with_look_alikes_as_digits(text).is_some()
        {
            Self::Mistake
        } else if is_nearly_a_number(text) && !is_notation(text) {
            Self::NearlyANumber
        } else {
            Self::WellFormed
        }
    }
}

fn is_placeholder(lower: &str) -> bool {
    PLACEHOLDERS.contains(&lower) || lower.chars().all(|c| c == '?')
}

fn is_misspelt_marker(lower: &str) -> bool {
    let is_slip_for = |marker: &&str| Slip::between(lower, marker).is_some();
    EMPTY_WORDS.iter().any(is_slip_for) && !is_listed(lower)
}

fn is_notation(text: &str) -> bool {
    // No notation ends in an operator, but `10+` is "ten or more".
    let without_last_sign = text.trim_end_matches(['*', '/', '=', ';']);
    without_last_sign.contains(OPERATORS)
        || text.starts_with(PREFIX_SIGNS)
        || joins_numbers(text)
        || is_float_literal(text)
}

/// Whether a text is a number as a programmer writes it, such as `0.1f`.
fn is_float_literal(text: &str) -> bool {
    let digits = text.strip_suffix(['f', 'F']);
    digits.is_some_and(|digits| number::parse(digits).is_some())
}

/// Whether a text is like `10-19` or `10~19`.
pub(super) fn is_range(text: &str) -> bool {
    let is_whole = |end: &str| !end.is_empty() && end.bytes().all(|byte| byte.is_ascii_digit());
    let ends = text.split_once(['-', '~']);
    ends.is_some_and(|(first, last)| is_whole(first) && is_whole(last))
}

/// Whether a text is like `1-3` or `4,5,6`. One comma may be a decimal mark of the wrong kind.
fn joins_numbers(text: &str) -> bool {
    let mut parts = text.split(JOINERS);
    let are_numbers = parts.all(|part| number::parse(part.trim()).is_some());
    are_numbers && text.contains(JOINERS) && number::parse(text).is_none()
}

fn is_nearly_a_number(text: &str) -> bool {
    let first_letters = text.chars().take_while(|c| c.is_alphabetic()).count();
    let wrong = text.chars().filter(|c| !c.is_numeric() && *c != '.');
    wrong.count() <= MOST_WRONG_CHARACTERS
        && first_letters < SHORTEST_NAME
        && text.contains(char::is_numeric)
}
