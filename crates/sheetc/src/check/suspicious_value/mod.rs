//! `suspicious-value`: a value can be read, but the rest of its table suggests that it is a slip.

mod crossed_ranges;
mod near_twins;
mod slip;

use super::input::CheckInput;
use crate::diagnostic::Finding;

pub(super) fn check(CheckInput { catalog, .. }: CheckInput<'_>) -> Vec<Finding> {
    let mut findings = near_twins::find(catalog);
    findings.extend(crossed_ranges::find(catalog));
    findings
}
