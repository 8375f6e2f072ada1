//! The units and exact numbers that the formulas of several systems share.

use catalog::Decimal;

/// A whole, in percent.
pub(crate) const PERCENT: u8 = 100;

/// A number as whole millionths, in a type wide enough to multiply several and divide only once.
/// `Decimal` would round at each step, which can move a result that is then rounded down.
pub(crate) fn millionths(number: Decimal) -> i128 {
    i128::from(number.millionths())
}
