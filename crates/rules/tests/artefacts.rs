//! The artefact rules, against restrictions and figures that are typed in, not read from a sheet.

use std::collections::BTreeSet;

use catalog::artefacts::{
    Action, Attribute, Base, Brand, Class, Effect, FixedArtefact as Fixed, God, ItemSet,
    MenuColour, Origin, Settings, Skill, Species,
};
use rand_xoshiro::{Xoshiro256PlusPlus, rand_core::SeedableRng};
use rules::artefacts::{Error, Item, Manuals, Wearer, choose_members, find, roll};

const WEAPONS: &[&str] = &[
    "broad_axe",
    "mace",
    "halberd",
    "quarterstaff",
    "dagger",
    "long_sword",
    "longbow",
];
const ARMOUR: &[&str] = &["plate_armour", "robe", "barding", "buckler", "boots"];
const OTHERS: &[&str] = &[
    "staff_of_fire",
    "orb",
    "ring_of_fire_resistance",
    "amulet_of_corrosion_resistance",
];
const GIFTS: &[&str] = &["holy_wrath", "pain", "distortion"];
const PROPERTIES: &str = "
    fire_resistance cold_resistance negative_resistance magic_resistance poison_resistance
    electricity_resistance see_invisible corrosion_resistance strength dexterity intelligence ac
    evasion stealth slaying magic_points regeneration evoke_flight evoke_invisibility evoke_blink
    evoke_berserk rampage archmagi spell_power fire_vulnerability cold_vulnerability less_stealth
    less_magic_resistance lower_strength lower_dexterity lower_intelligence lower_evasion lower_ac
    lower_slaying teleport curse rage noise drain contam fragile slow corrode ponderous no_cast
    no_teleport harm";
const CONFLICTS: &[(&str, &str)] = &[
    ("corrosion_resistance", "corrode"),
    ("evoke_blink", "no_teleport"),
    ("spell_power", "no_cast"),
    ("fire_resistance", "fire_vulnerability"),
    ("cold_resistance", "cold_vulnerability"),
    ("stealth", "less_stealth"),
    ("magic_resistance", "less_magic_resistance"),
    ("strength", "lower_strength"),
    ("dexterity", "lower_dexterity"),
    ("intelligence", "lower_intelligence"),
    ("evasion", "lower_evasion"),
    ("ac", "lower_ac"),
    ("slaying", "lower_slaying"),
];

fn rng() -> Xoshiro256PlusPlus {
    Xoshiro256PlusPlus::seed_from_u64(31)
}

fn allowed(property: &str, level: u8, base: &str, brand: Option<&str>) -> bool {
    match property {
        "fire_resistance" | "cold_resistance" | "negative_resistance" | "magic_resistance" => {
            (1..=3).contains(&level)
        }
        "less_stealth" => level == 1,
        "slaying" | "teleport" => !WEAPONS.contains(&base),
        "magic_points" => brand != Some("antimagic"),
        "regeneration" | "no_cast" => ARMOUR.contains(&base),
        "evoke_berserk" | "rage" | "noise" => base != "longbow",
        "rampage" => base == "barding",
        "archmagi" => base == "robe",
        "spell_power" => base == "orb",
        "harm" => matches!(base, "plate_armour" | "robe"),
        _ => true,
    }
}

fn property_ids(item: &Item) -> BTreeSet<&'static str> {
    let properties = item.properties().iter();
    properties.map(|(property, _)| property.id()).collect()
}

fn assert_breaks_no_restriction(item: &Item, base: &str) {
    let brand = item.brand().map(Brand::id);
    for &(property, level) in item.properties() {
        let is_allowed = allowed(property.id(), level, base, brand);
        assert!(is_allowed, "{property} on {item:?}");
    }

    let ids = property_ids(item);
    assert_eq!(ids.len(), item.properties().len(), "a repeat on {item:?}");
    for (one, other) in CONFLICTS {
        assert!(!(ids.contains(one) && ids.contains(other)), "{item:?}");
    }
    let lowered = ids.iter().filter(|id| id.starts_with("lower_"));
    assert!(lowered.count() <= 1, "{item:?}");

    assert_eq!(brand.is_some(), WEAPONS.contains(&base), "{item:?}");
    if base == "longbow" {
        assert!(!GIFTS.contains(&brand.unwrap()), "{item:?}");
    }
    if base == "ring_of_fire_resistance" {
        assert!(ids.contains("fire_resistance"), "{item:?}");
    }
}

#[test]
fn a_hundred_thousand_artefacts_break_no_restriction_and_show_every_property() {
    let mut rng = rng();
    let mut properties = BTreeSet::new();
    let mut brands = BTreeSet::new();
    let mut pluses = Vec::new();
    let bases = [WEAPONS, ARMOUR, OTHERS].concat();
    for base in bases.iter().cycle().take(100_000) {
        let item = roll(Base::get(base).unwrap(), &mut rng).unwrap();
        assert_breaks_no_restriction(&item, base);
        properties.extend(property_ids(&item));
        brands.extend(item.brand());
        pluses.push(i32::from(item.enchantment()));
    }
    assert_eq!(properties, PROPERTIES.split_whitespace().collect());
    assert_eq!(brands.len(), 17);
    assert_eq!(pluses.iter().min(), Some(&-2));
    assert!(pluses.iter().any(|&plus| plus > 9));
    assert!((495_000..505_000).contains(&pluses.iter().sum::<i32>()));
}

#[test]
fn rolls_repeat_and_need_depth_and_a_plain_base() {
    assert_eq!(
        find(Base::ORB, Origin::DUNGEON, 2, &mut rng()).unwrap(),
        roll(Base::ORB, &mut rng()).unwrap()
    );
    assert_eq!(
        find(Base::ORB, Origin::DUNGEON, 1, &mut rng()),
        Err(Error::TooShallow(2))
    );
    assert!(find(Base::ORB, Origin::SHOP, 1, &mut rng()).is_ok());
    for base in [Base::BUCKLER_OF_REFLECTION, Base::BOOTS_OF_RUNNING] {
        assert_eq!(roll(base, &mut rng()), Err(Error::NotPlain(base)));
    }
}

#[test]
fn base_figures_stay() {
    let axe = Item::fixed(Fixed::EMBER_TOOTH).base();
    assert_eq!(axe.damage(), 13);
    assert_eq!(axe.accuracy(), -2);
    assert!(axe.class().cleaves());
    assert_eq!(axe.delay().to_f64(), 1.6);
    assert_eq!(axe.min_delay().to_f64(), 0.7);
    assert_eq!(
        [Class::AXE, Class::MACE, Class::POLEARM, Class::STAFF].map(Class::scaling),
        [Some(Attribute::Strength); 4]
    );
    assert_eq!(
        [Class::SHORT_BLADE, Class::LONG_BLADE, Class::RANGED].map(Class::scaling),
        [Some(Attribute::Dexterity); 3]
    );
}

#[test]
fn scrolls_enchant_to_nine_and_artefacts_only_for_a_dwarf() {
    let mut axe = Item::ordinary(Base::BROAD_AXE);
    for plus in 1..=9 {
        assert_eq!(axe.enchant(Species::HUMAN), Ok(plus));
    }
    assert_eq!(axe.enchant(Species::HUMAN), Err(Error::FullyEnchanted));
    assert_eq!(axe.damage(), 22);
    assert_eq!(axe.accuracy(), 7);
    let mut robe = Item::fixed(Fixed::HERMITS_WRAP);
    assert_eq!(
        robe.enchant(Species::FORMICID),
        Err(Error::CannotEnchantArtefact)
    );
    assert_eq!(robe.enchant(Species::MOUNTAIN_DWARF), Ok(4));
}

#[test]
fn gods_brand_what_scrolls_cannot_and_nobody_rebrands_an_artefact() {
    let mut rng = rng();
    let mut bow = Item::ordinary(Base::LONGBOW);
    let mut axe = Item::fixed(Fixed::EMBER_TOOTH);
    for _ in 0..2000 {
        let brand = bow.rebrand(&mut rng).unwrap();
        assert!(!GIFTS.contains(&brand.id()), "{brand}");
    }
    let gifts = [God::ShiningOne, God::Kikubaaqudgha, God::Lugonu, God::Xom]
        .map(|god| bow.bless(god).unwrap().id());
    assert_eq!(gifts, ["holy_wrath", "pain", "distortion", "chaos"]);
    assert_eq!(axe.rebrand(&mut rng), Err(Error::CannotRebrandArtefact));
    assert_eq!(axe.bless(God::Xom), Err(Error::CannotRebrandArtefact));
    assert_eq!(axe, Item::fixed(Fixed::EMBER_TOOTH));
    assert_eq!(
        Item::ordinary(Base::ROBE).bless(God::Xom),
        Err(Error::NotAWeapon(Base::ROBE))
    );
}

fn wearing(species: Species, items: &[Item]) -> Wearer {
    let mut wearer = Wearer::new(species);
    for item in items {
        wearer.equip(item, &mut rng()).unwrap();
    }
    wearer
}

#[test]
fn only_a_formicid_has_a_shield_with_two_hands() {
    for bases in [
        [Base::HALBERD, Base::BUCKLER],
        [Base::BUCKLER, Base::HALBERD],
    ] {
        let items = bases.map(Item::ordinary);
        assert_eq!(
            wearing(Species::HUMAN, &items[..1]).equip(&items[1], &mut rng()),
            Err(Error::HandsFull)
        );
        assert_eq!(wearing(Species::FORMICID, &items).worn().len(), 2);
    }
}

/// How often in 40,000 first hits the effect fires.
fn hits(items: &[Item], effect: Effect) -> usize {
    let mut rng = rng();
    let wearer = wearing(Species::HUMAN, items);
    (0..40_000)
        .filter(|_| wearer.clone().take_damage(&mut rng).contains(&effect))
        .count()
}

#[test]
fn slow_and_corrode_fire_at_their_rates() {
    let plate = Item::fixed(Fixed::RUSTED_BULWARK);
    let with_boots = [plate.clone(), Item::fixed(Fixed::MIRE_TREADS)];
    let amulet = Item::ordinary(Base::AMULET_OF_CORROSION_RESISTANCE);
    let with_amulet = [plate.clone(), amulet];
    let alone = [plate];
    assert!((330..470).contains(&hits(&alone, Effect::Slow)));
    assert!((700..900).contains(&hits(&with_boots, Effect::Slow)));
    assert!((1080..1320).contains(&hits(&alone, Effect::Corrosion)));
    assert!((510..690).contains(&hits(&with_amulet, Effect::Corrosion)));
}

#[test]
fn slow_lasts_ten_to_fourteen_turns_and_nothing_fires_while_active() {
    let mut rng = rng();
    let mut lengths = BTreeSet::new();
    let mut wearer = wearing(
        Species::HUMAN,
        &[Fixed::RUSTED_BULWARK, Fixed::MIRE_TREADS].map(Item::fixed),
    );
    for _ in 0..10_000 {
        let before = wearer.clone();
        for effect in wearer.take_damage(&mut rng) {
            assert!(!before.is_under(effect));
            if effect == Effect::Slow {
                lengths.insert(wearer.turns_left(effect));
            }
        }
        wearer.pass_turn(&mut rng);
    }
    assert_eq!(lengths, (10..=14).collect());
}

#[test]
fn half_of_equips_curse() {
    let mut rng = rng();
    let shield = Item::fixed(Fixed::MISERS_GUARD);
    let mut stuck = 0;
    for _ in 0..4000 {
        let mut wearer = Wearer::new(Species::HUMAN);
        wearer.equip(&shield, &mut rng).unwrap();
        if wearer.remove(0, &mut rng) == Err(Error::Cursed) {
            stuck += 1;
        }
    }
    assert!((1880..2120).contains(&stuck), "{stuck}");
}

#[test]
fn paralysis_follows_berserk_without_clarity_or_a_formicid() {
    for (species, clarity, paralysed) in [
        (Species::HUMAN, false, true),
        (Species::HUMAN, true, false),
        (Species::FORMICID, false, false),
    ] {
        let mut rng = rng();
        let mut wearer = wearing(species, &[Item::fixed(Fixed::EMBER_TOOTH)]);
        wearer.clarity = clarity;
        assert!((0..200).any(|_| wearer.attack(&mut rng) == [Effect::Berserk]));
        assert_eq!(
            (0..50).any(|_| wearer.pass_turn(&mut rng) == [Effect::Paralysis]),
            paralysed
        );
    }
}

#[test]
fn removal_drains_contaminates_and_destroys() {
    let items = [Fixed::GLASS_EYE, Fixed::HERMITS_WRAP, Fixed::HERMITS_WRAP].map(Item::fixed);
    let mut rng = rng();
    let mut wearer = wearing(Species::HUMAN, &items);
    assert_eq!(wearer.remove(0, &mut rng), Ok(None));
    assert!(wearer.is_under(Effect::Contamination));
    for drained in [5, 10] {
        assert!(wearer.remove(0, &mut rng).unwrap().is_some());
        assert_eq!(wearer.drained_health(), drained);
    }
    assert_eq!(wearer.remove(0, &mut rng), Err(Error::NotWorn(0)));
    for _ in 0..300 {
        wearer.pass_turn(&mut rng);
    }
    assert_eq!(wearer.drained_health(), 0);
}

#[test]
fn worn_properties_hinder() {
    let in_plate = wearing(Species::HUMAN, &[Item::fixed(Fixed::RUSTED_BULWARK)]);
    assert_eq!(in_plate.extra_move_delay().to_f64(), 0.1);
    assert!(!in_plate.can(Action::Cast));
    assert!(in_plate.can(Action::Teleport));

    let in_robe = wearing(Species::HUMAN, &[Item::fixed(Fixed::HERMITS_WRAP)]);
    assert_eq!(in_robe.extra_move_delay().to_f64(), 0.0);
    assert!(in_robe.can(Action::Cast));
    assert!(!in_robe.can(Action::Teleport));
}

#[test]
fn a_game_has_one_member_of_each_set() {
    let mut rng = rng();
    assert_eq!(ItemSet::all().len(), 7);
    for set in ItemSet::all() {
        assert_eq!(choose_members(set, &mut rng).len(), 1, "{set}");
    }
    let wands: BTreeSet<_> = (0..100)
        .flat_map(|_| choose_members(ItemSet::BEAM_WANDS, &mut rng))
        .collect();
    assert_eq!(
        wands,
        ["wand of acid", "wand of light", "wand of quicksilver"].into()
    );
}

#[test]
fn manuals_work_together_and_colours_are_looked_up() {
    let mut manuals = Manuals::default();
    assert_eq!(manuals.pick_up(Skill::Axes), Ok(()));
    assert_eq!(manuals.pick_up(Skill::Dodging), Ok(()));
    assert_eq!(
        manuals.pick_up(Skill::Axes),
        Err(Error::AlreadyStudying(Skill::Axes))
    );
    assert_eq!(
        [Skill::Axes, Skill::Dodging, Skill::Fighting].map(|skill| manuals.training_bonus(skill)),
        [4, 4, 0]
    );
    assert_eq!(Settings::get().manual_price(), 1500);
    assert_eq!(MenuColour::all().count(), 12);
    assert_eq!(MenuColour::WHITE.meaning(), "random artefact");
}
