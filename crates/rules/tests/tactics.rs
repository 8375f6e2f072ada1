//! The worked figures and odds of tactics.

use catalog::Decimal;
use catalog::tactics::{Class, Gear, Passive, Skill, Status};
use rand_core::SeedableRng;
use rand_xoshiro::Xoshiro256PlusPlus;
use rules::tactics::{
    Error, Hit, Report, Row, Side, Unit, battle, damage, hit_chance, squad_speed, strike,
};

fn rng(seed: u64) -> Xoshiro256PlusPlus {
    Xoshiro256PlusPlus::seed_from_u64(seed)
}

/// The worked example's figures, with nothing left to chance.
fn unit(class: Class) -> Unit {
    let mut unit = Unit::new(class, Row::Front);
    unit.stats.hp = 500;
    unit.stats.attack = 50;
    unit.stats.defence = 20;
    unit.stats.magic = 40;
    unit.stats.magic_defence = 20;
    unit.stats.accuracy = 200;
    unit.stats.evasion = 0;
    unit.stats.critical_rate = Decimal::ZERO;
    unit.stats.guard_rate = Decimal::ZERO;
    unit
}

/// The first hit of a skill, on a copy of the target.
fn first_hit(attacker: Class, target: &Unit, skill: Skill) -> Hit {
    hits(&unit(attacker), target, skill, 1)[0]
}

fn slash(target: &Unit) -> Hit {
    first_hit(Class::LORD, target, Skill::SLASH)
}

fn magic_blade(target: &Unit) -> Hit {
    first_hit(Class::ELVEN_FENCER, target, Skill::MAGIC_BLADE)
}

fn smash(target: &Unit) -> Hit {
    first_hit(Class::WARRIOR, target, Skill::SMASH)
}

fn fireball(target: &Unit) -> Hit {
    first_hit(Class::WIZARD, target, Skill::FIREBALL)
}

fn landed(damage: u32) -> Hit {
    Hit::Landed {
        damage,
        critical: false,
        guarded: false,
    }
}

fn guarded(damage: u32) -> Hit {
    Hit::Landed {
        damage,
        critical: false,
        guarded: true,
    }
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
    assert_eq!(
        strike(&mut lord, &mut before.clone(), Skill::SHOT, &mut rng(1)),
        Err(Error::UnknownSkill(Skill::SHOT))
    );
    assert_eq!(lord, before);
}

#[test]
fn damage_matches_the_worked_figures() {
    let mut lord = unit(Class::LORD);
    assert_eq!(slash(&lord), landed(45));
    assert_eq!(magic_blade(&lord), landed(65));
    assert_eq!(first_hit(Class::KNIGHT, &lord, Skill::THRUST), landed(60));
    assert_eq!(
        first_hit(Class::HUNTER, &unit(Class::WYVERN_KNIGHT), Skill::SHOT),
        landed(60)
    );
    assert_eq!(damage(&lord, &lord, Skill::SLASH, true, Decimal::ZERO), 67);
    lord.equip(Gear::Shield).unwrap();
    lord.stats.guard_rate = Decimal::ONE;
    assert_eq!(magic_blade(&lord), guarded(42));
    lord.statuses.insert(Status::ATTACK_DOWN);
    assert_eq!(damage(&lord, &lord, Skill::SLASH, false, Decimal::ZERO), 22);
}

#[test]
fn reactions_fire_unless_beaten() {
    let mut hoplite = unit(Class::HOPLITE);
    assert_eq!(slash(&hoplite), guarded(11));
    assert_eq!(smash(&hoplite), landed(45));
    assert_eq!(fireball(&hoplite), landed(20));
    hoplite.statuses.insert(Status::GUARD_SEAL);
    assert_eq!(slash(&hoplite), landed(45));
    assert_eq!(slash(&unit(Class::THIEF)), Hit::Evaded);
    assert_eq!(
        first_hit(Class::SNIPER, &unit(Class::THIEF), Skill::TRUE_SHOT),
        landed(45)
    );
}

#[test]
fn each_hit_is_rolled() {
    let mut rng = rng(2);
    let mut landed_hits = 0;
    for _ in 0..4000 {
        let mut thief = unit(Class::THIEF);
        let mut target = aimed(Class::LORD, 200, 150);
        let hits = strike(&mut thief, &mut target, Skill::FLURRY, &mut rng).unwrap();
        landed_hits += hits.iter().filter(|hit| **hit != Hit::Missed).count();
    }
    // 45% of 12,000 hits land.
    assert!((5200..5600).contains(&landed_hits), "{landed_hits}");
}

/// Two lords attack a hoplite and a hunter behind him, and are left with no status and no points.
fn lords_attack(seed: u64) -> Report {
    let mut ours = [unit(Class::LORD), unit(Class::HIGH_LORD)];
    let mut theirs = [unit(Class::HOPLITE), Unit::new(Class::HUNTER, Row::Back)];
    let report = battle(&mut ours, &mut theirs, &mut rng(seed)).unwrap();
    for lord in ours {
        assert!(lord.statuses.is_empty());
        assert_eq!(lord.stats.active_points, 0);
    }
    report
}

/// The target of each of the attackers' actions.
fn attackers_targets(report: &Report) -> Vec<usize> {
    report
        .actions
        .iter()
        .filter(|action| action.actor.0 == Side::Attackers)
        .map(|action| action.target)
        .collect()
}

#[test]
fn a_battle_keeps_order_rows_and_limits() {
    for seed in 0..20 {
        let report = lords_attack(seed);
        assert_eq!(report, lords_attack(seed));
        assert_eq!(report.openers, [(Side::Attackers, 1, Passive::RALLY)]);
        assert_eq!(report.actions.len(), 5);
        assert_eq!(report.actions[0].actor, (Side::Attackers, 1));
        assert_eq!(report.winner, None);
        assert_eq!(attackers_targets(&report), [0, 0, 0]);
    }
}

#[test]
fn a_side_that_has_fallen_loses_and_cannot_fight_again() {
    let mut weak = [Unit::new(Class::HUNTER, Row::Back)];
    weak[0].stats.hp = 1;
    let first = battle(&mut [unit(Class::HIGH_LORD)], &mut weak, &mut rng(1));
    assert_eq!(first.unwrap().winner, Some(Side::Attackers));
    let second = battle(&mut [unit(Class::LORD)], &mut weak, &mut rng(1));
    assert_eq!(second, Err(Error::EmptySide));
}

fn percent(share: u16) -> Decimal {
    Decimal::from(share) / Decimal::from(100_u16)
}

/// A unit of `class` with this accuracy and evasion.
fn aimed(class: Class, accuracy: u16, evasion: u16) -> Unit {
    let mut unit = unit(class);
    unit.stats.accuracy = accuracy;
    unit.stats.evasion = evasion;
    unit
}

/// The hits of one use of a skill, on copies of both units.
fn hits(attacker: &Unit, target: &Unit, skill: Skill, seed: u64) -> Vec<Hit> {
    let mut attacker = attacker.clone();
    let mut target = target.clone();
    strike(&mut attacker, &mut target, skill, &mut rng(seed)).unwrap()
}

#[test]
fn blindness_beats_a_sure_hit() {
    let mut sniper = unit(Class::SNIPER);
    let lord = aimed(Class::LORD, 0, 60);
    let thief = unit(Class::THIEF);
    assert_eq!(hit_chance(&sniper, &lord, Skill::TRUE_SHOT), percent(100));
    sniper.statuses.insert(Status::BLINDNESS);
    assert!(sniper.is_debuffed());
    // Half of 200 accuracy, less 60 evasion.
    assert_eq!(hit_chance(&sniper, &lord, Skill::TRUE_SHOT), percent(40));
    assert_eq!(hits(&sniper, &thief, Skill::TRUE_SHOT, 1), [Hit::Evaded]);
}

#[test]
fn a_sure_hit_fails_below_its_threshold() {
    let sniper = aimed(Class::SNIPER, 100, 0);
    assert_eq!(
        hits(&sniper, &aimed(Class::THIEF, 0, 150), Skill::TRUE_SHOT, 1),
        [landed(45)]
    );
    assert_eq!(
        hits(&sniper, &aimed(Class::THIEF, 0, 151), Skill::TRUE_SHOT, 1),
        [Hit::Missed]
    );
}

#[test]
fn an_evade_skill_undoes_one_hit_up_to_its_threshold() {
    let first_of_three = vec![Hit::Evaded, landed(15), landed(15)];
    for (class, skill, accuracy, expected, points_left) in [
        (Class::LORD, Skill::SLASH, 200, vec![Hit::Evaded], 0),
        (Class::LORD, Skill::SLASH, 201, vec![landed(45)], 1),
        (Class::LORD, Skill::SLASH, 0, vec![Hit::Missed], 1),
        (Class::THIEF, Skill::FLURRY, 200, first_of_three, 0),
    ] {
        let mut attacker = aimed(class, accuracy, 0);
        let mut thief = unit(Class::THIEF);
        let hits = strike(&mut attacker, &mut thief, skill, &mut rng(1));
        assert_eq!(hits, Ok(expected));
        assert_eq!(
            thief.stats.passive_points, points_left,
            "{skill} at accuracy {accuracy}"
        );
    }
}

#[test]
fn bows_magic_and_piercing_reach_the_back_row_at_full_damage() {
    for (class, dealt, expected) in [
        (Class::HUNTER, 30, [true, true]),
        (Class::WIZARD, 20, [true, true]),
        (Class::SOLDIER, 30, [true, true]),
        (Class::LORD, 45, [true, false]),
    ] {
        let mut struck = [false; 2];
        for seed in 0..40 {
            let mut ours = [unit(class)];
            let mut theirs = [unit(Class::SOLDIER), unit(Class::SOLDIER)];
            ours[0].stats.passive_points = 0;
            theirs[1].row = Row::Back;
            for foe in &mut theirs {
                foe.stats.active_points = 0;
            }
            let report = battle(&mut ours, &mut theirs, &mut rng(seed)).unwrap();
            let action = &report.actions[0];
            assert_eq!(action.hits, [landed(dealt)], "{class}");
            struck[action.target] = true;
        }
        assert_eq!(struck, expected, "{class}");
    }
}

#[test]
fn the_back_row_opens_when_the_front_falls() {
    let mut theirs = [unit(Class::SOLDIER), unit(Class::SOLDIER)];
    theirs[0].stats.hp = 1;
    theirs[1].row = Row::Back;
    let report = battle(&mut [unit(Class::HIGH_LORD)], &mut theirs, &mut rng(1)).unwrap();
    assert_eq!(attackers_targets(&report), [0, 1]);
}

#[test]
fn a_guard_cuts_the_physical_part_by_its_shield() {
    let mut hoplite = unit(Class::HOPLITE);
    hoplite.stats.guard_rate = Decimal::ONE;
    hoplite.stats.passive_points = 0;
    // 45 less 25%, and then 20 of magic.
    assert_eq!(slash(&hoplite), guarded(33));
    assert_eq!(magic_blade(&hoplite), guarded(53));
    hoplite.equip(Gear::Greatshield).unwrap();
    hoplite.equip(Gear::Spear).unwrap();
    assert_eq!(slash(&hoplite), guarded(11));
    assert_eq!(magic_blade(&hoplite), guarded(31));
    assert_eq!(fireball(&hoplite), landed(20));
    assert_eq!(smash(&hoplite), landed(45));
    hoplite.statuses.insert(Status::GUARD_SEAL);
    assert_eq!(slash(&hoplite), landed(45));
}

#[test]
fn a_guard_skill_has_a_fixed_cut_and_costs_a_point() {
    for (class, shield, dealt) in [
        (Class::FIGHTER, Gear::Shield, 22),
        (Class::HOPLITE, Gear::Greatshield, 11),
    ] {
        let mut target = unit(class);
        assert_eq!(slash(&target), guarded(dealt));
        target.equip(shield).unwrap();
        target.stats.guard_rate = Decimal::ONE;
        assert_eq!(slash(&target), guarded(dealt));
    }
    let mut fighter = unit(Class::FIGHTER);
    for (class, skill) in [
        (Class::WIZARD, Skill::FIREBALL),
        (Class::WARRIOR, Skill::SMASH),
    ] {
        strike(&mut unit(class), &mut fighter, skill, &mut rng(1)).unwrap();
        assert_eq!(fighter.stats.passive_points, 1, "{skill}");
    }
    let flurry = hits(&unit(Class::THIEF), &fighter, Skill::FLURRY, 1);
    assert_eq!(flurry, [guarded(7), landed(15), landed(15)]);
}

#[test]
fn criticals_and_guards_come_at_their_rates_on_each_hit() {
    let mut thief = unit(Class::THIEF);
    let mut lord = unit(Class::LORD);
    thief.stats.critical_rate = percent(10);
    lord.stats.guard_rate = percent(20);
    let uses: Vec<_> = (0..4000)
        .map(|seed| hits(&thief, &lord, Skill::FLURRY, seed))
        .collect();
    // 72%, 18%, 8% and 2% of 12,000 hits, each within four standard deviations.
    for (damage, critical, guarded, expected) in [
        (15, false, false, 8440..8840),
        (11, false, true, 1990..2330),
        (22, true, false, 840..1080),
        (16, true, true, 178..302),
    ] {
        let hit = Hit::Landed {
            damage,
            critical,
            guarded,
        };
        let count = uses.iter().flatten().filter(|&&it| it == hit).count();
        assert!(expected.contains(&count), "{count} of {hit:?}");
    }
    // Three separate rolls agree in 37.96% of 4,000 uses; a shared roll would agree more often.
    let agreeing = uses.iter().filter(|it| it[0] == it[1] && it[1] == it[2]);
    assert!((1395..1642).contains(&agreeing.count()));
}

/// How a lord and a fast shaman open a battle.
struct Opening {
    passive: Passive,
    /// The lord's and the shaman's.
    points_left: [u8; 2],
}

fn opening(change_shaman: fn(&mut Unit)) -> Opening {
    let mut ours = [unit(Class::LORD), unit(Class::SHAMAN)];
    ours[1].stats.initiative = 99;
    change_shaman(&mut ours[1]);
    let report = battle(&mut ours, &mut [unit(Class::CLERIC)], &mut rng(1)).unwrap();
    let mut openers = report.openers;
    openers.sort_by_key(|(side, ..)| *side == Side::Defenders);
    assert_eq!(openers[1..], [(Side::Defenders, 0, Passive::RALLY)]);
    let (_, _, passive) = openers[0];
    Opening {
        passive,
        points_left: ours.map(|unit| unit.stats.passive_points),
    }
}

#[test]
fn only_the_fastest_limited_passive_of_a_side_fires() {
    let fast = opening(|_| ());
    assert_eq!(fast.passive, Passive::BLINDING_MIST);
    assert_eq!(fast.points_left, [1, 0]);

    let slow = opening(|shaman| shaman.stats.initiative = 1);
    assert_eq!(slow.passive, Passive::RALLY);
    assert_eq!(slow.points_left, [0, 1]);

    let spent = opening(|shaman| shaman.stats.passive_points = 0);
    assert_eq!(spent.passive, Passive::RALLY);
    assert_eq!(spent.points_left, [0, 0]);

    let fallen = opening(|shaman| shaman.stats.hp = 0);
    assert_eq!(fallen.passive, Passive::RALLY);
    assert_eq!(fallen.points_left, [0, 1]);
}

/// A unit with the most health and points, and with this figure for its other stats and rates.
fn extreme(class: Class, stat: u16, rate: Decimal) -> Unit {
    let mut unit = aimed(class, stat, 0);
    unit.stats.hp = u16::MAX;
    unit.stats.active_points = u8::MAX;
    unit.stats.passive_points = u8::MAX;
    unit.stats.attack = stat;
    unit.stats.defence = stat;
    unit.stats.magic = stat;
    unit.stats.magic_defence = stat;
    unit.stats.initiative = stat;
    unit.stats.critical_rate = rate;
    unit.stats.guard_rate = rate;
    unit
}

#[test]
fn extreme_stats_do_not_overflow_in_a_strike() {
    let mut giant = extreme(Class::ELVEN_FENCER, u16::MAX, Decimal::ONE);
    let mut bare = extreme(Class::LORD, 0, Decimal::ZERO);
    assert_eq!(damage(&bare, &giant, Skill::SLASH, true, Decimal::ZERO), 0);
    // 65,535 × 250% × 150%.
    let blow = Hit::Landed {
        damage: 245_756,
        critical: true,
        guarded: false,
    };
    assert_eq!(
        strike(&mut giant, &mut bare, Skill::MAGIC_BLADE, &mut rng(1)),
        Ok(vec![blow])
    );
    assert_eq!(bare.stats.hp, 0);
}

/// A unit for each mix of the lowest and highest stats, rates and evasion, and of statuses.
fn extreme_squad(class: Class) -> Vec<Unit> {
    let ends = [
        (0, Decimal::ZERO),
        (0, Decimal::ONE),
        (u16::MAX, Decimal::ZERO),
        (u16::MAX, Decimal::ONE),
    ];
    let helped = [Status::ATTACK_UP, Status::DEFENCE_UP, Status::EVASION_UP];
    let hindered = [
        Status::ATTACK_DOWN,
        Status::ACCURACY_DOWN,
        Status::BLINDNESS,
    ];
    let mut units = Vec::new();
    for (stat, rate) in ends {
        for statuses in [&[][..], &helped, &hindered] {
            for evasion in [0, u16::MAX] {
                let mut unit = extreme(class, stat, rate);
                unit.stats.evasion = evasion;
                unit.statuses.extend(statuses);
                units.push(unit);
            }
        }
    }
    units
}

#[test]
fn extreme_stats_do_not_overflow_in_a_battle() {
    for class in [
        Class::KNIGHT,
        Class::ELVEN_FENCER,
        Class::SNIPER,
        Class::THIEF,
        Class::HOPLITE,
        Class::SHAMAN,
    ] {
        let mut units = extreme_squad(class);
        let report = battle(&mut units.clone(), &mut units, &mut rng(1)).unwrap();
        assert!(!report.actions.is_empty(), "{class}");
    }
}

#[test]
fn a_skills_effects_follow_only_a_hit_that_lands() {
    let mut lord = unit(Class::HIGH_LORD);
    lord.statuses
        .extend([Status::ATTACK_DOWN, Status::DEFENCE_UP]);
    let mut foe = unit(Class::LORD);

    let mut missing = lord.clone();
    missing.stats.accuracy = 0;
    strike(&mut missing, &mut foe, Skill::ROUSING_SLASH, &mut rng(1)).unwrap();
    assert_eq!(missing.statuses, lord.statuses);

    strike(&mut lord, &mut foe, Skill::ROUSING_SLASH, &mut rng(1)).unwrap();
    assert_eq!(
        lord.statuses,
        [Status::ATTACK_UP, Status::DEFENCE_UP].into()
    );
}

#[test]
fn unravel_ends_buffs_and_afflicts_half_the_time() {
    let mut afflicted = 0;
    for seed in 0..1000 {
        let mut foe = unit(Class::LORD);
        foe.statuses.extend([Status::ATTACK_UP, Status::GUARD_SEAL]);
        strike(
            &mut unit(Class::WARLOCK),
            &mut foe,
            Skill::UNRAVEL,
            &mut rng(seed),
        )
        .unwrap();
        afflicted += u32::from(foe.statuses.remove(&Status::ACCURACY_DOWN));
        assert_eq!(foe.statuses, [Status::GUARD_SEAL].into());
    }
    assert!((450..550).contains(&afflicted), "{afflicted}");
}
