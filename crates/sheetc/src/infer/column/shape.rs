//! Whether a column's cells hold lists or maps, and with which separator.

use super::ambiguity::may_be_lists;
use super::evidence::ColumnEvidence;
use super::scalar::{number_type, number_type_despite_slips};
use super::separators::{candidates, is_weak};
use super::slips::slips_allowed;
use super::split::SplitEvidence;
use crate::infer::hypothesis::{InferredScalar, InferredShape};
use crate::notation::number::Mark;

/// With nothing else to go by, at least one cell in this many must have several elements.
const CELLS_TO_A_LONG_LIST: usize = 5;
/// `1/2` is a fraction and `16:9` a ratio, so a weak sign needs a list of at least this many.
const SHORTEST_TELLING_LIST: usize = 3;
/// `1:02:03` is a time, so a list with colons needs this many.
const SHORTEST_LIST_WITH_COLONS: usize = 4;
/// Two numbers of this size are not the two sides of a fraction.
const LEAST_ID: i128 = 1000;
/// `12:30` is a time, unless some hour or minute is past this.
const LAST_MINUTE: i128 = 59;
const SHORTEST_MINUTE: i128 = 10;

pub(super) struct InferredCollection {
    pub(super) shape: InferredShape,
    /// The type of a list's elements or of a map's keys.
    pub(super) element: InferredScalar,
}

/// `None` unless the cells plainly are lists or maps.
pub(super) fn infer(column: &ColumnEvidence<'_>) -> Option<InferredCollection> {
    let profile = column.profile;
    let is_stated = column.stated.is_collection();
    let is_all_numbers = column.numbers() == profile.filled();
    let is_named_as_lists = column.hint.rules_out_amounts() && may_be_lists(column);
    let has_moments = profile.dates + profile.times > slips_allowed(profile.filled());
    if has_moments || (!is_stated && is_all_numbers && !is_named_as_lists) {
        return None;
    }
    candidates(column).into_iter().find_map(|separator| {
        let split = SplitEvidence::gather(column, separator)?;
        map(column, &split).or_else(|| list(column, &split))
    })
}

fn map(column: &ColumnEvidence<'_>, split: &SplitEvidence<'_>) -> Option<InferredCollection> {
    let is_shown = split.long_lists > 0 || split.bracketed > 0 || column.stated.is_collection();
    let is_all_entries =
        split.unpaired + split.misfits <= slips_allowed(split.cells) && split.keys.filled() > 0;
    let is_readable = !split.has_repeated_key && !split.has_trailing_separator();
    if !is_shown || !is_all_entries || !is_readable || holds_times(split) {
        return None;
    }
    let stated = column.stated.scalar.filter(|_| column.stated.is_map);
    let amount = match number_type_despite_slips(&split.amounts, stated) {
        Some(amount) => amount,
        None if is_map_of_texts(column, split) => InferredScalar::Text,
        None => return None,
    };
    let has_numbered_keys = split.keys.integers == split.keys.filled();
    let element = if has_numbered_keys {
        number_type(&split.keys, Mark::Point, None)
    } else {
        InferredScalar::Text
    };
    let is_prose = column.hint.names_prose() || (split.spaced > 0 && !split.has_identifiers);
    if is_prose && !column.stated.is_map {
        return None;
    }
    let separator = split.separator;
    let shape = InferredShape::Map { separator, amount };
    Some(InferredCollection { shape, element })
}

/// Whether the entries may all be like `12:30`.
fn holds_times(split: &SplitEvidence<'_>) -> bool {
    let amounts = &split.amounts;
    split.keys.words == 0
        && split.keys.greatest <= LAST_MINUTE
        && amounts.words + amounts.points == 0
        && amounts.greatest <= LAST_MINUTE
        && (amounts.codes > 0 || (amounts.bits == 0 && amounts.greatest >= SHORTEST_MINUTE))
}

/// `color=red;size=big` has keys that recur. `game:stone|game:dirt` repeats them, and is a list.
fn is_map_of_texts(column: &ColumnEvidence<'_>, split: &SplitEvidence<'_>) -> bool {
    let is_whole = split.amounts.empty == 0 && !is_weak(split.separator);
    is_whole && (column.stated.is_map || (is_a_habit(split) && split.has_identifiers))
}

fn list(column: &ColumnEvidence<'_>, split: &SplitEvidence<'_>) -> Option<InferredCollection> {
    let is_stated_as_texts =
        column.stated.is_list && column.stated.scalar == Some(InferredScalar::Text);
    let numbers = if split.has_range {
        None
    } else {
        number_type_despite_slips(&split.elements, column.stated.scalar)
    };
    let is_list = match numbers {
        Some(_) => is_list_of_numbers(column, split),
        None => is_list_of_names(column, split),
    };
    let element = match numbers {
        Some(numbers) if !is_stated_as_texts || split.has_other_brackets => numbers,
        _ => InferredScalar::Text,
    };
    // What skips the empty piece after a last separator also takes brackets for plain signs.
    let is_bracketed = split.bracketed > 0 || split.has_other_brackets;
    let shape = InferredShape::List {
        separator: split.separator,
        has_trailing_separator: split.has_trailing_separator(),
    };
    let is_readable = !(is_bracketed && split.has_trailing_separator());
    (is_list && is_readable).then_some(InferredCollection { shape, element })
}

fn is_list_of_numbers(column: &ColumnEvidence<'_>, split: &SplitEvidence<'_>) -> bool {
    if column.stated.is_collection() {
        return split.long_lists > 0 || split.splits_at_commas();
    }
    // Under `string`, a name among the numbers is no mistake.
    if column.stated.is_plain_text() && split.has_names {
        return false;
    }
    if split.long_lists == 0 {
        let is_in_brackets = split.bracketed * 2 > split.cells && split.splits_at_commas();
        // One `12/` among plain numbers is a stray key, and makes no lists of them.
        let ends_lists = split.trailing_separators > slips_allowed(split.cells);
        return is_in_brackets || (ends_lists && !split.splits_at_commas());
    }
    // Under `int`, one cell with a separator is a mistake.
    let is_stated_as_one = column.stated.scalar.is_some() && !column.stated.is_plain_text();
    if is_stated_as_one && !is_a_habit(split) {
        return false;
    }
    if split.like_numbers == split.long_lists && split.bracketed == 0 {
        return is_shown_to_be_no_number(column, split);
    }
    !is_weak(split.separator) || is_telling_despite_weak_sign(column, split)
}

/// `3,5` is two numbers only under a header that says so, or where fractions are typed with points.
fn is_shown_to_be_no_number(column: &ColumnEvidence<'_>, split: &SplitEvidence<'_>) -> bool {
    let has_points_elsewhere = column.habits.shows_mark && split.elements.points == 0;
    column.hint.rules_out_amounts() || (has_points_elsewhere && is_a_habit(split))
}

fn is_telling_despite_weak_sign(column: &ColumnEvidence<'_>, split: &SplitEvidence<'_>) -> bool {
    let is_telling = match split.separator {
        ":" => split.most_elements >= SHORTEST_LIST_WITH_COLONS,
        _ => split.most_elements >= SHORTEST_TELLING_LIST || column.hint.rules_out_amounts(),
    };
    let is_named = column.hint.is_plural() && column.hint.rules_out_amounts();
    (is_a_habit(split) || is_named) && (is_telling || split.elements.greatest >= LEAST_ID)
}

fn is_list_of_names(column: &ColumnEvidence<'_>, split: &SplitEvidence<'_>) -> bool {
    let stated = column.stated;
    if split.has_other_brackets || splits_numbers_apart(split) {
        return false;
    }
    if is_weak(split.separator) {
        return split.has_names_despite_weak_sign(column) && is_a_habit(split);
    }
    if stated.is_list {
        return split.long_lists > 0 || split.splits_at_commas();
    }
    if split.long_lists == 0 || column.hint.names_prose() {
        return false;
    }
    // Sentences have commas too, so those need names between them.
    let has_names = split.has_identifiers || !split.splits_at_commas();
    if split.spaced > slips_allowed(split.cells) {
        return has_names && column.hint.is_plural();
    }
    column.hint.is_plural() || (has_names && is_a_habit(split))
}

/// Whether the elements are pieces of numbers, as the `000` of `1,000` is.
fn splits_numbers_apart(split: &SplitEvidence<'_>) -> bool {
    let elements = &split.elements;
    split.splits_at_commas() && split.long_lists > 0 && elements.codes > 0 && elements.words == 0
}

/// Whether many cells are lists.
fn is_a_habit(split: &SplitEvidence<'_>) -> bool {
    split.long_lists > 1 && split.long_lists * CELLS_TO_A_LONG_LIST >= split.cells
}
