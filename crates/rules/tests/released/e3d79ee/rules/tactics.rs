//! The public items of `rules::tactics`.

use std::collections::BTreeSet;
use std::fmt::Debug;

use catalog::Decimal;
use catalog::tactics::{Class, Gear, Passive, Skill, Stats, Status};
use rand_core::Rng;
use rules::tactics::{
    Action, Error, Hit, Report, Row, Side, Unit, battle, damage, hit_chance, squad_speed, strike,
};

fn struct_action() {
    implements!(Action: Clone + Debug + Eq);
    all_fields! { Action {
        actor: (Side, usize),
        target: usize,
        skill: Skill,
        hits: Vec<Hit>,
    } }
}

fn enum_error() {
    implements!(Error: Copy + Eq + std::error::Error);
    variants! { Error {
        NoPromotion(Class),
        CannotEquip(Gear),
        UnknownSkill(Skill),
        NotEnoughPoints(Skill),
        Fallen,
        EmptySide,
    } }
}

fn enum_hit() {
    implements!(Hit: Copy + Debug + Eq);
    all_variants! { Hit {
        Missed,
        Evaded,
        Landed { damage: u32, critical: bool, guarded: bool },
    } }
}

fn struct_report() {
    implements!(Report: Clone + Debug + Eq);
    all_fields! { Report {
        openers: Vec<(Side, usize, Passive)>,
        actions: Vec<Action>,
        winner: Option<Side>,
    } }
}

fn enum_row() {
    implements!(Row: Copy + Debug + Eq);
    all_variants! { Row { Front, Back } }
}

fn enum_side() {
    implements!(Side: Copy + Debug + Eq);
    all_variants! { Side { Attackers, Defenders } }
}

fn struct_unit() {
    implements!(Unit: Clone + Debug + PartialEq);
    fields! { Unit {
        stats: Stats,
        row: Row,
        statuses: BTreeSet<Status>,
    } }
    let _: fn(&Unit) -> bool = Unit::is_debuffed;
    let _: fn(Class, Row) -> Unit = Unit::new;
    let _: fn(&Unit) -> Class = Unit::class;
    let _: fn(&Unit) -> bool = Unit::is_standing;
    let _: fn(&mut Unit) -> Result<Class, Error> = Unit::promote;
    let _: fn(&mut Unit, Gear) -> Result<(), Error> = Unit::equip;
}

fn functions<R: Rng>() {
    let _: fn(&mut [Unit], &mut [Unit], &mut R) -> Result<Report, Error> = battle;
    let _: fn(&Unit, &Unit, Skill, bool, Decimal) -> u32 = damage;
    let _: fn(&Unit, &Unit, Skill) -> Decimal = hit_chance;
    let _: fn(Class, &[Class]) -> u16 = squad_speed;
    let _: fn(&mut Unit, &mut Unit, Skill, &mut R) -> Result<Vec<Hit>, Error> = strike;
}
