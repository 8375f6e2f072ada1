//! How a table's numbers are typed: with which decimal mark, and whether in groups of thousands.

use super::profile::ValueProfile;
use crate::notation::number::Mark;
use crate::sheet::{DecimalCommas, Grid};

#[derive(Clone, Copy)]
pub(super) struct NumberHabits {
    pub(super) mark: Mark,
    /// Whether some number, such as `2.5`, can be read only with that mark.
    pub(super) shows_mark: bool,
    /// Whether some number, such as `1,000`, plainly has its thousands set apart.
    pub(super) shows_thousands: bool,
    /// Whether some number, such as `1,200`, means different things under the two marks.
    pub(super) must_state_mark: bool,
}

impl NumberHabits {
    pub(super) fn of(grid: &Grid, profiles: &[ValueProfile]) -> Self {
        // A column with words in it is read as text, so its numbers show nothing.
        let any = |test: fn(&ValueProfile) -> bool| {
            let mut wordless = profiles.iter().filter(|profile| profile.words == 0);
            wordless.any(test)
        };
        let has_commas = any(|profile| profile.commas > 0);
        let has_points = any(|profile| profile.points > 0);
        // In a file that commas separate, `1,2` is far more often a list than a decimal.
        let may_be_comma = match grid.decimal_commas() {
            DecimalCommas::Unlikely => false,
            DecimalCommas::Possible => has_commas,
            DecimalCommas::Likely => true,
        };
        let is_comma = may_be_comma && !has_points;
        Self {
            mark: if is_comma { Mark::Comma } else { Mark::Point },
            shows_mark: if is_comma { has_commas } else { has_points },
            shows_thousands: any(|profile| profile.sure_thousands > 0),
            must_state_mark: any(|profile| profile.unsure_points + profile.unsure_commas > 0),
        }
    }
}
