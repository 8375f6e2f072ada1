//! The public items of `rules::treasure`.

use std::fmt::Debug;

use catalog::Decimal;
use catalog::treasure::{
    Facet, Gear, Level, Material, Monster, Package, Prize, Quality, Regional, ScrollKind, Skill,
    Terrain, Trap, Zone,
};
use rand_core::Rng;
use rules::treasure::{
    Chart, Chest, Dig, Direction, Error, Lock, Loot, Map, Opened, Point, Scroll, Sites, Spawned,
    Tile, Window, World, drop_map, find_site, found_in, magic_item_count, map_chance, reach,
    roll_quality,
};

use crate::e3d79ee::macros::any;

fn struct_chart() {
    implements!(Chart: Copy + Debug + Eq);
    all_fields! { Chart {
        site: Point,
        window: Window,
    } }
}

fn struct_chest<R: Rng>() {
    implements!(Chest: Clone + Debug + Eq);
    let _: fn(&Chest) -> Quality = Chest::quality;
    let _: fn(&Chest) -> &[Spawned] = Chest::monsters;
    let _: fn(&mut Chest, usize) -> Result<(), Error> = Chest::slay;
    let _: fn(&mut Chest, &mut R, u16) -> Result<bool, Error> = Chest::pick_lock;
    let _: fn(&mut Chest, &mut R, u16) -> Result<bool, Error> = Chest::disarm;
    let _: fn(&mut Chest) -> Result<Opened, Error> = Chest::open;
}

fn enum_dig() {
    implements!(Dig: Clone + Debug + Eq);
    all_variants! { Dig {
        Found(Box<Chest>),
        Missed { direction: Direction, very_close: bool },
    } }
}

fn enum_direction() {
    implements!(Direction: Copy + Debug + Eq);
    all_variants! { Direction {
        North, NorthEast, East, SouthEast, South, SouthWest, West, NorthWest,
    } }
}

fn enum_error() {
    implements!(Error: Copy + Eq + std::error::Error);
    variants! { Error {
        NoSite(Facet),
        AlreadyDecoded,
        NotDecoded,
        AlreadyDug,
        NoMiningTool,
        WrongFacet(Facet),
        NoSuchMonster(usize),
        Guarded,
        Locked,
        NotLocked,
        NotTrapped,
        Empty,
    } }
}

fn struct_lock() {
    implements!(Lock: Copy + Debug + Eq);
    all_fields! { Lock {
        level: i64,
        max: i64,
    } }
    let _: fn(Level) -> Lock = Lock::of;
}

fn struct_loot<R: Rng>() {
    implements!(Loot: Clone + Debug + Eq);
    all_fields! { Loot {
        gold: u32,
        gems: u16,
        reagents: u16,
        material: Option<(Material, u16)>,
        magic_items: Vec<Gear>,
        scrolls: Vec<Scroll>,
        prizes: Vec<Prize>,
        map: Option<Map>,
    } }
    let _: fn(&mut R, &Map, Quality) -> Loot = Loot::roll;
}

fn struct_map<R: Rng, W: World>() {
    implements!(Map: Clone + Debug + Eq);
    fields! { Map {
        level: Level,
        package: Package,
        facet: Facet,
    } }
    let _: fn(&mut Map, &mut R, u16, bool, Facet, Point) -> Result<Dig, Error> = Map::dig;
    let _: fn(Level, Package, Facet) -> Map = Map::new;
    let _: fn(&Map) -> Option<Chart> = Map::chart;
    let _: fn(&Map) -> bool = Map::is_blessed;
    let _: fn(&mut Map, &mut R, u16, &W, Sites) -> Result<bool, Error> = Map::decode;
}

fn struct_opened() {
    implements!(Opened: Clone + Debug + Eq);
    all_fields! { Opened {
        loot: Loot,
        suffered: Option<(Trap, u16)>,
    } }
}

fn struct_point() {
    implements!(Point: Copy + Debug + Eq);
    all_fields! { Point {
        x: u16,
        y: u16,
    } }
}

fn struct_scroll() {
    implements!(Scroll: Copy + Debug + Eq);
    all_fields! { Scroll {
        kind: ScrollKind,
        skill: Skill,
        cap: Option<u16>,
    } }
}

fn enum_sites() {
    implements!(Sites: Copy + Debug + Default + Eq);
    all_variants! { Sites { Random, Fixed } }
}

fn struct_spawned() {
    implements!(Spawned: Copy + Debug + Eq);
    all_fields! { Spawned {
        monster: Monster,
        guardian: bool,
        alive: bool,
    } }
}

fn struct_tile() {
    implements!(Tile: Clone + Debug + Eq);
    all_fields! { Tile {
        terrain: Terrain,
        walkable: bool,
        zones: Vec<Zone>,
    } }
    let _: fn(&Tile) -> bool = Tile::can_hold_chest;
}

fn struct_window() {
    implements!(Window: Copy + Debug + Eq);
    all_fields! { Window {
        west: i64,
        north: i64,
        size: u16,
    } }
}

/// A game's own world, which has only the methods that the release asked for.
struct OwnWorld;

impl World for OwnWorld {
    fn tile(&self, _facet: Facet, _at: Point) -> Tile {
        any()
    }
}

fn trait_world() {
    let _: fn(&dyn World, Facet, Point) -> Tile = |world, facet, at| world.tile(facet, at);
    let _: fn(&OwnWorld, Facet, u16) -> Option<Point> = World::fixed_site;
}

fn functions<IntoRegional: Into<Regional>, R: Rng, W: World>() {
    let _: fn(&mut R, Monster, Facet) -> Option<Map> = drop_map;
    let _: fn(&mut R, &W, Facet, Sites) -> Result<Point, Error> = find_site;
    let _: fn(IntoRegional, Facet) -> bool = found_in;
    let _: fn(Level, Package) -> u8 = magic_item_count;
    let _: fn(Monster) -> Decimal = map_chance;
    let _: fn(u16) -> u16 = reach;
    let _: fn(&mut R, Level, u16) -> Quality = roll_quality;
}
