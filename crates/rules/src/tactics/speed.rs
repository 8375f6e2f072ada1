//! How fast a squad crosses the map.

use catalog::Decimal;
use catalog::tactics::{Class, Settings};

/// The speed of a squad made of `leader` and `followers`, rounded down.
pub fn squad_speed(leader: Class, followers: &[Class]) -> u16 {
    let settings = Settings::get();
    let counted = |class: Class| {
        let weight = if class.movement() == leader.movement() {
            Decimal::ONE
        } else {
            settings.other_type_weight()
        };
        i128::from((Decimal::from(class.mobility()) * weight).millionths())
    };
    // Whole millionths and a single division keep the rounding exact.
    let one = i128::from(Decimal::ONE.millionths());
    let lead = i128::from(settings.leader_weight().millionths());
    let members = followers.len() as i128 + 1;
    let sum = counted(leader) + followers.iter().copied().map(counted).sum::<i128>();
    ((counted(leader) * lead * members + sum * (one - lead)) / (members * one * one)) as u16
}
