//! The type that fits all of a column's single values.

use super::evidence::ColumnEvidence;
use super::profile::ValueProfile;
use crate::infer::hypothesis::InferredScalar;
use crate::infer::words::words;
use crate::notation::number::Mark;

/// The first words of headers that ask a question. [`words`] makes `ha` of `has`.
const QUESTION_WORDS: &[&str] = &["is", "ha", "can", "use"];

/// A column holds dates though one value in this many is none. Checking then reports those.
const VALUES_TO_A_BAD_DATE: usize = 10;

/// `None` if the values are words or of mixed kinds, so that only text can hold them.
pub(super) fn infer(evidence: &ColumnEvidence<'_>) -> Option<InferredScalar> {
    let profile = evidence.profile;
    let filled = profile.filled();
    if is_flag(evidence) {
        Some(InferredScalar::Bool)
    } else if filled == 0 {
        Some(evidence.stated.scalar.unwrap_or(InferredScalar::Text))
    } else if evidence.numbers() == filled {
        Some(number_type(profile, evidence.mark, evidence.stated.scalar))
    } else if (filled - profile.dates) * VALUES_TO_A_BAD_DATE <= filled {
        Some(date_type(profile))
    } else if profile.times == filled {
        Some(InferredScalar::Duration)
    } else {
        None
    }
}

/// Zeros and ones, or `Y` and `N`, are truth values only if something else says so too.
fn is_flag(evidence: &ColumnEvidence<'_>) -> bool {
    let profile = evidence.profile;
    let may_be_truths = profile.truths + profile.integers == profile.filled()
        && profile.least >= 0
        && profile.greatest <= 1;
    if !may_be_truths {
        return false;
    }
    profile.has_plain_truth
        || match evidence.stated.scalar {
            Some(stated) => stated == InferredScalar::Bool,
            None => profile.filled() > 0 && asks_a_question(evidence.header),
        }
}

fn asks_a_question(header: &str) -> bool {
    words(header)
        .first()
        .is_some_and(|word| QUESTION_WORDS.contains(&word.as_str()))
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
    use InferredScalar::{Bool, F32, F64, I32, I64, U32};

    let fits = |least: i128, greatest: i128| least <= profile.least && profile.greatest <= greatest;
    match stated {
        Some(float @ (F32 | F64)) => float,
        _ if profile.fractions(mark) > 0 => F64,
        Some(I64) => I64,
        None | Some(Bool) if fits(0, u32::MAX.into()) => U32,
        _ if fits(i32::MIN.into(), i32::MAX.into()) => I32,
        _ => I64,
    }
}
