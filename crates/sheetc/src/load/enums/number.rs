//! The number of a variant, as its cell gives it.

use crate::notation::number::{self, Reading};

/// Reads `5`, `0x10`, or several of those and of names joined by `|`, which is how flags combine.
pub(super) fn variant_number(text: &str, number_of: impl Fn(&str) -> Option<i64>) -> Option<i64> {
    let mut bits = 0;
    for term in text.split('|').map(str::trim) {
        bits |= whole_number(term).or_else(|| number_of(term))?;
    }
    Some(bits)
}

fn whole_number(text: &str) -> Option<i64> {
    if let Some(digits) = text.strip_prefix("0x").or_else(|| text.strip_prefix("0X")) {
        return u64::from_str_radix(digits, 16).ok()?.try_into().ok();
    }
    match number::parse(text)? {
        Reading::Sure(number) | Reading::Shows(_, number) => number.scaled(0).ok()?.try_into().ok(),
        // `1.000` may be one or a thousand.
        Reading::Either { .. } => None,
    }
}
