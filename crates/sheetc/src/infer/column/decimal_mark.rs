//! Whether a table's fractions are typed with a point or with a comma.

use super::profile::ValueProfile;
use crate::notation::number::Mark;
use crate::sheet::{DecimalCommas, Grid};

pub(super) fn infer(grid: &Grid, profiles: &[ValueProfile]) -> Mark {
    // In a file that commas separate, `1,2` is far more often a list than a decimal.
    let shows_commas = match grid.decimal_commas() {
        DecimalCommas::Unlikely => false,
        DecimalCommas::Possible => wordless(profiles).any(|profile| profile.commas > 0),
        DecimalCommas::Likely => true,
    };
    let shows_points = wordless(profiles).any(|profile| profile.points > 0);
    if shows_commas && !shows_points {
        Mark::Comma
    } else {
        Mark::Point
    }
}

/// Whether some number, such as `1,200`, means different things under the two marks.
pub(super) fn must_be_stated(profiles: &[ValueProfile]) -> bool {
    wordless(profiles).any(|profile| profile.unsure_points + profile.unsure_commas > 0)
}

/// A column with words in it is read as text, so its numbers show nothing.
fn wordless(profiles: &[ValueProfile]) -> impl Iterator<Item = &ValueProfile> {
    profiles.iter().filter(|profile| profile.words == 0)
}
