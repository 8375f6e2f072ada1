//! The types and functions of `catalog::village`.

use catalog::village::{EngravingStep, Equipment, Material, Recipe, Role, Settings, Slot, Smith};
use catalog::{Decimal, Iter, List, Map};

use super::{Handle, Keyed};

implements!(EngravingStep: Keyed);
const_fns! { EngravingStep {
    all() -> Iter<EngravingStep>,
    get(star: u8) -> Option<EngravingStep>,
} }
accessors! { EngravingStep {
    star: u8,
    seals: u32,
} }

implements!(Equipment: Keyed);
const_fns! { Equipment {
    all() -> Iter<Equipment>,
    get(id: &str) -> Option<Equipment>,
    by_role(role: Role) -> List<Equipment>,
} }
accessors! { Equipment {
    id: &'static str,
    name: &'static str,
    role: Role,
    slot: Slot,
    atk: u32,
    gather_speed: Decimal,
    stamina: u32,
    price: u32,
    fixed_resale: Option<u32>,
    recipes: List<Recipe>,
} }

implements!(Material: Keyed);
const_fns! { Material {
    all() -> Iter<Material>,
    get(id: &str) -> Option<Material>,
} }
accessors! { Material {
    id: &'static str,
    name: &'static str,
    worth: u32,
} }

implements!(Recipe: Keyed);
const_fns! { Recipe {
    all() -> Iter<Recipe>,
    get(id: &str) -> Option<Recipe>,
} }
accessors! { Recipe {
    id: &'static str,
    output: Equipment,
    tier: u8,
    level: u32,
    seconds: u32,
    materials: Map<Material, u32>,
    smiths: List<Smith>,
} }

implements!(Role: Keyed);
variants! { Role { Farmer, Woodcutter, Miner, Fisher, Warrior, Cook, Blacksmith } }
const_fns! { Role { all() -> Iter<Role> } }
accessors! { Role {
    name: &'static str,
    number: i64,
} }

implements!(Settings: Handle);
const_fns! { Settings {
    all() -> Iter<Settings>,
    get() -> Settings,
} }
accessors! { Settings {
    resale_rate: Decimal,
    min_resale: u32,
    bonus_per_star: Decimal,
    smallest_seal_pack: u32,
    base_attack: u32,
    attack_per_level: u32,
    base_gather_millis: u32,
    min_gather_millis: u32,
} }

implements!(Slot: Keyed);
variants! { Slot { Main, Armor, Acc } }
const_fns! { Slot { all() -> Iter<Slot> } }
accessors! { Slot {
    name: &'static str,
    number: i64,
} }

implements!(Smith: Keyed);
const_fns! { Smith {
    all() -> Iter<Smith>,
    get(id: &str) -> Option<Smith>,
    by_name(name: &str) -> Option<Smith>,
} }
accessors! { Smith {
    id: &'static str,
    name: &'static str,
} }
