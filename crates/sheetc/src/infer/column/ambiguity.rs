//! Texts that could be read as numbers, where that might change what their author meant.

use std::collections::HashSet;

use super::evidence::ColumnEvidence;
use crate::infer::hypothesis::{InferredScalar, NumberAmbiguity};
use crate::notation::number::Mark;
use crate::sheet::Cell;

/// Beside a plain number of this size, `100,200` is one number too.
const LEAST_NEIGHBOUR_OF_THOUSANDS: i128 = 10_000;

/// Why a column in which every cell could be a number has to keep its texts.
pub(super) fn find(column: &ColumnEvidence<'_>) -> Option<NumberAmbiguity> {
    let profile = column.profile;
    let is_stated_as_number = !matches!(column.stated.scalar, None | Some(InferredScalar::Text));
    if is_stated_as_number || column.numbers() < profile.filled() {
        None
    } else if may_be_lists(column) {
        Some(NumberAmbiguity::ThousandsOrLists)
    } else if holds_versions(column) {
        Some(NumberAmbiguity::DecimalsOrVersions)
    } else if may_be_thousands(column) {
        Some(NumberAmbiguity::DecimalsOrThousands)
    } else {
        None
    }
}

/// Whether the column has values like `100,200`, and nothing shows that each is one number.
pub(super) fn may_be_lists(column: &ColumnEvidence<'_>) -> bool {
    let profile = column.profile;
    let habits = column.habits;
    let shows_decimal_commas = habits.mark == Mark::Comma && habits.shows_mark;
    profile.unsure_thousands > 0
        && !habits.shows_thousands
        && !shows_decimal_commas
        && !column.filled_cells().any(is_large_plain_number)
}

fn is_large_plain_number(cell: Cell<'_>) -> bool {
    let number = cell.shown().trim().parse::<i128>();
    number.is_ok_and(|number| number >= LEAST_NEIGHBOUR_OF_THOUSANDS)
}

/// Whether the column has values like `1.200`, and nothing shows what the point is for. `1.125`
/// read as a fraction is still what was typed.
fn may_be_thousands(column: &ColumnEvidence<'_>) -> bool {
    let profile = column.profile;
    let would_change = profile.padded_fractions > 0 || column.habits.mark == Mark::Comma;
    profile.unsure_points > 0 && would_change && !column.habits.shows_mark
}

fn holds_versions(column: &ColumnEvidence<'_>) -> bool {
    let profile = column.profile;
    if profile.padded_fractions == 0 {
        return false;
    }
    column.hint.names_versions() || (profile.tenths > 0 && counts_past_nine(column))
}

/// Whether `1.10` stands beside `1.9`, or `1.20` beside `1.2`. Amounts below 1 are often typed both
/// ways, so those say nothing.
fn counts_past_nine(column: &ColumnEvidence<'_>) -> bool {
    let mut texts = HashSet::new();
    for cell in column.filled_cells() {
        if let Cell::Text(text) = cell {
            texts.insert(text.trim());
        }
    }
    texts.iter().any(|text| {
        let Some((whole, fraction)) = text.split_once('.') else {
            return false;
        };
        let [tenth @ b'1'..=b'9', b'0'] = *fraction.as_bytes() else {
            return false;
        };
        let has_twin = texts.contains(text.trim_end_matches('0')) && whole != "0";
        has_twin || (tenth == b'1' && whole != "0" && texts.contains(&*format!("{whole}.9")))
    })
}
