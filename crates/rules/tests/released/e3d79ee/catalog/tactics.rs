//! The types and functions of `catalog::tactics`.

use std::fmt::Debug;
use std::hash::Hash;

use catalog::tactics::{
    Availability, Class, ClassTrait, Effect, Feature, Gear, Hindrance, Movement, Passive,
    PassiveValue, Settings, Shield, Skill, Stats, Status, StatusKind,
};
use catalog::{Decimal, Flags, Iter, List};

use super::{Handle, Keyed};

implements!(Availability: Keyed);
variants! { Availability { Unique, Common, Enemy } }
const_fns! { Availability { all() -> Iter<Availability> } }
accessors! { Availability {
    name: &'static str,
    number: i64,
} }

implements!(Class: Keyed);
const_fns! { Class {
    all() -> Iter<Class>,
    get(id: &str) -> Option<Class>,
    by_name(name: &str) -> Option<Class>,
    by_availability(availability: Availability) -> List<Class>,
} }
accessors! { Class {
    id: &'static str,
    name: &'static str,
    availability: Availability,
    promotion: Option<Class>,
    movement: Movement,
    mobility: u16,
    gear: Flags<Gear>,
    actives: List<Skill>,
    passives: List<Passive>,
    stats: Stats,
    promoted_from: List<Class>,
} }

implements!(ClassTrait: Keyed);
const_fns! { ClassTrait {
    all() -> Iter<ClassTrait>,
    get(id: &str) -> Option<ClassTrait>,
    by_against(against: Movement) -> List<ClassTrait>,
} }
accessors! { ClassTrait {
    id: &'static str,
    movement: Option<Movement>,
    gear: Option<Gear>,
    against: Movement,
    factor: Decimal,
} }

implements!(Effect: Keyed);
variants! { Effect { Guard, Evade, BuffAllies, DebuffFoes } }
const_fns! { Effect { all() -> Iter<Effect> } }
accessors! { Effect {
    name: &'static str,
    number: i64,
} }

implements!(Feature: Keyed);
variants! { Feature { Bow, Magic, Piercing, SureHit, Unguardable } }
const_fns! { Feature { all() -> Iter<Feature> } }
accessors! { Feature {
    name: &'static str,
    number: i64,
} }

implements!(Gear: Keyed);
variants! { Gear { Sword, Axe, Spear, Bow, Staff, Shield, Greatshield } }
const_fns! { Gear { all() -> Iter<Gear> } }
accessors! { Gear {
    name: &'static str,
    number: i64,
} }

implements!(Hindrance: Keyed);
variants! { Hindrance { Blind, GuardSeal } }
const_fns! { Hindrance { all() -> Iter<Hindrance> } }
accessors! { Hindrance {
    name: &'static str,
    number: i64,
} }

implements!(Movement: Keyed);
variants! { Movement { Infantry, Cavalry, Flying } }
const_fns! { Movement { all() -> Iter<Movement> } }
accessors! { Movement {
    name: &'static str,
    number: i64,
} }

implements!(Passive: Keyed);
const_fns! { Passive {
    all() -> Iter<Passive>,
    get(id: &str) -> Option<Passive>,
} }
accessors! { Passive {
    id: &'static str,
    cost: u8,
    limited: bool,
    effect: Effect,
    value: PassiveValue,
} }

implements!(PassiveValue: Copy + Debug + Eq + Hash + PartialEq);
variants! { PassiveValue {
    Guard(Decimal),
    Evade,
    BuffAllies(Status),
    DebuffFoes(Status),
} }

implements!(Settings: Handle);
const_fns! { Settings {
    all() -> Iter<Settings>,
    get() -> Settings,
} }
accessors! { Settings {
    leader_weight: Decimal,
    other_type_weight: Decimal,
    critical_bonus: Decimal,
    bare_guard_cut: Decimal,
    sure_hit_floor: i32,
    evade_ceiling: i32,
} }

implements!(Shield: Keyed);
const_fns! { Shield {
    all() -> Iter<Shield>,
    get(gear: Gear) -> Option<Shield>,
} }
accessors! { Shield {
    gear: Gear,
    cut: Decimal,
} }

implements!(Skill: Keyed);
const_fns! { Skill {
    all() -> Iter<Skill>,
    get(id: &str) -> Option<Skill>,
} }
accessors! { Skill {
    id: &'static str,
    cost: u8,
    physical: u16,
    magical: u16,
    hits: u8,
    hit_factor: Decimal,
    features: Flags<Feature>,
    inflicts: Option<Status>,
} }

implements!(Stats: Copy + Debug + Eq + Hash + PartialEq);
fields! { Stats {
    hp: u16,
    attack: u16,
    defence: u16,
    magic: u16,
    magic_defence: u16,
    accuracy: u16,
    evasion: u16,
    critical_rate: Decimal,
    guard_rate: Decimal,
    initiative: u16,
    active_points: u8,
    passive_points: u8,
} }

implements!(Status: Keyed);
const_fns! { Status {
    all() -> Iter<Status>,
    get(id: &str) -> Option<Status>,
} }
accessors! { Status {
    id: &'static str,
    kind: StatusKind,
    attack: Decimal,
    defence: Decimal,
    accuracy: Decimal,
    evasion: Decimal,
    hindrances: Flags<Hindrance>,
} }

implements!(StatusKind: Keyed);
variants! { StatusKind { Buff, Debuff, Ailment } }
const_fns! { StatusKind { all() -> Iter<StatusKind> } }
accessors! { StatusKind {
    name: &'static str,
    number: i64,
} }
