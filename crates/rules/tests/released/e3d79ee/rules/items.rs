//! The public items of `rules::items`.

use std::fmt::Debug;
use std::ops::RangeInclusive;

use catalog::items::{
    AttackParameter, Bag, Belt, Category2, ChestGroup, ChestKind, DoubleHill, DropGroup, DropTier,
    EquipmentStatusBonusType, Item, ItemGrade, ItemGroup, Parts, Weapon,
};
use rand_core::Rng;
use rules::items::{
    Affix, Blow, Error, Inventory, Kind, Loot, MonsterDrop, PartSlot, Placed, Pool, Source, Stack,
    Stats, attack, chest_group_drop, coins, double_hill, filled_slots, fits, item_group_drop,
    monster_drop, roll_affixes, scaling, stack_limit,
};

fn struct_affix() {
    implements!(Affix: Copy + Debug + PartialEq);
    all_fields! { Affix {
        kind: EquipmentStatusBonusType,
        value: f64,
    } }
}

fn enum_blow() {
    implements!(Blow: Copy + Debug + Eq);
    all_variants! { Blow { Plain, FrontFinisher, BackFinisher, Sprint, Charged } }
    let _: fn(Blow, Weapon) -> f64 = Blow::rate;
}

fn enum_error() {
    implements!(Error: Copy + Eq + std::error::Error);
    variants! { Error {
        NoSuchStep(usize),
        NoCurve(Category2, u8),
        DoesNotFit(Parts, Weapon),
        NoFreeSlot(Parts),
        NoRoom(Item),
        NotEnough(Item),
        NoSuchQuickSlot(usize),
        NoChange(u32),
    } }
}

fn struct_inventory<IntoItem: Into<Item>>() {
    implements!(Inventory: Clone + Debug + PartialEq);
    let _: fn(u8, u8) -> Inventory = Inventory::new;
    let _: fn(&Inventory) -> [usize; 2] = Inventory::size;
    let _: fn(&Inventory) -> &[Placed] = Inventory::placed;
    let _: fn(&Inventory, IntoItem) -> u64 = Inventory::count;
    let _: fn(&Inventory) -> u64 = Inventory::money;
    let _: fn(&mut Inventory, &Stack) -> Result<(), Error> = Inventory::add;
    let _: fn(&mut Inventory, IntoItem, u32) -> Result<Vec<Stack>, Error> = Inventory::remove;
    let _: fn(&mut Inventory, Option<Bag>) -> Result<(), Error> = Inventory::set_bag;
    let _: fn(&mut Inventory, Option<Belt>) = Inventory::set_belt;
    let _: fn(&Inventory) -> &[Option<Item>] = Inventory::quick_slots;
    let _: fn(&mut Inventory, usize, Option<Item>) -> Result<(), Error> = Inventory::set_quick_slot;
}

fn enum_kind() {
    implements!(Kind: Copy + Debug + Eq);
    all_variants! { Kind {
        Weapon,
        Armor,
        Misc,
        Part(Weapon, PartSlot),
    } }
}

fn struct_loot() {
    implements!(Loot: Clone + Debug + PartialEq);
    all_fields! { Loot {
        stacks: Vec<Stack>,
        money: u32,
    } }
}

fn struct_monster_drop() {
    implements!(MonsterDrop: Clone + Debug + PartialEq);
    all_fields! { MonsterDrop {
        chest: ChestKind,
        loot: Loot,
    } }
}

fn enum_part_slot() {
    implements!(PartSlot: Copy + Debug + Eq);
    all_variants! { PartSlot { Main, Sub } }
    let _: fn(Parts) -> PartSlot = PartSlot::of;
}

fn struct_placed() {
    implements!(Placed: Clone + Debug + PartialEq);
    all_fields! { Placed {
        row: usize,
        column: usize,
        stack: Stack,
    } }
}

fn struct_pool<R: Rng>() {
    implements!(Pool: Clone + Debug);
    fn call_nearest(it: &Pool, wanted: ItemGrade) -> impl Iterator<Item = Item> + Clone {
        Pool::nearest(it, wanted)
    }
    let _: fn(&Pool, &mut R) -> Option<Item> = Pool::draw;
}

fn struct_source<IntoDropGroup: Into<DropGroup>>() {
    implements!(Source: Copy + Debug + Eq);
    fields! { Source {
        equipment: DropTier,
        parts: DropTier,
        misc: DropTier,
        grades: DropTier,
        money: DropTier,
    } }
    let _: fn(DropTier) -> Source = Source::monster;
    let _: fn(IntoDropGroup) -> Source = Source::group;
    let _: fn(Source, Kind) -> Pool = Source::pool;
    let _: fn(Source) -> RangeInclusive<i64> = Source::stack_sizes;
}

fn struct_stack<IntoItem: Into<Item>>() {
    implements!(Stack: Clone + Debug + PartialEq);
    all_fields! { Stack {
        item: Item,
        count: u32,
        affixes: Vec<Affix>,
        parts: Vec<Stack>,
    } }
    let _: fn(IntoItem, u32) -> Stack = Stack::plain;
}

fn struct_stats() {
    implements!(Stats: Copy + Debug + Default + Eq);
    all_fields! { Stats {
        strength: u32,
        agility: u32,
    } }
}

fn functions<IntoAttackParameter: Into<AttackParameter>, IntoItem: Into<Item>, R: Rng>() {
    let _: fn(Weapon, &[Parts], usize, u8, Stats) -> Result<f64, Error> = attack;
    let _: fn(ChestGroup, &mut R) -> Vec<Loot> = chest_group_drop;
    let _: fn(u32) -> Result<Vec<Stack>, Error> = coins;
    let _: fn(DoubleHill, u32) -> f64 = double_hill;
    let _: fn(Weapon, u8) -> Vec<PartSlot> = filled_slots;
    let _: fn(Weapon, Parts) -> bool = fits;
    let _: fn(ItemGroup, &mut R) -> Loot = item_group_drop;
    let _: fn(DropTier, &mut R) -> MonsterDrop = monster_drop;
    let _: fn(IntoItem, &mut R) -> Vec<Affix> = roll_affixes;
    let _: fn(IntoAttackParameter, Stats) -> f64 = scaling;
    let _: fn(Item) -> u32 = stack_limit;
}
