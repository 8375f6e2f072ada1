//! The signs that may stand between the elements of a list, and the order in which to try them.

use std::cmp::Reverse;

use super::evidence::ColumnEvidence;
use crate::infer::hypothesis::DEFAULT_SEPARATOR;
use crate::sheet::Cell;

/// Signs that seldom have another use in a cell. A tie goes to the earlier.
const FIRM_SIGNS: [&str; 8] = ["|", ";", "；", "&", "#", "$", "、", "^"];
/// Signs that are also in paths, fractions, names and times.
const WEAK_SIGNS: [&str; 3] = ["/", ":", " "];
/// It also multiplies, so it is tried only under a stated list type, where no other sign is found.
const LAST_RESORT: &str = "*";
/// A list with no stated separator is split at all of these.
const DEFAULT_SIGNS: [char; 3] = [',', '，', '\n'];

/// A separator is tried only if it is in one of this many first cells. That spares splitting every
/// column of text many times, and knowingly misses a column whose first list comes later.
const CELLS_SEARCHED: usize = 2000;

pub(super) fn is_weak(separator: &str) -> bool {
    WEAK_SIGNS.contains(&separator)
}

/// The stated separator comes first, and then the one in most cells, so that a wrong sign in one
/// cell does not decide.
pub(super) fn candidates(column: &ColumnEvidence<'_>) -> Vec<&'static str> {
    let mut texts = Vec::new();
    for cell in column.filled_cells().take(CELLS_SEARCHED) {
        if let Cell::Text(text) = cell
            && text.contains(may_be_sign)
        {
            texts.push(text.trim());
        }
    }
    let mut signs = FIRM_SIGNS.to_vec();
    signs.push(DEFAULT_SEPARATOR);
    signs.extend(WEAK_SIGNS);
    signs.retain(|sign| texts.iter().any(|text| has_sign(text, sign)));
    signs.sort_by_cached_key(|sign| {
        let is_stated = sign.chars().next() == column.stated.separator;
        let cells = texts.iter().filter(|text| has_sign(text, sign)).count();
        (!is_stated, is_weak(sign), Reverse(cells))
    });
    let has_last_resort = texts.iter().any(|text| text.contains(LAST_RESORT));
    if signs.is_empty() && column.stated.is_list && has_last_resort {
        signs.push(LAST_RESORT);
    }
    // Where no cell has several elements, any separator will do, so the default is taken.
    let is_bracketed = texts.iter().any(|text| text.starts_with(['[', '{']));
    if (column.stated.is_collection() || is_bracketed) && !signs.contains(&DEFAULT_SEPARATOR) {
        signs.push(DEFAULT_SEPARATOR);
    }
    signs
}

fn may_be_sign(c: char) -> bool {
    !c.is_alphanumeric() && c != '_'
}

fn has_sign(text: &str, sign: &str) -> bool {
    if sign == DEFAULT_SEPARATOR {
        text.contains(DEFAULT_SIGNS)
    } else {
        text.contains(sign)
    }
}
