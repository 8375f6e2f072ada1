//! Removes the binary noise that formulas leave in a spreadsheet's numbers.

/// How many significant digits a spreadsheet keeps. Those after them are noise.
pub(super) const SPREADSHEET_DIGITS: i32 = 15;
/// The least whole number that has more than [`SPREADSHEET_DIGITS`] digits.
pub(super) const FIRST_LONG_NUMBER: f64 = 1e15;

/// A number at the significant digits that a spreadsheet keeps.
pub(crate) fn denoise(number: f64) -> f64 {
    // Nearly every number is short, and proving so is far cheaper than printing it.
    let millionths = (number * 1e6).round();
    if millionths.abs() < FIRST_LONG_NUMBER && millionths / 1e6 == number {
        // Adding zero turns -0 into 0.
        return number + 0.0;
    }
    denoise_by_printing(number)
}

fn denoise_by_printing(number: f64) -> f64 {
    let places = SPREADSHEET_DIGITS as usize - 1;
    match format!("{number:.places$e}").parse::<f64>() {
        Ok(rounded) if rounded.is_finite() => rounded,
        _ => number,
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::seeded::config;

    proptest! {
        #![proptest_config(config(2000))]

        #[test]
        fn the_short_cut_agrees_with_printing(
            bits in any::<i64>(),
            dropped_bits in 0..64,
            places in 0..9,
        ) {
            let number = (bits >> dropped_bits) as f64 / 10_f64.powi(places);
            for number in [number, number.next_up()] {
                prop_assert_eq!(denoise(number), denoise_by_printing(number));
            }
        }
    }
}
