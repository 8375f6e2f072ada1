//! The type that fits all of a column's single values.

use super::evidence::ColumnEvidence;
use super::profile::ValueProfile;
use super::slips::slips_allowed;
use super::truths::holds_truths;
use crate::infer::hypothesis::InferredScalar;
use crate::notation::number::Mark;

/// A column holds dates though one value in this many is none. Checking then reports those.
const VALUES_TO_A_BAD_DATE: usize = 10;

/// `None` if the values are words or of mixed kinds, so that only text can hold them.
pub(super) fn infer(evidence: &ColumnEvidence<'_>) -> Option<InferredScalar> {
    let profile = evidence.profile;
    let filled = profile.filled();
    if holds_truths(evidence) {
        Some(InferredScalar::Bool)
    } else if filled == 0 {
        Some(evidence.stated.scalar.unwrap_or(InferredScalar::Text))
    } else if evidence.numbers() == filled {
        Some(number_type(
            profile,
            evidence.habits.mark,
            evidence.stated.scalar,
        ))
    } else if (filled - profile.dates) * VALUES_TO_A_BAD_DATE <= filled {
        Some(date_type(profile))
    } else if profile.times == filled {
        Some(InferredScalar::Duration)
    } else if !evidence.column.role.lies_in_sheet() {
        // No finding can point at a piece from here, so reading it as a number has to.
        number_type_despite_slips(profile, None)
    } else {
        None
    }
}

/// The type of the parts of some cells, if all but a few are numbers. Checking reports those few.
pub(super) fn number_type_despite_slips(
    parts: &ValueProfile,
    stated: Option<InferredScalar>,
) -> Option<InferredScalar> {
    let slips = parts.filled() - parts.numbers() + parts.commas + parts.empty;
    // These would be read with no finding, and as something else than was typed.
    let would_change = parts.codes + parts.unsure_commas + parts.unsure_thousands > 0;
    if would_change || slips > slips_allowed(parts.filled()) || !parts.nulls.is_empty() {
        return None;
    }
    let mut numbers = parts.clone();
    numbers.commas = 0;
    Some(number_type(&numbers, Mark::Point, stated))
}

fn date_type(profile: &ValueProfile) -> InferredScalar {
    if profile.has_time_of_day {
        InferredScalar::DateTime
    } else {
        InferredScalar::Date
    }
}

/// The `stated` type if these numbers fit it, and otherwise the first of the usual ones that they do.
pub(super) fn number_type(
    profile: &ValueProfile,
    mark: Mark,
    stated: Option<InferredScalar>,
) -> InferredScalar {
    use InferredScalar::{Bool, F32, F64, I32, I64, Text, U32};

    let fits = |least: i128, greatest: i128| least <= profile.least && profile.greatest <= greatest;
    match stated {
        Some(float @ (F32 | F64)) => float,
        _ if profile.fractions(mark) > 0 => F64,
        Some(I64) => I64,
        None | Some(Bool | Text | U32) if fits(0, u32::MAX.into()) => U32,
        _ if fits(i32::MIN.into(), i32::MAX.into()) => I32,
        _ => I64,
    }
}
