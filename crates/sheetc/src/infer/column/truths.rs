//! Whether a column holds truth values, however its team writes them.

use super::evidence::ColumnEvidence;
use super::slips::slips_allowed;
use crate::infer::hypothesis::InferredScalar;

/// The letters for true and false that go together. `X` and `Y` are no pair.
const LETTER_PAIRS: [[char; 2]; 3] = [['y', 'n'], ['o', 'x'], ['t', 'f']];
/// In fewer cells than this, two letters may be such a pair by chance.
const FEWEST_LETTERS: usize = 4;

pub(super) fn holds_truths(column: &ColumnEvidence<'_>) -> bool {
    let profile = column.profile;
    let others = profile.filled() - profile.truths - profile.bits;
    let is_stated = column.stated.scalar == Some(InferredScalar::Bool);
    if others > 0 {
        let is_plain = is_stated || (profile.has_plain_truth && profile.truths > profile.bits);
        return is_plain && others <= slips_allowed(profile.filled());
    }
    if profile.has_plain_truth {
        return true;
    }
    // An `x` among blanks is a tick, and would be read as false.
    if profile.truth_letters == ['x'] && profile.bits == 0 {
        return false;
    }
    if column.stated.scalar.is_some() {
        return is_stated;
    }
    profile.filled() > 0 && (column.hint.asks_a_question() || has_paired_letters(column))
}

/// Whether the cells are the two letters of a pair, or its letter for true among blanks.
fn has_paired_letters(column: &ColumnEvidence<'_>) -> bool {
    let profile = column.profile;
    let is_pair = |[yes, no]: [char; 2]| match profile.truth_letters[..] {
        [only] => only == yes && profile.empty > 0,
        [first, second] => [first, second] == [yes, no] || [first, second] == [no, yes],
        _ => false,
    };
    profile.bits == 0 && profile.truths >= FEWEST_LETTERS && LETTER_PAIRS.into_iter().any(is_pair)
}
