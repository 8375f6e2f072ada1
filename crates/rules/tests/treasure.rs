//! The figures and odds of treasure hunting.

use catalog::treasure::{Facet, Level, Monster, Package, Quality, ScrollKind, Terrain, Trap, Zone};
use rand_xoshiro::{Xoshiro256PlusPlus as Rng, rand_core::SeedableRng};
use rules::treasure::*;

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
    let mut rng = rng();
    let seen = (0..5000).filter(|_| trial(&mut rng)).count() as f64 / 5000.0;
    assert!(
        (seen - expected).abs() <= 4.0 * (expected * (1.0 - expected) / 5000.0).sqrt(),
        "saw {seen}"
    );
}

#[test]
fn each_level_has_its_figures() {
    let mut rng = rng();
    for (level, difficulty, lock, items, assassin, gold) in [
        (Level::STASH, 100, (-5, 45), 6, 6, 10_000..=40_000),
        (Level::SUPPLY, 200, (35, 85), 8, 8, 20_000..=50_000),
        (Level::CACHE, 300, (65, 115), 12, 24, 30_000..=60_000),
        (Level::HOARD, 400, (70, 120), 18, 18, 40_000..=70_000),
        (Level::TROVE, 500, (70, 120), 36, 36, 50_000..=70_000),
    ] {
        assert_eq!(level.difficulty(), difficulty);
        assert_eq!(
            Lock::of(level),
            Lock {
                level: lock.0,
                max: lock.1
            }
        );
        assert_eq!(level.min_gold()..=level.max_gold(), gold);
        for package in Package::all() {
            for (quality, reagents) in [
                (Quality::Rusty, 20),
                (Quality::Standard, 40),
                (Quality::Gold, 60),
            ] {
                let loot = Loot::roll(&mut rng, &Map::new(level, package, Facet::MALAS), quality);
                assert!(gold.contains(&loot.gold));
                assert_eq!(
                    loot.magic_items.len(),
                    if package == Package::ASSASSIN {
                        assassin
                    } else {
                        items
                    }
                );
                assert!(
                    loot.magic_items
                        .iter()
                        .all(|item| item.packages().contains(package))
                );
                assert_eq!(
                    loot.reagents,
                    if (level, package) == (Level::STASH, Package::MAGE) {
                        reagents
                    } else {
                        0
                    }
                );
            }
        }
    }
}

#[test]
fn scrolls_follow_level_and_facet() {
    use ScrollKind::{Alacrity as A, Power as P, Transcendence as T};
    let mut rng = rng();
    for (level, felucca, elsewhere) in [
        (Level::STASH, &[T][..], &[T][..]),
        (Level::SUPPLY, &[A], &[A]),
        (Level::CACHE, &[P], &[A]),
        (Level::HOARD, &[P, T, A], &[T, A]),
        (Level::TROVE, &[P, T, A], &[T, A]),
    ] {
        for facet in Facet::all() {
            let map = Map::new(level, Package::RANGER, facet);
            let scrolls: Vec<_> = (0..80)
                .flat_map(|_| Loot::roll(&mut rng, &map, Quality::Gold).scrolls)
                .collect();
            let seen: Vec<_> = [P, T, A]
                .into_iter()
                .filter(|&kind| scrolls.iter().any(|s| s.kind == kind))
                .collect();
            assert_eq!(
                seen,
                if facet == Facet::FELUCCA {
                    felucca
                } else {
                    elsewhere
                }
            );
            assert!(
                scrolls
                    .iter()
                    .all(|s| s.cap == (s.kind == P).then_some(110))
            );
            assert!(
                scrolls
                    .iter()
                    .all(|s| Package::RANGER.skills().contains(s.skill))
            );
        }
    }
}

#[test]
fn imbuing_materials_come_from_ter_mur() {
    for facet in Facet::all() {
        let loot = Loot::roll(
            &mut rng(),
            &Map::new(Level::STASH, Package::ARTISAN, facet),
            Quality::Gold,
        );
        let imbuing =
            ["magical_residue", "enchanted_essence"].contains(&loot.material.unwrap().0.id());
        assert_eq!(imbuing, facet.id() == "TerMur");
    }
}

#[test]
fn rolls_have_their_odds() {
    often(0.01, |rng| {
        drop_map(rng, Monster::LICH, Facet::MALAS).is_some()
    });
    often(0.05, |rng| {
        drop_map(rng, Monster::ANCIENT_WYRM, Facet::MALAS).is_some()
    });
    often(0.1, |rng| {
        Loot::roll(rng, &map(Level::STASH), Quality::Gold).map == Some(map(Level::SUPPLY))
    });
    often(0.0, |rng| {
        Loot::roll(rng, &map(Level::TROVE), Quality::Gold)
            .map
            .is_some()
    });
    often(1.0, |rng| {
        Loot::roll(rng, &map(Level::STASH), Quality::Gold)
            .prizes
            .is_empty()
    });
    for (level, skill, odds) in [
        (Level::STASH, 0, 0.01),
        (Level::STASH, 99, 1.0),
        (Level::TROVE, 100, 0.202),
    ] {
        often(odds, |rng| {
            map(level)
                .decode(rng, skill, &Plain, Sites::Random)
                .unwrap()
        });
    }
    often(0.202, |rng| {
        roll_quality(rng, Level::TROVE, 100) == Quality::Gold
    });
    often(0.3208, |rng| {
        roll_quality(rng, Level::TROVE, 100) == Quality::Standard
    });
    often(0.7, |rng| chest(rng, Level::STASH).monsters()[0].guardian);
    often(0.2, |rng| {
        chest(rng, Level::STASH).monsters()[3].monster == Monster::RATMAN
    });
    often(0.5, |rng| {
        let mut chest = chest(rng, Level::STASH);
        (0..4).for_each(|index| chest.slay(index).unwrap());
        chest.pick_lock(rng, 20).unwrap()
    });
}

#[test]
fn sites_and_windows_keep_their_bounds() {
    assert_eq!(
        Facet::all().map(Facet::window).collect::<Vec<_>>(),
        [600, 600, 200, 300, 300, 300, 300]
    );
    often(1.0, |rng| {
        let Chart { site, window } = decoded(rng, Level::STASH, Sites::Random).chart().unwrap();
        let leads = [
            i64::from(site.x) - window.west,
            i64::from(site.y) - window.north,
        ];
        (500..=5119).contains(&site.x)
            && site.y <= 4095
            && leads.iter().all(|lead| (150..=450).contains(lead))
    });
    let holds = |terrain, walkable, zones| {
        Tile {
            terrain,
            walkable,
            zones,
        }
        .can_hold_chest()
    };
    let good: Vec<_> = Terrain::all()
        .filter(|&terrain| holds(terrain, true, vec![]))
        .collect();
    assert_eq!(
        good,
        [
            Terrain::Dirt,
            Terrain::Grass,
            Terrain::Jungle,
            Terrain::Forest,
            Terrain::Snow
        ]
    );
    assert!(!holds(Terrain::Dirt, false, vec![]));
    assert!(Zone::all().all(|zone| !holds(Terrain::Dirt, true, vec![zone])));

    let mut map = Map::new(Level::STASH, Package::MAGE, Facet::TOKUNO);
    assert_eq!(
        map.decode(&mut rng(), 100, &Plain, Sites::Fixed),
        Err(Error::NoSite(Facet::TOKUNO))
    );
    assert!(!map.is_blessed());
}

#[test]
fn digging_needs_a_decoded_map_a_tool_and_reach() {
    assert_eq!(
        [0, 50, 51, 80, 81, 99, 100, u16::MAX].map(reach),
        [1, 1, 2, 2, 3, 3, 4, 4]
    );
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

    let mut dig = |x, y| map.dig(rng, 100, true, Facet::FELUCCA, Point { x, y });
    assert_eq!(
        dig(1005, 2000),
        Ok(Dig::Missed {
            direction: Direction::West,
            very_close: true
        })
    );
    assert_eq!(
        dig(992, 2008),
        Ok(Dig::Missed {
            direction: Direction::NorthEast,
            very_close: true
        })
    );
    assert_eq!(
        dig(1000, 1991),
        Ok(Dig::Missed {
            direction: Direction::South,
            very_close: false
        })
    );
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
    (0..4).for_each(|index| chest.slay(index).unwrap());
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
