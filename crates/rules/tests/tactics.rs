//! The worked figures and odds of tactics.

use catalog::Decimal;
use catalog::tactics::{Class, Gear, Passive, Skill, Status};
use rand_core::SeedableRng;
use rand_xoshiro::Xoshiro256PlusPlus;
use rules::tactics::{
    Error, Hit, Row, Side, Unit, battle, damage, hit_chance, squad_speed, strike,
};

fn rng(seed: u64) -> Xoshiro256PlusPlus {
    Xoshiro256PlusPlus::seed_from_u64(seed)
}

/// The worked example's figures, with nothing left to chance.
fn unit(class: Class) -> Unit {
    let mut unit = Unit::new(class, Row::Front);
    let s = &mut unit.stats;
    (
        s.hp,
        s.attack,
        s.defence,
        s.magic,
        s.magic_defence,
        s.accuracy,
        s.evasion,
    ) = (500, 50, 20, 40, 20, 200, 0);
    (s.critical_rate, s.guard_rate) = (Decimal::ZERO, Decimal::ZERO);
    unit
}

fn first_hit(attacker: Class, mut target: Unit, skill: Skill) -> Hit {
    strike(&mut unit(attacker), &mut target, skill, &mut rng(1)).unwrap()[0]
}

fn landed(damage: u32, guarded: bool) -> Hit {
    Hit::Landed {
        damage,
        critical: false,
        guarded,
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
    assert_eq!(
        first_hit(Class::LORD, lord.clone(), Skill::SLASH),
        landed(45, false)
    );
    assert_eq!(
        first_hit(Class::ELVEN_FENCER, lord.clone(), Skill::MAGIC_BLADE),
        landed(65, false)
    );
    assert_eq!(
        first_hit(Class::KNIGHT, lord.clone(), Skill::THRUST),
        landed(60, false)
    );
    assert_eq!(
        first_hit(Class::HUNTER, unit(Class::WYVERN_KNIGHT), Skill::SHOT),
        landed(60, false)
    );
    assert_eq!(damage(&lord, &lord, Skill::SLASH, true, Decimal::ZERO), 67);
    lord.equip(Gear::Shield).unwrap();
    lord.stats.guard_rate = Decimal::ONE;
    assert_eq!(
        first_hit(Class::ELVEN_FENCER, lord.clone(), Skill::MAGIC_BLADE),
        landed(42, true)
    );
    lord.statuses.insert(Status::ATTACK_DOWN);
    assert_eq!(damage(&lord, &lord, Skill::SLASH, false, Decimal::ZERO), 22);
}

#[test]
fn reactions_fire_unless_beaten() {
    let mut hoplite = unit(Class::HOPLITE);
    assert_eq!(
        first_hit(Class::LORD, hoplite.clone(), Skill::SLASH),
        landed(11, true)
    );
    assert_eq!(
        first_hit(Class::WARRIOR, hoplite.clone(), Skill::SMASH),
        landed(45, false)
    );
    assert_eq!(
        first_hit(Class::WIZARD, hoplite.clone(), Skill::FIREBALL),
        landed(20, false)
    );
    hoplite.statuses.insert(Status::GUARD_SEAL);
    assert_eq!(
        first_hit(Class::LORD, hoplite, Skill::SLASH),
        landed(45, false)
    );
    assert_eq!(
        first_hit(Class::LORD, unit(Class::THIEF), Skill::SLASH),
        Hit::Evaded
    );
    assert_eq!(
        first_hit(Class::SNIPER, unit(Class::THIEF), Skill::TRUE_SHOT),
        landed(45, false)
    );
}

#[test]
fn each_hit_is_rolled() {
    let (mut rng, mut target) = (rng(2), unit(Class::LORD));
    target.stats.evasion = 150;
    let hits = (0..4000).flat_map(|_| {
        strike(
            &mut unit(Class::THIEF),
            &mut target.clone(),
            Skill::FLURRY,
            &mut rng,
        )
        .unwrap()
    });
    // 45% of 12,000 hits land.
    assert!((5200..5600).contains(&hits.filter(|hit| *hit != Hit::Missed).count()));
}

#[test]
fn a_battle_keeps_order_rows_and_limits() {
    let fight = |seed| {
        let mut ours = [unit(Class::LORD), unit(Class::HIGH_LORD)];
        let mut theirs = [unit(Class::HOPLITE), Unit::new(Class::HUNTER, Row::Back)];
        let report = battle(&mut ours, &mut theirs, &mut rng(seed)).unwrap();
        assert!(
            ours.iter()
                .all(|unit| unit.statuses.is_empty() && unit.stats.active_points == 0)
        );
        report
    };
    for seed in 0..20 {
        let report = fight(seed);
        assert_eq!(report, fight(seed));
        assert_eq!(report.openers, [(Side::Attackers, 1, Passive::RALLY)]);
        assert_eq!(
            (report.actions.len(), report.actions[0].actor, report.winner),
            (5, (Side::Attackers, 1), None)
        );
        assert!(
            report
                .actions
                .iter()
                .all(|action| action.actor.0 == Side::Defenders || action.target == 0)
        );
    }
    let mut weak = [Unit::new(Class::HUNTER, Row::Back)];
    weak[0].stats.hp = 1;
    assert_eq!(
        battle(&mut [unit(Class::HIGH_LORD)], &mut weak, &mut rng(1))
            .unwrap()
            .winner,
        Some(Side::Attackers)
    );
    assert_eq!(
        battle(&mut [unit(Class::LORD)], &mut weak, &mut rng(1)),
        Err(Error::EmptySide)
    );
}

fn percent(share: u16) -> Decimal {
    Decimal::from(share) / Decimal::from(100_u16)
}

/// A unit of `class` with this accuracy and evasion.
fn aimed(class: Class, accuracy: u16, evasion: u16) -> Unit {
    let mut unit = unit(class);
    (unit.stats.accuracy, unit.stats.evasion) = (accuracy, evasion);
    unit
}

/// The hits of one use of a skill, on copies of both units.
fn hits(attacker: &Unit, target: &Unit, skill: Skill, seed: u64) -> Vec<Hit> {
    strike(
        &mut attacker.clone(),
        &mut target.clone(),
        skill,
        &mut rng(seed),
    )
    .unwrap()
}

#[test]
fn blindness_beats_a_sure_hit() {
    let (mut sniper, lord, thief) = (
        unit(Class::SNIPER),
        aimed(Class::LORD, 0, 60),
        unit(Class::THIEF),
    );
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
        [landed(45, false)]
    );
    assert_eq!(
        hits(&sniper, &aimed(Class::THIEF, 0, 151), Skill::TRUE_SHOT, 1),
        [Hit::Missed]
    );
}

#[test]
fn an_evade_skill_undoes_one_hit_up_to_its_threshold() {
    for (class, skill, accuracy, expected, points) in [
        (Class::LORD, Skill::SLASH, 200, vec![Hit::Evaded], 0),
        (Class::LORD, Skill::SLASH, 201, vec![landed(45, false)], 1),
        (Class::LORD, Skill::SLASH, 0, vec![Hit::Missed], 1),
        (
            Class::THIEF,
            Skill::FLURRY,
            200,
            vec![Hit::Evaded, landed(15, false), landed(15, false)],
            0,
        ),
    ] {
        let mut thief = unit(Class::THIEF);
        assert_eq!(
            strike(
                &mut aimed(class, accuracy, 0),
                &mut thief,
                skill,
                &mut rng(1)
            ),
            Ok(expected)
        );
        assert_eq!(
            thief.stats.passive_points, points,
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
            let (mut ours, mut theirs) =
                ([unit(class)], [unit(Class::SOLDIER), unit(Class::SOLDIER)]);
            ours[0].stats.passive_points = 0;
            theirs[1].row = Row::Back;
            theirs
                .iter_mut()
                .for_each(|foe| foe.stats.active_points = 0);
            let action = battle(&mut ours, &mut theirs, &mut rng(seed))
                .unwrap()
                .actions
                .remove(0);
            assert_eq!(action.hits, [landed(dealt, false)], "{class}");
            struck[action.target] = true;
        }
        assert_eq!(struck, expected, "{class}");
    }
}

#[test]
fn the_back_row_opens_when_the_front_falls() {
    let mut theirs = [unit(Class::SOLDIER), unit(Class::SOLDIER)];
    (theirs[0].stats.hp, theirs[1].row) = (1, Row::Back);
    let report = battle(&mut [unit(Class::HIGH_LORD)], &mut theirs, &mut rng(1)).unwrap();
    let ours = report
        .actions
        .iter()
        .filter(|action| action.actor.0 == Side::Attackers);
    assert_eq!(ours.map(|action| action.target).collect::<Vec<_>>(), [0, 1]);
}

#[test]
fn a_guard_cuts_the_physical_part_by_its_shield() {
    let mut hoplite = unit(Class::HOPLITE);
    (hoplite.stats.guard_rate, hoplite.stats.passive_points) = (Decimal::ONE, 0);
    // 45 less 25%, and then 20 of magic.
    assert_eq!(
        first_hit(Class::LORD, hoplite.clone(), Skill::SLASH),
        landed(33, true)
    );
    assert_eq!(
        first_hit(Class::ELVEN_FENCER, hoplite.clone(), Skill::MAGIC_BLADE),
        landed(53, true)
    );
    hoplite.equip(Gear::Greatshield).unwrap();
    hoplite.equip(Gear::Spear).unwrap();
    assert_eq!(
        first_hit(Class::LORD, hoplite.clone(), Skill::SLASH),
        landed(11, true)
    );
    assert_eq!(
        first_hit(Class::ELVEN_FENCER, hoplite.clone(), Skill::MAGIC_BLADE),
        landed(31, true)
    );
    assert_eq!(
        first_hit(Class::WIZARD, hoplite.clone(), Skill::FIREBALL),
        landed(20, false)
    );
    assert_eq!(
        first_hit(Class::WARRIOR, hoplite.clone(), Skill::SMASH),
        landed(45, false)
    );
    hoplite.statuses.insert(Status::GUARD_SEAL);
    assert_eq!(
        first_hit(Class::LORD, hoplite, Skill::SLASH),
        landed(45, false)
    );
}

#[test]
fn a_guard_skill_has_a_fixed_cut_and_costs_a_point() {
    for (class, shield, dealt) in [
        (Class::FIGHTER, Gear::Shield, 22),
        (Class::HOPLITE, Gear::Greatshield, 11),
    ] {
        let mut target = unit(class);
        assert_eq!(
            first_hit(Class::LORD, target.clone(), Skill::SLASH),
            landed(dealt, true)
        );
        target.equip(shield).unwrap();
        target.stats.guard_rate = Decimal::ONE;
        assert_eq!(
            first_hit(Class::LORD, target, Skill::SLASH),
            landed(dealt, true)
        );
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
    assert_eq!(
        flurry,
        [landed(7, true), landed(15, false), landed(15, false)]
    );
}

#[test]
fn criticals_and_guards_come_at_their_rates_on_each_hit() {
    let (mut thief, mut lord) = (unit(Class::THIEF), unit(Class::LORD));
    (thief.stats.critical_rate, lord.stats.guard_rate) = (percent(10), percent(20));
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
    assert!(
        (1395..1642).contains(
            &uses
                .iter()
                .filter(|it| it[0] == it[1] && it[1] == it[2])
                .count()
        )
    );
}

#[test]
fn only_the_fastest_limited_passive_of_a_side_fires() {
    let open = |change: fn(&mut Unit)| {
        let mut ours = [unit(Class::LORD), unit(Class::SHAMAN)];
        ours[1].stats.initiative = 99;
        change(&mut ours[1]);
        let mut openers = battle(&mut ours, &mut [unit(Class::CLERIC)], &mut rng(1))
            .unwrap()
            .openers;
        openers.sort_by_key(|opener| opener.0 == Side::Defenders);
        assert_eq!(openers[1..], [(Side::Defenders, 0, Passive::RALLY)]);
        (openers[0].2, ours.map(|unit| unit.stats.passive_points))
    };
    assert_eq!(open(|_| ()), (Passive::BLINDING_MIST, [1, 0]));
    assert_eq!(
        open(|shaman| shaman.stats.initiative = 1),
        (Passive::RALLY, [0, 1])
    );
    assert_eq!(
        open(|shaman| shaman.stats.passive_points = 0),
        (Passive::RALLY, [0, 0])
    );
    assert_eq!(open(|shaman| shaman.stats.hp = 0), (Passive::RALLY, [0, 1]));
}

#[test]
fn extreme_stats_do_not_overflow() {
    let extreme = |class, stat: u16, rate| {
        let mut unit = aimed(class, stat, 0);
        let s = &mut unit.stats;
        (s.hp, s.attack, s.defence, s.magic, s.magic_defence) = (u16::MAX, stat, stat, stat, stat);
        (s.initiative, s.critical_rate, s.guard_rate) = (stat, rate, rate);
        (s.active_points, s.passive_points) = (u8::MAX, u8::MAX);
        unit
    };
    let (mut giant, mut bare) = (
        extreme(Class::ELVEN_FENCER, u16::MAX, Decimal::ONE),
        extreme(Class::LORD, 0, Decimal::ZERO),
    );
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

    let ends = [
        (0, Decimal::ZERO),
        (0, Decimal::ONE),
        (u16::MAX, Decimal::ZERO),
        (u16::MAX, Decimal::ONE),
    ];
    let statuses = [
        vec![],
        vec![Status::ATTACK_UP, Status::DEFENCE_UP, Status::EVASION_UP],
        vec![
            Status::ATTACK_DOWN,
            Status::ACCURACY_DOWN,
            Status::BLINDNESS,
        ],
    ];
    for class in [
        Class::KNIGHT,
        Class::ELVEN_FENCER,
        Class::SNIPER,
        Class::THIEF,
        Class::HOPLITE,
        Class::SHAMAN,
    ] {
        let mut units = Vec::new();
        for (stat, rate) in ends {
            for (held, evasion) in statuses
                .iter()
                .flat_map(|held| [(held, 0), (held, u16::MAX)])
            {
                let mut unit = extreme(class, stat, rate);
                unit.stats.evasion = evasion;
                unit.statuses.extend(held);
                units.push(unit);
            }
        }
        let report = battle(&mut units.clone(), &mut units, &mut rng(1)).unwrap();
        assert!(!report.actions.is_empty(), "{class}");
    }
}
