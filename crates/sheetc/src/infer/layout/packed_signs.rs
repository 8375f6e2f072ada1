//! The signs with which teams pack several values into a cell, and which of them some cells have.

use std::cmp::Reverse;

/// In the order in which they are usually nested, outermost first.
const LIST_SIGNS: [&str; 12] = [
    "\n", "|", ";", "；", "$", "#", "&", "^", "/", ",", "，", " ",
];
/// These join the values of one tuple, and never stand between tuples.
const JOINING_SIGNS: [&str; 5] = [":", "=", "*", "_", "~"];
/// These are also in names and paths, so they count only in a cell that has no letters.
const SIGNS_AMONG_NUMBERS: [&str; 4] = ["/", " ", "_", "~"];

/// So many cells are enough to tell which signs a column has.
const SAMPLED_CELLS: usize = 1000;

#[derive(Clone, Copy)]
pub(super) struct SignUse {
    pub(super) sign: &'static str,
    pub(super) cells: usize,
    /// How often it occurs in all of them.
    pub(super) times: usize,
}

/// The signs that occur. The one in most cells is first, and of those the one that is usually innermost.
pub(super) fn signs_in(texts: &[&str]) -> Vec<SignUse> {
    let sample = &texts[..texts.len().min(SAMPLED_CELLS)];
    let mut uses = Vec::new();
    for sign in LIST_SIGNS.into_iter().chain(JOINING_SIGNS).rev() {
        let counts = sample.iter().map(|text| times_in(text, sign));
        let cells = counts.clone().filter(|count| *count > 0).count();
        if cells > 0 {
            let times = counts.sum();
            uses.push(SignUse { sign, cells, times });
        }
    }
    uses.sort_by_key(|own| Reverse(own.cells));
    uses
}

/// Whether a text has a number and some sign.
pub(super) fn may_be_packed(text: &str) -> bool {
    let mut signs = LIST_SIGNS.into_iter().chain(JOINING_SIGNS);
    text.contains(|c: char| c.is_ascii_digit()) && signs.any(|sign| times_in(text, sign) > 0)
}

/// How far out a sign usually stands, from 0. `None` if it never separates a list's elements.
pub(super) fn list_rank(sign: &str) -> Option<usize> {
    LIST_SIGNS.iter().position(|known| *known == sign)
}

/// Whether it is also in ids, fractions and ranges, such as `1_2`, `1/2` and `1~2`.
pub(super) fn is_weak(sign: &str) -> bool {
    SIGNS_AMONG_NUMBERS.contains(&sign)
}

fn times_in(text: &str, sign: &str) -> usize {
    if is_weak(sign) && text.contains(char::is_alphabetic) {
        return 0;
    }
    if !sign.trim().is_empty() {
        return text.matches(sign).count();
    }
    // A blank beside another sign only pads it.
    let separates = |(at, _): &(usize, &str)| {
        let before = text[..*at].trim_end_matches([' ', '\r']);
        let after = text[*at..].trim_start();
        before.ends_with(char::is_alphanumeric)
            && after.starts_with(|c: char| c.is_alphanumeric() || c == '-')
    };
    text.match_indices(sign).filter(separates).count()
}
