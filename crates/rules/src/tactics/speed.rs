//! How fast a squad crosses the map.

use catalog::Decimal;
use catalog::tactics::{Class, Settings};

use crate::arithmetic::millionths;

/// The speed of a squad made of `leader` and `followers`, rounded down.
pub fn squad_speed(leader: Class, followers: &[Class]) -> u16 {
    let leaders_mobility = counted_mobility(leader, leader);
    let mut total_mobility = leaders_mobility;
    for &follower in followers {
        total_mobility += counted_mobility(follower, leader);
    }

    // This is `leader * weight + total / members * (1 - weight)`, with a single division.
    let one = millionths(Decimal::ONE);
    let weight = millionths(Settings::get().leader_weight());
    let members = followers.len() as i128 + 1;
    let from_leader = leaders_mobility * weight * members;
    let from_average = total_mobility * (one - weight);
    ((from_leader + from_average) / (members * one * one)) as u16
}

/// What a member's mobility counts for under this leader, in millionths.
fn counted_mobility(member: Class, leader: Class) -> i128 {
    let weight = if member.movement() == leader.movement() {
        Decimal::ONE
    } else {
        Settings::get().other_type_weight()
    };
    millionths(Decimal::from(member.mobility()) * weight)
}
