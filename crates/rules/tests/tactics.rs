//! The worked figures and odds of tactics.

use catalog::Decimal;
use catalog::tactics::{Class, Gear, Passive, Skill, Status};
use rand_core::SeedableRng;
use rand_xoshiro::Xoshiro256PlusPlus;
use rules::tactics::{Error, Hit, Row, Side, Unit, battle, damage, squad_speed, strike};

fn rng(seed: u64) -> Xoshiro256PlusPlus {
    Xoshiro256PlusPlus::seed_from_u64(seed)
}

/// The worked example's figures, with nothing left to chance.
fn unit(class: Class) -> Unit {
    let mut unit = Unit::new(class, Row::Front);
    let s = &mut unit.stats;
    (s.hp, s.attack, s.defence, s.magic, s.magic_defence, s.accuracy, s.evasion) = (500, 50, 20, 40, 20, 200, 0);
    (s.critical_rate, s.guard_rate) = (Decimal::ZERO, Decimal::ZERO);
    unit
}

fn first_hit(attacker: Class, mut target: Unit, skill: Skill) -> Hit {
    strike(&mut unit(attacker), &mut target, skill, &mut rng(1)).unwrap()[0]
}

fn landed(damage: u32, guarded: bool) -> Hit {
    Hit::Landed { damage, critical: false, guarded }
}

#[test]
fn speed_depends_on_the_leader() {
    assert_eq!(squad_speed(Class::KNIGHT, &[Class::HOPLITE]), 231);
    assert_eq!(squad_speed(Class::HOPLITE, &[Class::KNIGHT]), 75);
}

#[test]
fn a_class_decides_promotion_gear_and_skills() {
    let mut lord = unit(Class::LORD);
    assert_eq!(lord.promote(), Ok(Class::HIGH_LORD));
    let before = lord.clone();
    assert_eq!(lord.promote(), Err(Error::NoPromotion(Class::HIGH_LORD)));
    assert_eq!(lord.equip(Gear::Bow), Err(Error::CannotEquip(Gear::Bow)));
    assert_eq!(strike(&mut lord, &mut before.clone(), Skill::SHOT, &mut rng(1)), Err(Error::UnknownSkill(Skill::SHOT)));
    assert_eq!(lord, before);
}

#[test]
fn damage_matches_the_worked_figures() {
    let mut lord = unit(Class::LORD);
    assert_eq!(first_hit(Class::LORD, lord.clone(), Skill::SLASH), landed(45, false));
    assert_eq!(first_hit(Class::ELVEN_FENCER, lord.clone(), Skill::MAGIC_BLADE), landed(65, false));
    assert_eq!(first_hit(Class::KNIGHT, lord.clone(), Skill::THRUST), landed(60, false));
    assert_eq!(first_hit(Class::HUNTER, unit(Class::WYVERN_KNIGHT), Skill::SHOT), landed(60, false));
    assert_eq!(damage(&lord, &lord, Skill::SLASH, true, Decimal::ZERO), 67);
    lord.equip(Gear::Shield).unwrap();
    lord.stats.guard_rate = Decimal::ONE;
    assert_eq!(first_hit(Class::ELVEN_FENCER, lord.clone(), Skill::MAGIC_BLADE), landed(42, true));
    lord.statuses.insert(Status::ATTACK_DOWN);
    assert_eq!(damage(&lord, &lord, Skill::SLASH, false, Decimal::ZERO), 22);
}

#[test]
fn reactions_fire_unless_beaten() {
    let mut hoplite = unit(Class::HOPLITE);
    assert_eq!(first_hit(Class::LORD, hoplite.clone(), Skill::SLASH), landed(11, true));
    assert_eq!(first_hit(Class::WARRIOR, hoplite.clone(), Skill::SMASH), landed(45, false));
    assert_eq!(first_hit(Class::WIZARD, hoplite.clone(), Skill::FIREBALL), landed(20, false));
    hoplite.statuses.insert(Status::GUARD_SEAL);
    assert_eq!(first_hit(Class::LORD, hoplite, Skill::SLASH), landed(45, false));
    assert_eq!(first_hit(Class::LORD, unit(Class::THIEF), Skill::SLASH), Hit::Evaded);
    assert_eq!(first_hit(Class::SNIPER, unit(Class::THIEF), Skill::TRUE_SHOT), landed(45, false));
}

#[test]
fn each_hit_is_rolled() {
    let (mut rng, mut target) = (rng(2), unit(Class::LORD));
    target.stats.evasion = 150;
    let hits =
        (0..4000).flat_map(|_| strike(&mut unit(Class::THIEF), &mut target.clone(), Skill::FLURRY, &mut rng).unwrap());
    // 45% of 12,000 hits land.
    assert!((5200..5600).contains(&hits.filter(|hit| *hit != Hit::Missed).count()));
}

#[test]
fn a_battle_keeps_order_rows_and_limits() {
    let fight = |seed| {
        let mut ours = [unit(Class::LORD), unit(Class::HIGH_LORD)];
        let mut theirs = [unit(Class::HOPLITE), Unit::new(Class::HUNTER, Row::Back)];
        let report = battle(&mut ours, &mut theirs, &mut rng(seed)).unwrap();
        assert!(ours.iter().all(|unit| unit.statuses.is_empty() && unit.stats.active_points == 0));
        report
    };
    for seed in 0..20 {
        let report = fight(seed);
        assert_eq!(report, fight(seed));
        assert_eq!(report.openers, [(Side::Attackers, 1, Passive::RALLY)]);
        assert_eq!((report.actions.len(), report.actions[0].actor, report.winner), (5, (Side::Attackers, 1), None));
        assert!(report.actions.iter().all(|action| action.actor.0 == Side::Defenders || action.target == 0));
    }
    let mut weak = [Unit::new(Class::HUNTER, Row::Back)];
    weak[0].stats.hp = 1;
    assert_eq!(battle(&mut [unit(Class::HIGH_LORD)], &mut weak, &mut rng(1)).unwrap().winner, Some(Side::Attackers));
    assert_eq!(battle(&mut [unit(Class::LORD)], &mut weak, &mut rng(1)), Err(Error::EmptySide));
}
