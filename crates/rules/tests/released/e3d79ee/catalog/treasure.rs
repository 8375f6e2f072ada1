//! The types and functions of `catalog::treasure`.

use catalog::treasure::{
    Facet, Gear, GearKind, Level, Material, Monster, Package, Prize, PrizeKind, Quality, Reach,
    Reagents, Regional, ScrollDrop, ScrollKind, Settings, Skill, Spawn, Terrain, Trap, Zone,
};
use catalog::{Decimal, Flags, Iter, List, Map};

use super::{Handle, Keyed};

implements!(Facet: Keyed);
const_fns! { Facet {
    all() -> Iter<Facet>,
    get(id: &str) -> Option<Facet>,
} }
accessors! { Facet {
    id: &'static str,
    window: u16,
    west: u16,
    north: u16,
    east: u16,
    south: u16,
    spawns: List<Spawn>,
} }

implements!(Gear: Keyed);
const_fns! { Gear {
    all() -> Iter<Gear>,
    get(id: &str) -> Option<Gear>,
} }
accessors! { Gear {
    id: &'static str,
    kind: GearKind,
    packages: List<Package>,
} }

implements!(GearKind: Keyed);
variants! { GearKind { Weapon, Armour, Jewellery } }
const_fns! { GearKind { all() -> Iter<GearKind> } }
accessors! { GearKind {
    name: &'static str,
    number: i64,
} }

implements!(Level: Keyed);
const_fns! { Level {
    all() -> Iter<Level>,
    get(id: &str) -> Option<Level>,
    by_rank(rank: u8) -> Option<Level>,
} }
accessors! { Level {
    id: &'static str,
    rank: u8,
    next: Option<Level>,
    difficulty: u16,
    chest_skill: u16,
    magic_items: u8,
    magic_items_for: Map<Package, u8>,
    min_gold: u32,
    max_gold: u32,
    gems: Map<Quality, u16>,
    prize_chances: Map<PrizeKind, Decimal>,
    trap_damage: u16,
    scrolls: List<ScrollDrop>,
} }

implements!(Material: Keyed);
const_fns! { Material {
    all() -> Iter<Material>,
    get(id: &str) -> Option<Material>,
} }
accessors! { Material {
    id: &'static str,
    only_in: List<Facet>,
    not_in: List<Facet>,
    package: Package,
} }

implements!(Monster: Keyed);
const_fns! { Monster {
    all() -> Iter<Monster>,
    get(id: &str) -> Option<Monster>,
} }
accessors! { Monster {
    id: &'static str,
    map_level: Level,
    map_chance: Option<Decimal>,
} }

implements!(Package: Keyed);
const_fns! { Package {
    all() -> Iter<Package>,
    get(id: &str) -> Option<Package>,
} }
accessors! { Package {
    id: &'static str,
    theme: &'static str,
    skills: List<Skill>,
    materials: List<Material>,
    gear: List<Gear>,
    prizes: List<Prize>,
} }

implements!(Prize: Keyed);
const_fns! { Prize {
    all() -> Iter<Prize>,
    get(id: &str) -> Option<Prize>,
} }
accessors! { Prize {
    id: &'static str,
    kind: PrizeKind,
    packages: List<Package>,
} }

implements!(PrizeKind: Keyed);
variants! { PrizeKind { Special, Artefact, Decoration } }
const_fns! { PrizeKind { all() -> Iter<PrizeKind> } }
accessors! { PrizeKind {
    name: &'static str,
    number: i64,
} }

implements!(Quality: Keyed);
variants! { Quality { Rusty, Standard, Gold } }
const_fns! { Quality { all() -> Iter<Quality> } }
accessors! { Quality {
    name: &'static str,
    number: i64,
} }

implements!(Reach: Keyed);
const_fns! { Reach {
    all() -> Iter<Reach>,
    get(cartography: u16) -> Option<Reach>,
} }
accessors! { Reach {
    cartography: u16,
    tiles: u16,
} }

implements!(Reagents: Keyed);
const_fns! { Reagents {
    all() -> Iter<Reagents>,
    get(level: Level, package: Package) -> Option<Reagents>,
} }
accessors! { Reagents {
    level: Level,
    package: Package,
    counts: Map<Quality, u16>,
} }

implements!(Regional: Keyed);
converts_from! { Regional { ScrollDrop, Material } }
variants! { Regional {
    ScrollDrop(ScrollDrop),
    Material(Material),
} }
const_fns! { Regional {
    all() -> Iter<Regional>,
    get(id: &str) -> Option<Regional>,
} }
accessors! { Regional {
    id: &'static str,
    only_in: List<Facet>,
    not_in: List<Facet>,
} }

implements!(ScrollDrop: Keyed);
const_fns! { ScrollDrop {
    all() -> Iter<ScrollDrop>,
    get(id: &str) -> Option<ScrollDrop>,
} }
accessors! { ScrollDrop {
    id: &'static str,
    only_in: List<Facet>,
    not_in: List<Facet>,
    kind: ScrollKind,
    level: Level,
    chance: Decimal,
} }

implements!(ScrollKind: Keyed);
variants! { ScrollKind { Power, Transcendence, Alacrity } }
const_fns! { ScrollKind { all() -> Iter<ScrollKind> } }
accessors! { ScrollKind {
    name: &'static str,
    number: i64,
} }

implements!(Settings: Handle);
const_fns! { Settings {
    all() -> Iter<Settings>,
    get() -> Settings,
} }
accessors! { Settings {
    map_chance: Decimal,
    next_map_chance: Decimal,
    very_close: u16,
    min_window_lead: Decimal,
    max_window_lead: Decimal,
    site_terrain: Flags<Terrain>,
    barred_zones: Flags<Zone>,
    site_attempts: u16,
    fixed_sites: u16,
    spawn_count: u8,
    guardian_chance: Decimal,
    lock_below: u16,
    lock_above: u16,
    trap: Trap,
    standard_factor: u16,
    materials: Map<Quality, u16>,
    first_prize_level: Level,
    power_scroll_cap: u16,
} }

implements!(Skill: Keyed);
const_fns! { Skill {
    all() -> Iter<Skill>,
    get(id: &str) -> Option<Skill>,
} }
accessors! { Skill { id: &'static str } }

implements!(Spawn: Handle);
const_fns! { Spawn { all() -> Iter<Spawn> } }
accessors! { Spawn {
    level: Level,
    group: &'static str,
    monsters: List<Monster>,
} }

implements!(Terrain: Keyed);
variants! { Terrain { Dirt, Grass, Jungle, Forest, Snow, Sand, Rock, Water } }
const_fns! { Terrain { all() -> Iter<Terrain> } }
accessors! { Terrain {
    name: &'static str,
    number: i64,
} }

implements!(Trap: Keyed);
variants! { Trap { Explosion } }
const_fns! { Trap { all() -> Iter<Trap> } }
accessors! { Trap {
    name: &'static str,
    number: i64,
} }

implements!(Zone: Keyed);
variants! { Zone { Town, House, Dungeon, Champion, Road } }
const_fns! { Zone { all() -> Iter<Zone> } }
accessors! { Zone {
    name: &'static str,
    number: i64,
} }
