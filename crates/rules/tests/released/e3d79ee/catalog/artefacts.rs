//! The types and functions of `catalog::artefacts`.

use catalog::artefacts::{
    Action, Attribute, Base, Brand, Class, Effect, Ego, Enchantment, Event, FixedArtefact, God,
    Group, ItemSet, MenuColour, Mix, Origin, Property, Settings, Skill, Species, Trait, Trigger,
};
use catalog::{Decimal, Flags, Iter, List, Map};

use super::{Handle, Keyed};

implements!(Action: Keyed);
variants! { Action { Cast, Teleport } }
const_fns! { Action { all() -> Iter<Action> } }
accessors! { Action {
    name: &'static str,
    number: i64,
} }

implements!(Attribute: Keyed);
variants! { Attribute { Strength, Dexterity } }
const_fns! { Attribute { all() -> Iter<Attribute> } }
accessors! { Attribute {
    name: &'static str,
    number: i64,
} }

implements!(Base: Keyed);
const_fns! { Base {
    all() -> Iter<Base>,
    get(id: &str) -> Option<Base>,
} }
accessors! { Base {
    id: &'static str,
    class: Class,
    damage: i16,
    accuracy: i16,
    delay: Decimal,
    min_delay: Decimal,
    two_handed: bool,
    ego: Option<Ego>,
    effect: Option<Property>,
} }

implements!(Brand: Keyed);
const_fns! { Brand {
    all() -> Iter<Brand>,
    get(id: &str) -> Option<Brand>,
    by_god(god: God) -> Option<Brand>,
} }
accessors! { Brand {
    id: &'static str,
    weight: u32,
    god: Option<God>,
    gift_only_on: Flags<Trait>,
} }

implements!(Class: Keyed);
const_fns! { Class {
    all() -> Iter<Class>,
    get(id: &str) -> Option<Class>,
} }
accessors! { Class {
    id: &'static str,
    traits: Flags<Trait>,
    scaling: Option<Attribute>,
    cleaves: bool,
    bases: List<Base>,
} }

implements!(Effect: Keyed);
variants! { Effect {
    Teleport, Curse, Berserk, Paralysis, Noise, Drain, Contamination, Destroy, Slow, Corrosion,
} }
const_fns! { Effect { all() -> Iter<Effect> } }
accessors! { Effect {
    name: &'static str,
    number: i64,
} }

implements!(Ego: Keyed);
variants! { Ego { Reflection, Running } }
const_fns! { Ego { all() -> Iter<Ego> } }
accessors! { Ego {
    name: &'static str,
    number: i64,
} }

implements!(Enchantment: Keyed);
const_fns! { Enchantment {
    all() -> Iter<Enchantment>,
    get(plus: i8) -> Option<Enchantment>,
} }
accessors! { Enchantment {
    plus: i8,
    weight: u32,
} }

implements!(Event: Keyed);
variants! { Event { Equip, Remove, Attack, Damage, Turn } }
const_fns! { Event { all() -> Iter<Event> } }
accessors! { Event {
    name: &'static str,
    number: i64,
} }

implements!(FixedArtefact: Keyed);
const_fns! { FixedArtefact {
    all() -> Iter<FixedArtefact>,
    get(id: &str) -> Option<FixedArtefact>,
} }
accessors! { FixedArtefact {
    id: &'static str,
    base: Base,
    enchantment: i8,
    brand: Option<Brand>,
    properties: Map<Property, u8>,
} }

implements!(God: Keyed);
variants! { God { ShiningOne, Kikubaaqudgha, Lugonu, Xom } }
const_fns! { God { all() -> Iter<God> } }
accessors! { God {
    name: &'static str,
    number: i64,
} }

implements!(Group: Keyed);
const_fns! { Group {
    all() -> Iter<Group>,
    get(id: &str) -> Option<Group>,
} }
accessors! { Group {
    id: &'static str,
    most: u8,
    members: List<Property>,
} }

implements!(ItemSet: Keyed);
const_fns! { ItemSet {
    all() -> Iter<ItemSet>,
    get(id: &str) -> Option<ItemSet>,
} }
accessors! { ItemSet {
    id: &'static str,
    members: List<&'static str>,
    generated: u8,
} }

implements!(MenuColour: Keyed);
const_fns! { MenuColour {
    all() -> Iter<MenuColour>,
    get(colour: &str) -> Option<MenuColour>,
} }
accessors! { MenuColour {
    colour: &'static str,
    meaning: &'static str,
} }

implements!(Mix: Keyed);
const_fns! { Mix {
    all() -> Iter<Mix>,
    get(good: u8, bad: u8) -> Option<Mix>,
} }
accessors! { Mix {
    good: u8,
    bad: u8,
    weight: u32,
} }

implements!(Origin: Keyed);
const_fns! { Origin {
    all() -> Iter<Origin>,
    get(id: &str) -> Option<Origin>,
} }
accessors! { Origin {
    id: &'static str,
    min_depth: u32,
} }

implements!(Property: Keyed);
const_fns! { Property {
    all() -> Iter<Property>,
    get(id: &str) -> Option<Property>,
    by_name(name: &str) -> Option<Property>,
    by_good(good: bool) -> List<Property>,
} }
accessors! { Property {
    id: &'static str,
    name: &'static str,
    good: bool,
    weight: u32,
    min_level: u8,
    max_level: u8,
    only_on: Flags<Trait>,
    never_on: Flags<Trait>,
    never_brands: List<Brand>,
    conflicts: List<Property>,
    group: Option<Group>,
    forbids: Flags<Action>,
    move_delay: Decimal,
    triggers: List<Trigger>,
} }

implements!(Settings: Handle);
const_fns! { Settings {
    all() -> Iter<Settings>,
    get() -> Settings,
} }
accessors! { Settings {
    mean_enchantment: Decimal,
    max_enchantment: i8,
    damage_per_plus: i8,
    accuracy_per_plus: i8,
    paralysis_turns: u16,
    drain_per_stack: u16,
    manual_price: u32,
    manual_bonus: u8,
} }

implements!(Skill: Keyed);
variants! { Skill { Fighting, Axes, Dodging, Spellcasting } }
const_fns! { Skill { all() -> Iter<Skill> } }
accessors! { Skill {
    name: &'static str,
    number: i64,
} }

implements!(Species: Keyed);
const_fns! { Species {
    all() -> Iter<Species>,
    get(id: &str) -> Option<Species>,
} }
accessors! { Species {
    id: &'static str,
    shield_with_two_hands: bool,
    resists_paralysis: bool,
    enchants_artefacts: bool,
} }

implements!(Trait: Keyed);
variants! { Trait {
    Weapon, Ranged, Armour, BodyArmour, Robe, Barding, Shield, Orb, MagicalStaff, Jewellery,
} }
const_fns! { Trait { all() -> Iter<Trait> } }
accessors! { Trait {
    name: &'static str,
    number: i64,
} }

implements!(Trigger: Handle);
const_fns! { Trigger { all() -> Iter<Trigger> } }
accessors! { Trigger {
    property: Property,
    event: Event,
    effect: Effect,
    chance: Decimal,
    min_turns: u16,
    max_turns: u16,
    stacks: bool,
    resisted_by: Option<Property>,
    resisted_share: Decimal,
} }
