//! The village's worked figures, typed in as literals, and every way to be refused.

use std::collections::BTreeSet;
use std::fmt::Debug;

use catalog::Decimal;
use catalog::village::{EngravingStep, Equipment, Material, Recipe, Role, Settings, Slot, Smith};
use rules::village::{Bonus, Error, Village, Villager, VillagerId, resale_price};

const AXE: Equipment = Equipment::EQ_WOODCUTTER_MAIN_AXE;
const VEST: Equipment = Equipment::EQ_WOODCUTTER_ARMOR_VEST;
const WEDGES: Equipment = Equipment::EQ_WOODCUTTER_ACC_WEDGES;
const SWORD: Equipment = Equipment::EQ_WARRIOR_MAIN_SWORD;
const DRAGONFANG: Equipment = Equipment::EQ_WARRIOR_MAIN_DRAGONFANG;
const MAIL: Equipment = Equipment::EQ_WARRIOR_ARMOR_MAIL;
const BADGE: Equipment = Equipment::EQ_WARRIOR_ACC_BADGE;
const ONE: Decimal = Decimal::ONE;

fn decimal(text: &str) -> Decimal {
    text.parse().unwrap()
}

/// A village with no seals and one villager of level 1, who wears `pieces` at `stars` each.
fn village_with(role: Role, pieces: &[Equipment], stars: u8) -> (Village, VillagerId) {
    let mut village = Village::default();
    let id = village.hire(role, 1).unwrap();
    village.seals = u32::MAX;
    for &piece in pieces {
        village.bag.add(piece, 1).unwrap();
        village.equip(id, piece).unwrap();
        for _ in 0..stars {
            village.engrave(id, piece.slot()).unwrap();
        }
    }
    village.seals = 0;
    (village, id)
}

fn wearing(role: Role, pieces: &[Equipment], stars: u8) -> Villager {
    let (village, id) = village_with(role, pieces, stars);
    village.villager(id).unwrap().clone()
}

fn stocked_for(recipe: Recipe) -> Village {
    let mut village = Village::default();
    for (material, count) in recipe.materials() {
        village.materials.add(material, count).unwrap();
    }
    village
}

/// Returns the error that `request` must give, having checked that it changed nothing.
#[track_caller]
fn refusal<T: Debug>(
    village: &Village,
    request: impl FnOnce(&mut Village) -> Result<T, Error>,
) -> Error {
    let mut after = village.clone();
    let error = request(&mut after).unwrap_err();
    assert_eq!(&after, village, "a refused request changed the village");
    error
}

/// Each row is an id, atk, gather speed, stamina, price and resale price.
const PIECES: [(&str, u32, &str, u32, u32, u32); 22] = [
    ("eq_farmer_main_hoe", 0, "1.2", 0, 36, 14),
    ("eq_farmer_armor_smock", 0, "1", 15, 28, 11),
    ("eq_farmer_acc_seedpouch", 0, "1.1", 0, 24, 9),
    ("eq_woodcutter_main_axe", 0, "1.2", 0, 36, 14),
    ("eq_woodcutter_armor_vest", 0, "1", 15, 28, 11),
    ("eq_woodcutter_acc_wedges", 0, "1.1", 0, 24, 9),
    ("eq_miner_main_pick", 0, "1.2", 0, 44, 17),
    ("eq_miner_armor_helm", 0, "1", 15, 32, 12),
    ("eq_miner_acc_lantern", 0, "1.1", 0, 28, 11),
    ("eq_fisher_main_rod", 0, "1.2", 0, 40, 16),
    ("eq_fisher_armor_coat", 0, "1", 15, 28, 11),
    ("eq_fisher_acc_lure", 0, "1.1", 0, 24, 9),
    ("eq_warrior_main_sword", 5, "1", 0, 60, 24),
    ("eq_warrior_main_dragonfang", 14, "1", 0, 0, 140),
    ("eq_warrior_armor_mail", 2, "1", 20, 56, 22),
    ("eq_warrior_acc_badge", 3, "1", 0, 44, 17),
    ("eq_cook_main_ladle", 0, "1", 10, 48, 19),
    ("eq_cook_armor_apron", 0, "1", 20, 32, 12),
    ("eq_cook_acc_spice", 0, "1", 10, 28, 11),
    ("eq_blacksmith_main_hammer", 0, "1", 10, 52, 20),
    ("eq_blacksmith_armor_apron", 0, "1", 20, 36, 14),
    ("eq_blacksmith_acc_tongs", 0, "1", 10, 32, 12),
];

#[test]
fn every_piece_has_its_figures() {
    assert_eq!(Equipment::all().len(), PIECES.len());
    for (id, atk, speed, stamina, price, resale) in PIECES {
        let piece = Equipment::get(id).unwrap();
        let bonus = Bonus::of(piece, 0);
        assert_eq!(bonus.atk, atk, "{id}");
        assert_eq!(bonus.gather_speed, decimal(speed), "{id}");
        assert_eq!(bonus.stamina, stamina, "{id}");
        assert_eq!(piece.price(), price, "{id}");
        assert_eq!(resale_price(piece), resale, "{id}");
    }
}

struct RecipeFigures {
    id: &'static str,
    output: &'static str,
    tier: u8,
    level: u32,
    seconds: u32,
    materials: &'static str,
    smiths: &'static str,
}

const RECIPES: [RecipeFigures; 8] = [
    RecipeFigures {
        id: "forge_axe",
        output: "eq_woodcutter_main_axe",
        tier: 1,
        level: 2,
        seconds: 3,
        materials: "iron 2, wood 4, hide 1",
        smiths: "페로, 군터, 아이라",
    },
    RecipeFigures {
        id: "forge_hoe",
        output: "eq_farmer_main_hoe",
        tier: 1,
        level: 2,
        seconds: 3,
        materials: "iron 2, wood 3, mud_clump 2",
        smiths: "페로, 군터, 아이라",
    },
    RecipeFigures {
        id: "forge_pick",
        output: "eq_miner_main_pick",
        tier: 2,
        level: 4,
        seconds: 5,
        materials: "iron 3, stone 4, chitin 2",
        smiths: "군터, 스벤, 아이라, 브릭",
    },
    RecipeFigures {
        id: "forge_rod",
        output: "eq_fisher_main_rod",
        tier: 2,
        level: 5,
        seconds: 5,
        materials: "wood 3, bat_wing 2, fang 1",
        smiths: "군터, 스벤, 브릭",
    },
    RecipeFigures {
        id: "forge_sword",
        output: "eq_warrior_main_sword",
        tier: 2,
        level: 6,
        seconds: 5,
        materials: "iron 5, fang 3, bone_dust 2",
        smiths: "스벤, 아이라, 브릭",
    },
    RecipeFigures {
        id: "forge_mail",
        output: "eq_warrior_armor_mail",
        tier: 3,
        level: 8,
        seconds: 7,
        materials: "iron 6, mithril 3, scale 4, mummy_wrap 2",
        smiths: "아이라, 브릭",
    },
    RecipeFigures {
        id: "forge_dragonfang",
        output: "eq_warrior_main_dragonfang",
        tier: 3,
        level: 9,
        seconds: 7,
        materials: "mithril 3, heartwood 1, dragon_scale 2, fang 4",
        smiths: "브릭",
    },
    RecipeFigures {
        id: "forge_badge",
        output: "eq_warrior_acc_badge",
        tier: 3,
        level: 10,
        seconds: 7,
        materials: "iron 3, heartwood 2, culttoken 2, treasureshard 1",
        smiths: "브릭",
    },
];

#[test]
fn every_recipe_has_its_figures() {
    assert_eq!(Recipe::all().len(), RECIPES.len());
    for expected in RECIPES {
        let id = expected.id;
        let recipe = Recipe::get(id).unwrap();
        assert_eq!(recipe.output().id(), expected.output);
        assert_eq!(recipe.tier(), expected.tier, "{id}");
        assert_eq!(recipe.level(), expected.level, "{id}");
        assert_eq!(recipe.seconds(), expected.seconds, "{id}");

        let materials: BTreeSet<String> = recipe
            .materials()
            .iter()
            .map(|(material, count)| format!("{} {count}", material.id()))
            .collect();
        let expected_materials = expected.materials.split(", ").map(str::to_owned);
        assert_eq!(materials, expected_materials.collect(), "{id}");

        let smiths: Vec<_> = recipe.smiths().iter().map(Smith::name).collect();
        assert_eq!(smiths.join(", "), expected.smiths, "{id}");
    }
}

#[test]
fn fourteen_pieces_cannot_be_forged() {
    let (gathering, stamina): (Vec<_>, Vec<_>) = Equipment::all()
        .filter(|piece| piece.recipes().is_empty())
        .partition(|piece| piece.gather_speed() > ONE);
    assert_eq!(gathering.len(), 4);
    assert_eq!(stamina.len(), 10);
    assert!(gathering.iter().all(|piece| piece.slot() == Slot::Acc));
    for piece in stamina {
        assert_eq!(piece.atk(), 0, "{piece}");
        assert_ne!(piece.role(), Role::Warrior, "{piece}");
    }
}

#[test]
fn retired_pieces_are_not_found() {
    assert_eq!(Equipment::get("eq_scout_main_bow"), None);
    assert_eq!(Equipment::get("eq_trader_acc_scales"), None);
}

#[test]
fn equipping_swaps_with_the_bag() {
    let (mut village, id) = village_with(Role::Warrior, &[], 0);
    village.bag.add(SWORD, 2).unwrap();
    village.bag.add(DRAGONFANG, 1).unwrap();

    assert_eq!(village.equip(id, SWORD), Ok(None));
    assert_eq!(village.bag.count(SWORD), 1);
    assert_eq!(village.equip(id, SWORD), Ok(Some(SWORD)));
    assert_eq!(village.bag.count(SWORD), 1);
    assert_eq!(village.equip(id, DRAGONFANG), Ok(Some(SWORD)));
    assert_eq!(village.bag.iter().collect::<Vec<_>>(), [(SWORD, 2)]);
    assert_eq!(
        village.villager(id).unwrap().worn(Slot::Main),
        Some(DRAGONFANG)
    );
}

#[test]
fn equipping_needs_the_job_and_a_piece_in_the_bag() {
    let (mut village, id) = village_with(Role::Warrior, &[SWORD], 0);
    village.bag.add(AXE, 1).unwrap();
    assert_eq!(
        refusal(&village, |v| v.equip(id, AXE)),
        Error::WrongJob {
            piece: AXE,
            role: Role::Warrior
        }
    );
    assert_eq!(
        refusal(&village, |v| v.equip(id, MAIL)),
        Error::NotInBag(MAIL)
    );
    assert_eq!(
        refusal(&village, |v| v.equip(id, SWORD)),
        Error::NotInBag(SWORD)
    );
    assert_eq!(
        refusal(&village, |v| v.unequip(id, Slot::Acc)),
        Error::EmptySlot(Slot::Acc)
    );
}

#[test]
fn dismissal_returns_the_pieces_and_destroys_the_engravings() {
    let (mut village, id) = village_with(Role::Warrior, &[SWORD, MAIL, BADGE], 3);
    village.dismiss(id).unwrap();
    assert_eq!(
        [SWORD, MAIL, BADGE].map(|piece| village.bag.count(piece)),
        [1, 1, 1]
    );
    assert_eq!(village.seals, 0);

    let successor = village.hire(Role::Warrior, 1).unwrap();
    village.equip(successor, SWORD).unwrap();
    assert_eq!(village.villager(successor).unwrap().bonus().atk, 5);

    let gone = Error::NoSuchVillager(id);
    assert_eq!(refusal(&village, |v| v.dismiss(id)), gone);
    assert_eq!(refusal(&village, |v| v.equip(id, MAIL)), gone);
    assert_eq!(refusal(&village, |v| v.unequip(id, Slot::Main)), gone);
    assert_eq!(refusal(&village, |v| v.engrave(id, Slot::Main)), gone);
}

#[test]
fn forging_uses_up_the_materials() {
    let mut village = Village::default();
    village.materials.add(Material::IRON, 5).unwrap();
    village.materials.add(Material::WOOD, 4).unwrap();
    village.materials.add(Material::HIDE, 1).unwrap();

    assert_eq!(village.forge(Recipe::FORGE_AXE, Smith::FERO, 2), Ok(AXE));
    assert_eq!(village.bag.count(AXE), 1);
    assert_eq!(
        village.materials.iter().collect::<Vec<_>>(),
        [(Material::IRON, 3)]
    );
}

#[test]
fn forging_needs_the_level_a_listed_smith_and_every_material() {
    let recipe = Recipe::FORGE_DRAGONFANG;
    let village = stocked_for(recipe);
    assert_eq!(
        refusal(&village, |v| v.forge(recipe, Smith::BRIK, 8)),
        Error::LevelTooLow {
            needed: 9,
            level: 8
        }
    );
    assert_eq!(
        refusal(&village, |v| v.forge(recipe, Smith::AIRA, 9)),
        Error::WrongSmith(Smith::AIRA)
    );

    for (material, needed, held) in [(Material::MITHRIL, 3, 2), (Material::FANG, 4, 3)] {
        let mut short = village.clone();
        short.materials.take(material, 1).unwrap();
        assert_eq!(
            refusal(&short, |v| v.forge(recipe, Smith::BRIK, 9)),
            Error::NotEnoughMaterial {
                material,
                needed,
                held
            }
        );
    }
}

#[test]
fn three_stars_cost_forty_two_seals() {
    let (mut village, id) = village_with(Role::Warrior, &[SWORD], 0);
    village.seals = 100;
    for (star, cost, spent) in [(1, 8, 8), (2, 14, 22), (3, 20, 42)] {
        let next = village.villager(id).unwrap().next_engraving(Slot::Main);
        assert_eq!(next.map(EngravingStep::seals), Some(cost));
        assert_eq!(village.engrave(id, Slot::Main), Ok(star));
        assert_eq!(100 - village.seals, spent);
    }
    assert_eq!(
        refusal(&village, |v| v.engrave(id, Slot::Main)),
        Error::FullyEngraved(Slot::Main)
    );
    assert_eq!(Settings::get().smallest_seal_pack(), 27);
}

#[test]
fn engraving_needs_a_worn_piece_and_the_seals() {
    let (mut village, id) = village_with(Role::Warrior, &[SWORD], 1);
    village.seals = 13;
    assert_eq!(
        refusal(&village, |v| v.engrave(id, Slot::Armor)),
        Error::EmptySlot(Slot::Armor)
    );
    assert_eq!(
        refusal(&village, |v| v.engrave(id, Slot::Main)),
        Error::NotEnoughSeals {
            needed: 14,
            held: 13
        }
    );
}

#[test]
fn an_engraving_stays_with_the_slot() {
    let (mut village, id) = village_with(Role::Warrior, &[SWORD], 2);
    village.bag.add(DRAGONFANG, 1).unwrap();
    village.equip(id, DRAGONFANG).unwrap();
    assert_eq!(village.villager(id).unwrap().bonus().atk, 25);

    assert_eq!(village.unequip(id, Slot::Main), Ok(DRAGONFANG));
    assert_eq!(village.bag.count(DRAGONFANG), 1);
    let villager = village.villager(id).unwrap();
    assert_eq!(villager.stars(Slot::Main), 2);
    assert_eq!(villager.bonus(), Bonus::NONE);
}

#[test]
fn stars_scale_the_bonus_alone() {
    let by_stars = |piece| [0, 1, 2, 3].map(|stars| Bonus::of(piece, stars));
    assert_eq!(by_stars(DRAGONFANG).map(|b| b.atk), [14, 20, 25, 31]);
    assert_eq!(by_stars(SWORD).map(|b| b.atk), [5, 7, 9, 11]);
    assert_eq!(by_stars(BADGE).map(|b| b.atk), [3, 4, 5, 7]);
    assert_eq!(by_stars(MAIL).map(|b| b.atk), [2, 3, 4, 4]);
    assert_eq!(by_stars(MAIL).map(|b| b.stamina), [20, 28, 36, 44]);
    assert_eq!(
        by_stars(AXE).map(|b| b.gather_speed),
        ["1.20", "1.28", "1.36", "1.44"].map(decimal)
    );
    assert_eq!(by_stars(SWORD).map(|b| b.gather_speed), [ONE; 4]);
}

#[test]
fn a_full_set_adds_up() {
    for (weapon, stars, atk) in [
        (SWORD, 0, 10),
        (SWORD, 3, 22),
        (DRAGONFANG, 0, 19),
        (DRAGONFANG, 3, 42),
    ] {
        let warrior = wearing(Role::Warrior, &[weapon, MAIL, BADGE], stars);
        assert_eq!(warrior.bonus().atk, atk, "{weapon} at {stars} stars");
    }
}

#[test]
fn attack_counts_level_equipment_and_talent() {
    assert_eq!(wearing(Role::Warrior, &[], 0).attack(0), Ok(13));

    let (mut village, id) = village_with(Role::Warrior, &[DRAGONFANG, MAIL, BADGE], 3);
    village.villager_mut(id).unwrap().level = 10;
    assert_eq!(village.villager(id).unwrap().attack(5), Ok(87));

    assert_eq!(
        wearing(Role::Cook, &[], 0).attack(0),
        Err(Error::NotAWarrior(Role::Cook))
    );
}

#[test]
fn stamina_adds_health_to_warriors_only() {
    assert_eq!(wearing(Role::Warrior, &[MAIL], 0).max_health(200), Ok(240));
    assert_eq!(wearing(Role::Warrior, &[MAIL], 3).max_health(200), Ok(288));
    assert_eq!(wearing(Role::Warrior, &[MAIL], 0).max_health(99), Ok(118));
    assert_eq!(
        wearing(Role::Woodcutter, &[VEST], 3).max_health(200),
        Ok(200)
    );
}

fn chopping_millis(pieces: &[Equipment], stars: u8) -> u32 {
    let woodcutter = wearing(Role::Woodcutter, pieces, stars);
    woodcutter.gather_millis(ONE, ONE).unwrap()
}

#[test]
fn tools_shorten_gathering() {
    assert_eq!(chopping_millis(&[], 0), 8000);
    // With the speed stored as an f32, the second figure would be 6249.
    assert_eq!(
        [0, 1, 2, 3].map(|stars| chopping_millis(&[AXE], stars)),
        [6666, 6250, 5882, 5555]
    );
    // The speeds multiply to 1.32.
    assert_eq!(chopping_millis(&[AXE, WEDGES], 0), 6060);
}

#[test]
fn the_best_speed_that_can_be_forged_is_1_44() {
    let tools: Vec<_> = Recipe::all()
        .map(Recipe::output)
        .filter(|piece| piece.gather_speed() > ONE)
        .collect();
    // They all take the same slot, so no two of them can multiply.
    assert!(tools.iter().all(|tool| tool.slot() == Slot::Main));
    let best = tools
        .iter()
        .map(|&tool| wearing(tool.role(), &[tool], 3).bonus().gather_speed);
    assert_eq!(best.max(), Some(decimal("1.44")));
}

#[test]
fn gathering_follows_both_factors_down_to_the_minimum() {
    let miner = wearing(Role::Miner, &[Equipment::EQ_MINER_MAIN_PICK], 0);
    assert_eq!(miner.gather_millis(ONE, decimal("1.5")), Ok(10_000));
    assert_eq!(miner.gather_millis(decimal("2"), ONE), Ok(3333));
    assert_eq!(miner.gather_millis(decimal("4"), ONE), Ok(2000));
    // The speed is 0.0000012 here, which has more places than a Decimal holds.
    let tiny = decimal("0.000001");
    assert_eq!(miner.gather_millis(tiny, tiny), Ok(6666));

    for factor in [Decimal::ZERO, -ONE] {
        assert_eq!(
            miner.gather_millis(factor, ONE),
            Err(Error::FactorNotPositive)
        );
        assert_eq!(
            miner.gather_millis(ONE, factor),
            Err(Error::FactorNotPositive)
        );
    }
}

#[test]
fn selling_takes_from_the_bag_and_ignores_engraving() {
    let (mut village, id) = village_with(Role::Warrior, &[SWORD], 3);
    assert_eq!(refusal(&village, |v| v.sell(SWORD)), Error::NotInBag(SWORD));
    village.unequip(id, Slot::Main).unwrap();
    assert_eq!(village.sell(SWORD), Ok(24));
    assert_eq!(village.coins, 24);
    assert_eq!(village.bag.count(SWORD), 0);
}

#[test]
fn the_dragonfang_sells_for_less_than_its_materials() {
    let materials = Recipe::FORGE_DRAGONFANG.materials();
    let worth: u32 = materials
        .iter()
        .map(|(material, count)| material.worth() * count)
        .sum();
    assert_eq!(resale_price(DRAGONFANG), 140);
    assert_eq!(worth, 364);
}

#[test]
fn full_counts_refuse_more() {
    let (mut village, id) = village_with(Role::Warrior, &[SWORD, MAIL, BADGE], 0);
    village.materials = stocked_for(Recipe::FORGE_SWORD).materials;
    village.bag.add(SWORD, u32::MAX).unwrap();
    village.bag.add(DRAGONFANG, 1).unwrap();
    village.coins = u32::MAX;

    assert_eq!(refusal(&village, |v| v.bag.add(SWORD, 1)), Error::Overflow);
    assert_eq!(
        refusal(&village, |v| v.equip(id, DRAGONFANG)),
        Error::Overflow
    );
    assert_eq!(
        refusal(&village, |v| v.unequip(id, Slot::Main)),
        Error::Overflow
    );
    assert_eq!(
        refusal(&village, |v| v.forge(Recipe::FORGE_SWORD, Smith::SVEN, 6)),
        Error::Overflow
    );
    assert_eq!(refusal(&village, |v| v.sell(SWORD)), Error::Overflow);

    // Here the sword fits in the bag before the badge fails to.
    village.bag.take(SWORD, 1).unwrap();
    village.bag.add(BADGE, u32::MAX).unwrap();
    assert_eq!(refusal(&village, |v| v.dismiss(id)), Error::Overflow);
}

#[test]
fn extreme_arguments_never_panic() {
    let mut warrior = wearing(Role::Warrior, &[DRAGONFANG, MAIL, BADGE], 3);
    assert_eq!(warrior.attack(u32::MAX), Err(Error::Overflow));
    assert_eq!(warrior.max_health(u32::MAX), Err(Error::Overflow));
    warrior.level = u32::MAX;
    assert_eq!(warrior.attack(0), Err(Error::Overflow));

    let woodcutter = wearing(Role::Woodcutter, &[AXE], 3);
    let least = Decimal::from_millionths(1);
    let most = Decimal::from_millionths(i64::MAX);
    assert_eq!(woodcutter.gather_millis(least, most), Err(Error::Overflow));
    assert_eq!(woodcutter.gather_millis(most, least), Ok(2000));
    assert_eq!(woodcutter.gather_millis(most, most), Ok(5555));

    assert_eq!(Bonus::of(DRAGONFANG, u8::MAX).atk, 1442);
}

#[test]
fn errors_read_as_sentences() {
    let error = Error::NotEnoughMaterial {
        material: Material::IRON,
        needed: 5,
        held: 2,
    };
    assert_eq!(
        error.to_string(),
        "the recipe takes 5 iron, and the village has 2"
    );
}
