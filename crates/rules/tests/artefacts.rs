//! The artefact rules, against restrictions and figures that are typed in here and not read from a sheet.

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
const PROPERTIES: &str = "fire_resistance cold_resistance negative_resistance magic_resistance poison_resistance \
    electricity_resistance see_invisible corrosion_resistance strength dexterity intelligence ac evasion stealth \
    slaying magic_points regeneration evoke_flight evoke_invisibility evoke_blink evoke_berserk rampage archmagi \
    spell_power fire_vulnerability cold_vulnerability less_stealth less_magic_resistance lower_strength \
    lower_dexterity lower_intelligence lower_evasion lower_ac lower_slaying teleport curse rage noise drain contam \
    fragile slow corrode ponderous no_cast no_teleport harm";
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

#[test]
fn a_hundred_thousand_artefacts_break_no_restriction_and_show_every_property() {
    let (mut rng, mut seen, mut brands, mut pluses) =
        (rng(), BTreeSet::new(), BTreeSet::new(), Vec::new());
    for &base in [WEAPONS, ARMOUR, OTHERS]
        .concat()
        .iter()
        .cycle()
        .take(100_000)
    {
        let item = roll(Base::get(base).unwrap(), &mut rng).unwrap();
        let brand = item.brand().map(Brand::id);
        let ids: Vec<&str> = item
            .properties()
            .iter()
            .map(|(property, _)| property.id())
            .collect();
        for (at, &(property, level)) in item.properties().iter().enumerate() {
            assert!(
                allowed(property.id(), level, base, brand),
                "{property} on {item:?}"
            );
            assert!(
                !ids[..at].contains(&property.id()),
                "{property} twice on {item:?}"
            );
        }
        assert!(
            !CONFLICTS
                .iter()
                .any(|(a, b)| ids.contains(a) && ids.contains(b)),
            "{item:?}"
        );
        assert!(
            ids.iter().filter(|id| id.starts_with("lower_")).count() <= 1,
            "{item:?}"
        );
        assert_eq!(brand.is_some(), WEAPONS.contains(&base), "{item:?}");
        assert!(
            base != "longbow" || !GIFTS.contains(&brand.unwrap()),
            "{item:?}"
        );
        assert!(
            base != "ring_of_fire_resistance" || ids.contains(&"fire_resistance"),
            "{item:?}"
        );
        seen.extend(ids);
        brands.extend(brand);
        pluses.push(i32::from(item.enchantment()));
    }
    assert_eq!(seen, PROPERTIES.split_whitespace().collect());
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
    assert_eq!(
        (axe.damage(), axe.accuracy(), axe.class().cleaves()),
        (13, -2, true)
    );
    assert_eq!((axe.delay().to_f64(), axe.min_delay().to_f64()), (1.6, 0.7));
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
    (1..=9).for_each(|plus| assert_eq!(axe.enchant(Species::HUMAN), Ok(plus)));
    assert_eq!(axe.enchant(Species::HUMAN), Err(Error::FullyEnchanted));
    assert_eq!((axe.damage(), axe.accuracy()), (22, 7));
    let mut robe = Item::fixed(Fixed::HERMITS_WRAP);
    assert_eq!(
        robe.enchant(Species::FORMICID),
        Err(Error::CannotEnchantArtefact)
    );
    assert_eq!(robe.enchant(Species::MOUNTAIN_DWARF), Ok(4));
}

#[test]
fn gods_brand_what_scrolls_cannot_and_nobody_rebrands_an_artefact() {
    let (mut rng, mut bow, mut axe) = (
        rng(),
        Item::ordinary(Base::LONGBOW),
        Item::fixed(Fixed::EMBER_TOOTH),
    );
    assert!((0..2000).all(|_| !GIFTS.contains(&bow.rebrand(&mut rng).unwrap().id())));
    let gifts = [God::ShiningOne, God::Kikubaaqudgha, God::Lugonu, God::Xom]
        .map(|god| bow.bless(god).unwrap().id());
    assert_eq!(gifts, ["holy_wrath", "pain", "distortion", "chaos"]);
    assert_eq!(
        [axe.rebrand(&mut rng), axe.bless(God::Xom)],
        [Err(Error::CannotRebrandArtefact); 2]
    );
    assert_eq!(axe, Item::fixed(Fixed::EMBER_TOOTH));
    assert_eq!(
        Item::ordinary(Base::ROBE).bless(God::Xom),
        Err(Error::NotAWeapon(Base::ROBE))
    );
}

fn wearing(species: Species, items: &[Item]) -> Wearer {
    let mut wearer = Wearer::new(species);
    items
        .iter()
        .for_each(|item| wearer.equip(item, &mut rng()).unwrap());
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
    let (mut rng, wearer) = (rng(), wearing(Species::HUMAN, items));
    (0..40_000)
        .filter(|_| wearer.clone().take_damage(&mut rng).contains(&effect))
        .count()
}

#[test]
fn slow_and_corrode_fire_at_their_rates() {
    let (plate, boots) = (
        || Item::fixed(Fixed::RUSTED_BULWARK),
        Item::fixed(Fixed::MIRE_TREADS),
    );
    assert!((330..470).contains(&hits(&[plate()], Effect::Slow)));
    assert!((700..900).contains(&hits(&[plate(), boots], Effect::Slow)));
    assert!((1080..1320).contains(&hits(&[plate()], Effect::Corrosion)));
    assert!((510..690).contains(&hits(
        &[
            plate(),
            Item::ordinary(Base::AMULET_OF_CORROSION_RESISTANCE)
        ],
        Effect::Corrosion
    )));
}

#[test]
fn slow_lasts_ten_to_fourteen_turns_and_nothing_fires_while_active() {
    let (mut rng, mut lengths) = (rng(), BTreeSet::new());
    let mut wearer = wearing(
        Species::HUMAN,
        &[Fixed::RUSTED_BULWARK, Fixed::MIRE_TREADS].map(Item::fixed),
    );
    for _ in 0..10_000 {
        let before = wearer.clone();
        for effect in wearer.take_damage(&mut rng) {
            assert!(!before.is_under(effect));
            lengths.extend((effect == Effect::Slow).then(|| wearer.turns_left(effect)));
        }
        wearer.pass_turn(&mut rng);
    }
    assert_eq!(lengths, (10..=14).collect());
}

#[test]
fn half_of_equips_curse() {
    let (mut rng, shield) = (rng(), Item::fixed(Fixed::MISERS_GUARD));
    let stuck = (0..4000).filter(|_| {
        let mut wearer = Wearer::new(Species::HUMAN);
        wearer.equip(&shield, &mut rng).unwrap();
        wearer.remove(0, &mut rng) == Err(Error::Cursed)
    });
    assert!((1880..2120).contains(&stuck.count()));
}

#[test]
fn paralysis_follows_berserk_without_clarity_or_a_formicid() {
    for (species, clarity, paralysed) in [
        (Species::HUMAN, false, true),
        (Species::HUMAN, true, false),
        (Species::FORMICID, false, false),
    ] {
        let (mut rng, mut wearer) = (rng(), wearing(species, &[Item::fixed(Fixed::EMBER_TOOTH)]));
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
    let (mut rng, mut wearer) = (rng(), wearing(Species::HUMAN, &items));
    assert_eq!(wearer.remove(0, &mut rng), Ok(None));
    assert!(wearer.is_under(Effect::Contamination));
    for drained in [5, 10] {
        assert!(wearer.remove(0, &mut rng).unwrap().is_some());
        assert_eq!(wearer.drained_health(), drained);
    }
    assert_eq!(wearer.remove(0, &mut rng), Err(Error::NotWorn(0)));
    (0..300).for_each(|_| drop(wearer.pass_turn(&mut rng)));
    assert_eq!(wearer.drained_health(), 0);
}

#[test]
fn worn_properties_hinder() {
    let [plate, robe] = [Fixed::RUSTED_BULWARK, Fixed::HERMITS_WRAP]
        .map(|row| wearing(Species::HUMAN, &[Item::fixed(row)]));
    assert_eq!(
        (
            plate.extra_move_delay().to_f64(),
            plate.can(Action::Cast),
            plate.can(Action::Teleport)
        ),
        (0.1, false, true)
    );
    assert_eq!(
        (
            robe.extra_move_delay().to_f64(),
            robe.can(Action::Cast),
            robe.can(Action::Teleport)
        ),
        (0.0, true, false)
    );
}

#[test]
fn a_game_has_one_member_of_each_set() {
    let mut rng = rng();
    assert_eq!(
        ItemSet::all()
            .map(|set| choose_members(set, &mut rng).len())
            .collect::<Vec<_>>(),
        [1; 7]
    );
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
    assert_eq!(
        [Skill::Axes, Skill::Dodging].map(|skill| manuals.pick_up(skill)),
        [Ok(()); 2]
    );
    assert_eq!(
        manuals.pick_up(Skill::Axes),
        Err(Error::AlreadyStudying(Skill::Axes))
    );
    assert_eq!(
        [Skill::Axes, Skill::Dodging, Skill::Fighting].map(|skill| manuals.training_bonus(skill)),
        [4, 4, 0]
    );
    assert_eq!(Settings::get().manual_price(), 1500);
    assert_eq!(
        (MenuColour::all().count(), MenuColour::WHITE.meaning()),
        (12, "random artefact")
    );
}
