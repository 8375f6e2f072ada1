//! The item rules against figures worked out by hand from the sheets.

use catalog::items::{
    Bag, Belt, Category2, ChestGroup, ChestKind, DropGroup, DropTier,
    EquipmentStatusBonusType as Bonus, Item, ItemGrade, ItemGroup, Money, Parts, Tag, Weapon,
    WeaponAttackParameter,
};
use rand_xoshiro::{Xoshiro256PlusPlus, rand_core::SeedableRng};
use rules::items::{
    Blow, Error, Inventory, Kind, Loot, PartSlot, Source, Stack, Stats, attack, chest_group_drop,
    coins, double_hill, filled_slots, fits, item_group_drop, monster_drop, roll_affixes,
    stack_limit,
};

const SWORD: Weapon = Weapon::WPN_HWANDO;

fn rng() -> Xoshiro256PlusPlus {
    Xoshiro256PlusPlus::seed_from_u64(7)
}

fn rolls<T>(count: usize, mut roll: impl FnMut(&mut Xoshiro256PlusPlus) -> T) -> Vec<T> {
    let mut rng = rng();
    (0..count).map(|_| roll(&mut rng)).collect()
}

fn tier(tier: u8) -> DropTier {
    DropTier::get(tier).unwrap()
}

#[track_caller]
fn assert_near(value: f64, expected: f64, within: f64) {
    assert!(
        (value - expected).abs() <= within,
        "{value} is not within {within} of {expected}"
    );
}

/// Every value is one of those listed, and each is within four standard errors of its percentage.
#[track_caller]
fn assert_odds<T: PartialEq>(
    seen: impl IntoIterator<Item = T>,
    percents: impl IntoIterator<Item = (T, f64)>,
) {
    let seen: Vec<T> = seen.into_iter().collect();
    assert!(seen.len() >= 200, "too few samples");
    let all = seen.len() as f64;
    let mut listed = 0;
    for (value, percent) in percents {
        let count = seen.iter().filter(|&other| *other == value).count();
        let chance = percent / 100.0;
        let standard_error = (chance * (1.0 - chance) / all).sqrt();
        assert_near(count as f64 / all, chance, 4.0 * standard_error);
        listed += count;
    }
    assert_eq!(listed, seen.len(), "an unlisted value came out");
}

/// The percentage of drops that hold none, one, two and so on of each sort of item.
struct CountOdds {
    weapons: [f64; 2],
    armors: [f64; 5],
    misc: [f64; 7],
}

const COUNTS_OF_TIER_3: CountOdds = CountOdds {
    weapons: [70.0, 30.0],
    armors: [50.0, 35.0, 12.0, 3.0, 0.0],
    misc: [15.0, 32.0, 30.0, 16.0, 6.0, 1.0, 0.0],
};

/// How many stacks of a sort each drop holds.
fn counts(loot: &[Loot], is_of_sort: fn(Item) -> bool) -> Vec<usize> {
    let count = |loot: &Loot| loot.stacks.iter().filter(|it| is_of_sort(it.item)).count();
    loot.iter().map(count).collect()
}

#[track_caller]
fn assert_counts(loot: &[Loot], odds: CountOdds) {
    let weapons = counts(loot, |item| matches!(item, Item::Weapon(_)));
    let armors = counts(loot, |item| matches!(item, Item::Armor(_)));
    let misc = counts(loot, |item| {
        !matches!(item, Item::Weapon(_) | Item::Armor(_))
    });
    assert_odds(weapons, (0..).zip(odds.weapons));
    assert_odds(armors, (0..).zip(odds.armors));
    assert_odds(misc, (0..).zip(odds.misc));
}

/// The stacks that were dropped, and the parts that are fitted to them.
fn stacks_and_parts(loot: &[Loot]) -> Vec<&Stack> {
    let parts = stacks(loot).flat_map(|stack| &stack.parts);
    stacks(loot).chain(parts).collect()
}

fn stacks(loot: &[Loot]) -> impl Iterator<Item = &Stack> {
    loot.iter().flat_map(|loot| &loot.stacks)
}

#[test]
fn the_curve_gives_the_worked_figures() {
    let curve = WeaponAttackParameter::get(Category2::Sword, 1)
        .unwrap()
        .strength();
    for (stat, expected) in [(0, 0.0), (20, 0.304878), (60, 0.74), (u32::MAX, 1.0)] {
        assert_near(double_hill(curve, stat), expected, 1e-6);
    }
}

#[test]
fn attack_adds_the_curves_of_the_weapon_and_its_parts() {
    assert_eq!(attack(SWORD, &[], 5, 1, Stats::default()), Ok(46.0));
    for (parts, strength, agility, expected) in [
        // 32 × (1 + 0.74).
        (&[][..], 60, 0, 55.68),
        // Agility adds 0.37.
        (&[], 60, 60, 67.52),
        // The blade adds 0.111 + 0.074.
        (&[Parts::PART_IRON_BLADE], 60, 60, 73.44),
    ] {
        let stats = Stats { strength, agility };
        assert_near(attack(SWORD, parts, 1, 1, stats).unwrap(), expected, 1e-9);
    }
}

#[test]
fn each_blow_has_its_rate() {
    for (blow, rate) in [
        (Blow::Plain, 1.0),
        (Blow::FrontFinisher, 2.0),
        (Blow::BackFinisher, 2.6),
        (Blow::Sprint, 1.2),
        (Blow::Charged, 1.6),
    ] {
        assert_near(blow.rate(SWORD), rate, 1e-6);
    }
}

#[test]
fn impossible_attacks_are_refused() {
    let refusal = |parts: &[Parts], step, tier| {
        attack(SWORD, parts, step, tier, Stats::default()).unwrap_err()
    };
    for step in [0, 6, usize::MAX] {
        assert_eq!(refusal(&[], step, 1), Error::NoSuchStep(step));
    }
    assert_eq!(refusal(&[], 1, 99), Error::NoCurve(Category2::Sword, 99));
    // The sword does not accept the first, and the second does not accept swords.
    for part in [Parts::PART_FOLDED_BLADE, Parts::PART_HEMP_STRING] {
        assert_eq!(refusal(&[part], 1, 1), Error::DoesNotFit(part, SWORD));
    }
    assert_eq!(
        refusal(&[Parts::PART_IRON_BLADE; 2], 1, 1),
        Error::NoFreeSlot(Parts::PART_IRON_BLADE)
    );
}

#[test]
fn part_slots_round_up_and_fill_main_first() {
    assert_eq!(filled_slots(SWORD, 21), [PartSlot::Main, PartSlot::Sub]);
    assert_eq!(
        [0, 20, 100, 255].map(|percent| filled_slots(SWORD, percent).len()),
        [0, 1, 5, 5]
    );
}

#[test]
fn affixes_are_different_options_with_scaled_values() {
    assert_eq!(roll_affixes(SWORD, &mut rng()), []);
    let rare = Weapon::all()
        .find(|w| w.category2() == Category2::Sword && w.grade() == ItemGrade::Rare)
        .unwrap();
    let rolled = rolls(4000, |rng| roll_affixes(rare, rng));
    for affixes in &rolled {
        assert_eq!(affixes.len(), 2);
        assert_ne!(affixes[0].kind, affixes[1].kind);
    }
    let kinds = [
        Bonus::AttackRating,
        Bonus::Strength,
        Bonus::Agility,
        Bonus::AttackSpeed,
    ];
    assert_odds(
        rolled.iter().flatten().map(|affix| affix.kind),
        kinds.map(|kind| (kind, 25.0)),
    );
    // 2 to 6, times 1.25, plus 0.5, is 3 to 8.
    let ratings = rolled
        .iter()
        .flatten()
        .filter(|affix| affix.kind == Bonus::AttackRating);
    assert_odds(
        ratings.map(|affix| affix.value as u32),
        (3..8).map(|value| (value, 20.0)),
    );
}

#[test]
fn a_monster_drops_by_the_weights_of_its_tier() {
    let drops = rolls(10_000, |rng| monster_drop(tier(3), rng));
    let chests = [
        (ChestKind::Wood, 84.0),
        (ChestKind::Jewel, 6.0),
        (ChestKind::Locked, 10.0),
    ];
    assert_odds(drops.iter().map(|drop| drop.chest), chests);

    let loot: Vec<Loot> = drops.into_iter().map(|drop| drop.loot).collect();
    assert_counts(&loot, COUNTS_OF_TIER_3);
    assert_odds(
        stacks(&loot).map(|stack| stack.item.grade()),
        ItemGrade::all().zip([22.0, 44.0, 26.0, 7.0, 1.0]),
    );
    assert!(stacks(&loot).all(|stack| stack.count == 1));

    let swords = stacks(&loot).filter(|stack| stack.item.category2() == Category2::Sword);
    assert_odds(
        swords.map(|sword| sword.parts.len()),
        (1..).zip([40.0, 33.0, 19.0, 7.0, 1.0]),
    );

    assert_odds(
        loot.iter().map(|loot| loot.money == 0),
        [(true, 30.0), (false, 70.0)],
    );
    let amounts = loot
        .iter()
        .map(|loot| loot.money)
        .filter(|&money| money > 0);
    assert_odds(amounts, (15..=70).map(|amount| (amount, 100.0 / 56.0)));
}

#[test]
fn an_item_is_drawn_by_its_rarity_within_the_nearest_grade() {
    // Three blades fit, one each of grades 1 to 3, so the third also takes the 8% of higher grades.
    let blades = Source::monster(tier(3)).pool(Kind::Part(SWORD, PartSlot::Main));
    let odds = [
        (Parts::PART_CHIPPED_BLADE, 22.0),
        (Parts::PART_IRON_BLADE, 44.0),
        (Parts::PART_STEEL_BLADE, 34.0),
    ];
    assert_odds(
        rolls(4000, |rng| blades.draw(rng).unwrap()),
        odds.map(|(part, odds)| (part.into(), odds)),
    );

    // The common sub parts weigh 100, 140 and 130.
    let subs = Source::monster(tier(3)).pool(Kind::Part(SWORD, PartSlot::Sub));
    let common = rolls(10_000, |rng| subs.draw(rng).unwrap())
        .into_iter()
        .filter(|p| p.grade() == ItemGrade::Common);
    let odds = [
        (Parts::PART_LEATHER_GRIP, 27.03),
        (Parts::PART_IRON_GUARD, 37.84),
        (Parts::PART_RED_TASSEL, 35.13),
    ];
    assert_odds(common, odds.map(|(part, odds)| (part.into(), odds)));
}

#[test]
fn the_lower_of_two_equally_near_grades_wins() {
    // The hunter's sub parts that fit this bow are of grades 2 and 4.
    let grip = Parts::PART_LEATHER_GRIP;
    let tassel = Parts::PART_TIGER_TASSEL;
    let bow = Weapon::all()
        .find(|&weapon| fits(weapon, grip) && fits(weapon, tassel))
        .unwrap();
    let pool = Source::group(ChestGroup::CHEST_HUNTER_LODGE).pool(Kind::Part(bow, PartSlot::Sub));
    assert_eq!(
        pool.nearest(ItemGrade::Uncommon).collect::<Vec<_>>(),
        [grip.into()]
    );
    assert_eq!(
        pool.nearest(ItemGrade::Artifact).collect::<Vec<_>>(),
        [tassel.into()]
    );
}

#[test]
fn a_chest_group_takes_each_draw_from_the_row_of_its_key() {
    let group = ChestGroup::CHEST_BANDIT_CAMP;
    let source = Source::group(group);
    assert_eq!(source.equipment, tier(3));
    assert_eq!(source.parts, tier(2));
    assert_eq!(source.misc, tier(3));
    assert_eq!(source.grades, tier(2));
    assert_eq!(source.money, tier(4));

    let loot = rolls(1500, |rng| chest_group_drop(group, rng)).concat();
    assert_eq!(loot.len(), 4500);
    assert_counts(&loot, COUNTS_OF_TIER_3);
    assert_odds(
        loot.iter().map(|loot| loot.money == 0),
        [(true, 25.0), (false, 75.0)],
    );
    assert!(
        loot.iter()
            .all(|loot| loot.money == 0 || (35..=160).contains(&loot.money))
    );
    let roomy = stacks(&loot).filter(|stack| stack_limit(stack.item) >= 4);
    assert_odds(
        roomy.map(|stack| stack.count),
        (2..=4).map(|count| (count, 100.0 / 3.0)),
    );
}

#[test]
fn an_item_group_keeps_to_its_filters() {
    let group = ItemGroup::GROUP_HERB_PATCH;
    let loot = rolls(4000, |rng| item_group_drop(group, rng));
    let odds = CountOdds {
        weapons: [85.0, 15.0],
        armors: [75.0, 22.0, 3.0, 0.0, 0.0],
        misc: [4.0, 15.0, 28.0, 28.0, 16.0, 7.0, 2.0],
    };
    assert_counts(&loot, odds);
    for stack in stacks_and_parts(&loot) {
        let tag = match stack.item {
            Item::Weapon(_) | Item::Armor(_) | Item::Parts(_) => Tag::PEASANT,
            _ => Tag::JIRISAN,
        };
        assert!(stack.item.entity_tags().contains(tag), "{}", stack.item);
    }
}

fn assert_fitted(holder: Item, held: Item) {
    let (Item::Weapon(weapon), Item::Parts(part)) = (holder, held) else {
        panic!("{holder} holds {held}");
    };
    assert!(fits(weapon, part), "{part} does not fit {weapon}");
}

#[test]
fn every_group_keeps_to_its_price_cap_stack_limits_and_fitting_parts() {
    let mut fitted_parts = 0;
    for group in DropGroup::all() {
        let loot = match group {
            DropGroup::ChestGroup(group) => rolls(100, |rng| chest_group_drop(group, rng)).concat(),
            DropGroup::ItemGroup(group) => rolls(200, |rng| item_group_drop(group, rng)),
        };
        let cap = group.drop_worth_value();
        for stack in stacks_and_parts(&loot) {
            let sizes = 1..=stack_limit(stack.item);
            assert!(cap == 0 || stack.item.price() <= cap, "{group}: {stack:?}");
            assert!(sizes.contains(&stack.count), "{group}: {stack:?}");
            for part in &stack.parts {
                assert_fitted(stack.item, part.item);
                fitted_parts += 1;
            }
        }
    }
    assert!(fitted_parts > 0);
}

#[test]
fn a_seed_repeats_its_drops() {
    let drops = || rolls(20, |rng| monster_drop(tier(8), rng));
    assert_eq!(drops(), drops());
}

#[test]
fn a_bag_adds_rows_and_columns_and_cannot_strand_an_item() {
    let mut inventory = Inventory::new(2, 1);
    assert_eq!(
        inventory.add(&Stack::plain(SWORD, 1)),
        Err(Error::NoRoom(SWORD.into()))
    );
    inventory.set_bag(Some(Bag::BAG_MONK_KNAPSACK)).unwrap();
    assert_eq!(inventory.size(), [4, 2]);
    inventory.add(&Stack::plain(SWORD, 2)).unwrap();
    inventory.add(&Stack::plain(Money::MONEY_PUN, 1)).unwrap();
    let places: Vec<_> = inventory
        .placed()
        .iter()
        .map(|held| (held.row, held.column))
        .collect();
    assert_eq!(places, [(0, 0), (0, 1), (3, 0)]);
    let before = inventory.clone();
    assert_eq!(inventory.set_bag(None), Err(Error::NoRoom(SWORD.into())));
    assert_eq!(inventory, before);
}

fn stack_sizes(inventory: &Inventory) -> Vec<u32> {
    let placed = inventory.placed();
    placed.iter().map(|held| held.stack.count).collect()
}

#[test]
fn money_stacks_like_any_item() {
    let pun = Money::MONEY_PUN;
    let mut inventory = Inventory::new(1, 2);
    inventory.add(&Stack::plain(pun, 600)).unwrap();
    inventory.add(&Stack::plain(pun, 600)).unwrap();
    assert_eq!(
        inventory.add(&Stack::plain(pun, u32::MAX)),
        Err(Error::NoRoom(pun.into()))
    );
    assert_eq!(
        inventory.remove(pun, 1201),
        Err(Error::NotEnough(pun.into()))
    );
    assert_eq!(stack_sizes(&inventory), [999, 201]);
    assert_eq!(
        inventory.remove(pun, 300),
        Ok(vec![Stack::plain(pun, 201), Stack::plain(pun, 99)])
    );
    assert_eq!(stack_sizes(&inventory), [900]);
    assert_eq!(inventory.money(), 900);
    assert_eq!(
        coins(307),
        Ok(vec![
            Stack::plain(Money::MONEY_NYANG, 3),
            Stack::plain(pun, 7)
        ])
    );
}

#[test]
fn a_belt_sets_the_quick_slots() {
    let mut inventory = Inventory::new(3, 3);
    let sword = Item::from(SWORD);
    inventory.set_belt(Some(Belt::BELT_COTTON_SASH));
    assert_eq!(
        inventory.set_quick_slot(1, Some(sword)),
        Err(Error::NotEnough(sword))
    );
    inventory.add(&Stack::plain(sword, 1)).unwrap();
    inventory.set_quick_slot(1, Some(sword)).unwrap();
    assert_eq!(
        inventory.set_quick_slot(2, Some(sword)),
        Err(Error::NoSuchQuickSlot(2))
    );
    assert_eq!(inventory.quick_slots(), [None, Some(sword)]);
    inventory.set_belt(Some(Belt::BELT_STRAW_ROPE));
    assert_eq!(inventory.quick_slots(), [None]);
}
