//! The figures and odds of treasure hunting.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use catalog::treasure::{Facet, Level, Monster, Package, Quality, ScrollKind, Terrain, Trap, Zone};
use rand_xoshiro::{Xoshiro256PlusPlus as Rng, rand_core::SeedableRng};
use rules::treasure::{
    Chart, Chest, Dig, Direction, Error, Lock, Loot, Map, Point, Sites, Tile, World, drop_map,
    reach, roll_quality,
};

const SITE: Point = Point { x: 1000, y: 2000 };

/// Grass, with a town west of x = 500, and a fixed list whose last entry alone is known.
struct Plain;

impl World for Plain {
    fn tile(&self, _: Facet, at: Point) -> Tile {
        Tile {
            terrain: Terrain::Grass,
            walkable: true,
            zones: if at.x < 500 { vec![Zone::Town] } else { vec![] },
        }
    }

    fn fixed_site(&self, _: Facet, index: u16) -> Option<Point> {
        assert!(index < 193);
        (index == 192).then_some(SITE)
    }
}

fn rng() -> Rng {
    Rng::seed_from_u64(7)
}

fn map(level: Level) -> Map {
    Map::new(level, Package::MAGE, Facet::FELUCCA)
}

fn decoded(rng: &mut Rng, level: Level, sites: Sites) -> Map {
    let mut map = map(level);
    assert_eq!(map.decode(rng, u16::MAX, &Plain, sites), Ok(true));
    map
}

fn chest(rng: &mut Rng, level: Level) -> Chest {
    let mut map = decoded(rng, level, Sites::Random);
    match map.dig(rng, 100, true, Facet::FELUCCA, map.chart().unwrap().site) {
        Ok(Dig::Found(chest)) => *chest,
        other => panic!("{other:?}"),
    }
}

/// Asserts that a trial succeeds as often as expected, within four standard errors.
#[track_caller]
fn often(expected: f64, mut trial: impl FnMut(&mut Rng) -> bool) {
    const TRIALS: u32 = 5000;
    let mut rng = rng();
    let successes = (0..TRIALS).filter(|_| trial(&mut rng)).count();
    let seen = successes as f64 / f64::from(TRIALS);
    let standard_error = (expected * (1.0 - expected) / f64::from(TRIALS)).sqrt();
    assert!(
        (seen - expected).abs() <= 4.0 * standard_error,
        "saw {seen}"
    );
}

fn slay_all(chest: &mut Chest) {
    for index in 0..4 {
        chest.slay(index).unwrap();
    }
}

#[test]
fn each_level_has_its_difficulty_and_lock() {
    for (level, difficulty, lock_level, lock_max) in [
        (Level::STASH, 100, -5, 45),
        (Level::SUPPLY, 200, 35, 85),
        (Level::CACHE, 300, 65, 115),
        (Level::HOARD, 400, 70, 120),
        (Level::TROVE, 500, 70, 120),
    ] {
        assert_eq!(level.difficulty(), difficulty);
        assert_eq!(Lock::of(level).level, lock_level);
        assert_eq!(Lock::of(level).max, lock_max);
    }
}

/// Rolls a map's loot at each quality.
fn assert_loot(rng: &mut Rng, map: &Map, magic_items: usize, gold: &RangeInclusive<u32>) {
    let has_reagents = map.level == Level::STASH && map.package == Package::MAGE;
    for (quality, reagents) in [
        (Quality::Rusty, 20),
        (Quality::Standard, 40),
        (Quality::Gold, 60),
    ] {
        let loot = Loot::roll(rng, map, quality);
        assert!(gold.contains(&loot.gold));
        assert_eq!(loot.reagents, if has_reagents { reagents } else { 0 });
        assert_eq!(loot.magic_items.len(), magic_items);
        for item in loot.magic_items {
            assert!(item.packages().contains(map.package), "{item}");
        }
    }
}

#[test]
fn each_level_has_its_loot() {
    let mut rng = rng();
    for (level, usual_items, assassins_items, gold) in [
        (Level::STASH, 6, 6, 10_000..=40_000),
        (Level::SUPPLY, 8, 8, 20_000..=50_000),
        (Level::CACHE, 12, 24, 30_000..=60_000),
        (Level::HOARD, 18, 18, 40_000..=70_000),
        (Level::TROVE, 36, 36, 50_000..=70_000),
    ] {
        assert_eq!(level.min_gold()..=level.max_gold(), gold);
        for package in Package::all() {
            let magic_items = match package {
                Package::ASSASSIN => assassins_items,
                _ => usual_items,
            };
            let map = Map::new(level, package, Facet::MALAS);
            assert_loot(&mut rng, &map, magic_items, &gold);
        }
    }
}

/// The kinds of scroll in many of a ranger's chests. Each scroll's cap and skill are checked too.
fn scroll_kinds(rng: &mut Rng, level: Level, facet: Facet) -> BTreeSet<ScrollKind> {
    let map = Map::new(level, Package::RANGER, facet);
    let mut kinds = BTreeSet::new();
    for _ in 0..80 {
        for scroll in Loot::roll(rng, &map, Quality::Gold).scrolls {
            let is_power = scroll.kind == ScrollKind::Power;
            assert_eq!(scroll.cap, is_power.then_some(110));
            assert!(Package::RANGER.skills().contains(scroll.skill));
            kinds.insert(scroll.kind);
        }
    }
    kinds
}

#[test]
fn scrolls_follow_level_and_facet() {
    use ScrollKind::{Alacrity, Power, Transcendence};
    let every_kind = [Power, Transcendence, Alacrity];
    let mut rng = rng();
    for (level, in_felucca, elsewhere) in [
        (Level::STASH, &[Transcendence][..], &[Transcendence][..]),
        (Level::SUPPLY, &[Alacrity], &[Alacrity]),
        (Level::CACHE, &[Power], &[Alacrity]),
        (Level::HOARD, &every_kind, &[Transcendence, Alacrity]),
        (Level::TROVE, &every_kind, &[Transcendence, Alacrity]),
    ] {
        for facet in Facet::all() {
            let expected = match facet {
                Facet::FELUCCA => in_felucca,
                _ => elsewhere,
            };
            let seen = scroll_kinds(&mut rng, level, facet);
            assert_eq!(seen, expected.iter().copied().collect(), "{level}, {facet}");
        }
    }
}

#[test]
fn imbuing_materials_come_from_ter_mur() {
    for facet in Facet::all() {
        let map = Map::new(Level::STASH, Package::ARTISAN, facet);
        let loot = Loot::roll(&mut rng(), &map, Quality::Gold);
        let (material, _) = loot.material.unwrap();
        let is_for_imbuing = ["magical_residue", "enchanted_essence"].contains(&material.id());
        assert_eq!(is_for_imbuing, facet.id() == "TerMur");
    }
}

#[test]
fn monsters_drop_maps_at_their_odds() {
    for (monster, odds) in [(Monster::LICH, 0.01), (Monster::ANCIENT_WYRM, 0.05)] {
        often(odds, |rng| drop_map(rng, monster, Facet::MALAS).is_some());
    }
}

#[test]
fn loot_holds_maps_and_prizes_at_their_odds() {
    let loot = |rng: &mut Rng, level| Loot::roll(rng, &map(level), Quality::Gold);
    let next_map = Some(map(Level::SUPPLY));
    often(0.1, |rng| loot(rng, Level::STASH).map == next_map);
    often(0.0, |rng| loot(rng, Level::TROVE).map.is_some());
    often(1.0, |rng| loot(rng, Level::STASH).prizes.is_empty());
}

#[test]
fn cartography_sets_the_odds_of_decoding_and_of_quality() {
    for (level, skill, odds) in [
        (Level::STASH, 0, 0.01),
        (Level::STASH, 99, 1.0),
        (Level::TROVE, 100, 0.202),
    ] {
        let decode = |rng: &mut Rng| map(level).decode(rng, skill, &Plain, Sites::Random);
        often(odds, |rng| decode(rng).unwrap());
    }
    for (quality, odds) in [(Quality::Gold, 0.202), (Quality::Standard, 0.3208)] {
        often(odds, |rng| roll_quality(rng, Level::TROVE, 100) == quality);
    }
}

#[test]
fn a_chests_monsters_and_lock_have_their_odds() {
    often(0.7, |rng| chest(rng, Level::STASH).monsters()[0].guardian);
    often(0.2, |rng| {
        chest(rng, Level::STASH).monsters()[3].monster == Monster::RATMAN
    });
    often(0.5, |rng| {
        let mut chest = chest(rng, Level::STASH);
        slay_all(&mut chest);
        chest.pick_lock(rng, 20).unwrap()
    });
}

#[test]
fn sites_and_windows_keep_their_bounds() {
    let windows: Vec<_> = Facet::all().map(Facet::window).collect();
    assert_eq!(windows, [600, 600, 200, 300, 300, 300, 300]);

    let mut rng = rng();
    for _ in 0..5000 {
        let map = decoded(&mut rng, Level::STASH, Sites::Random);
        let Chart { site, window } = map.chart().unwrap();
        assert!((500..=5119).contains(&site.x), "{site:?}");
        assert!(site.y <= 4095, "{site:?}");
        assert!((150..=450).contains(&(i64::from(site.x) - window.west)));
        assert!((150..=450).contains(&(i64::from(site.y) - window.north)));
    }
}

fn open_ground(terrain: Terrain) -> Tile {
    Tile {
        terrain,
        walkable: true,
        zones: Vec::new(),
    }
}

#[test]
fn a_chest_needs_soft_walkable_ground_outside_every_zone() {
    use Terrain::{Dirt, Forest, Grass, Jungle, Snow};
    let soft: Vec<_> = Terrain::all()
        .filter(|&terrain| open_ground(terrain).can_hold_chest())
        .collect();
    assert_eq!(soft, [Dirt, Grass, Jungle, Forest, Snow]);

    let mut blocked = open_ground(Dirt);
    blocked.walkable = false;
    assert!(!blocked.can_hold_chest());

    for zone in Zone::all() {
        let mut zoned = open_ground(Dirt);
        zoned.zones.push(zone);
        assert!(!zoned.can_hold_chest(), "{zone}");
    }
}

#[test]
fn a_map_with_no_site_stays_undecoded() {
    let mut map = Map::new(Level::STASH, Package::MAGE, Facet::TOKUNO);
    assert_eq!(
        map.decode(&mut rng(), 100, &Plain, Sites::Fixed),
        Err(Error::NoSite(Facet::TOKUNO))
    );
    assert!(!map.is_blessed());
}

#[test]
fn digging_needs_a_decoded_map_a_tool_and_the_right_facet() {
    let rng = &mut rng();
    assert_eq!(
        map(Level::STASH).dig(rng, 100, true, Facet::FELUCCA, SITE),
        Err(Error::NotDecoded)
    );
    let mut map = decoded(rng, Level::STASH, Sites::Fixed);
    let before = map.clone();
    assert!(map.is_blessed());
    assert_eq!(
        map.decode(rng, 100, &Plain, Sites::Fixed),
        Err(Error::AlreadyDecoded)
    );
    assert_eq!(
        map.dig(rng, 100, false, Facet::FELUCCA, SITE),
        Err(Error::NoMiningTool)
    );
    assert_eq!(
        map.dig(rng, 100, true, Facet::MALAS, SITE),
        Err(Error::WrongFacet(Facet::FELUCCA))
    );
    assert_eq!(map, before);
}

#[test]
fn a_dig_finds_the_chest_within_reach_or_points_to_it() {
    assert_eq!(
        [0, 50, 51, 80, 81, 99, 100, u16::MAX].map(reach),
        [1, 1, 2, 2, 3, 3, 4, 4]
    );
    let rng = &mut rng();
    let mut map = decoded(rng, Level::STASH, Sites::Fixed);
    let mut dig = |x, y| map.dig(rng, 100, true, Facet::FELUCCA, Point { x, y });
    for (x, y, direction, very_close) in [
        (1005, 2000, Direction::West, true),
        (992, 2008, Direction::NorthEast, true),
        (1000, 1991, Direction::South, false),
    ] {
        let hint = Dig::Missed {
            direction,
            very_close,
        };
        assert_eq!(dig(x, y), Ok(hint));
    }
    assert!(matches!(dig(1004, 1996), Ok(Dig::Found(_))));
    assert_eq!(dig(1000, 2000), Err(Error::AlreadyDug));
}

#[test]
fn a_chest_is_defended_unlocked_and_looted_once() {
    assert_eq!(
        chest(&mut rng(), Level::TROVE),
        chest(&mut rng(), Level::TROVE)
    );
    let rng = &mut rng();
    let mut chest = chest(rng, Level::TROVE);
    assert_eq!(chest.pick_lock(rng, 120), Err(Error::Guarded));
    slay_all(&mut chest);
    assert_eq!(chest.slay(4), Err(Error::NoSuchMonster(4)));
    assert_eq!(chest.open(), Err(Error::Locked));
    assert_eq!(chest.pick_lock(rng, 70), Ok(false));
    assert_eq!(chest.pick_lock(rng, 120), Ok(true));
    assert_eq!(chest.disarm(rng, 0), Ok(false));
    assert_eq!(
        chest.clone().open().unwrap().suffered,
        Some((Trap::Explosion, 100))
    );
    assert_eq!(chest.disarm(rng, 120), Ok(true));
    assert_eq!(chest.disarm(rng, 120), Err(Error::NotTrapped));
    assert_eq!(chest.open().unwrap().suffered, None);
    assert_eq!(chest.open(), Err(Error::Empty));
}
