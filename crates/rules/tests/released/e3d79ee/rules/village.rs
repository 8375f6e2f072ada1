//! The public items of `rules::village`.

use std::fmt::{Debug, Display};
use std::hash::Hash;

use catalog::Decimal;
use catalog::village::{EngravingStep, Equipment, Material, Recipe, Role, Slot, Smith};
use rules::village::{Bonus, Error, Stock, Village, Villager, VillagerId, resale_price};

fn struct_bonus() {
    implements!(Bonus: Copy + Debug + Eq);
    all_fields! { Bonus {
        atk: u32,
        stamina: u32,
        gather_speed: Decimal,
    } }
    const _: Bonus = Bonus::NONE;
    let _: fn(Equipment, u8) -> Bonus = Bonus::of;
}

fn enum_error() {
    implements!(Error: Copy + Eq + std::error::Error);
    variants! { Error {
        NoSuchVillager(VillagerId),
        WrongJob { piece: Equipment, role: Role },
        NotInBag(Equipment),
        EmptySlot(Slot),
        FullyEngraved(Slot),
        NotEnoughSeals { needed: u32, held: u32 },
        LevelTooLow { needed: u32, level: u32 },
        WrongSmith(Smith),
        NotEnoughMaterial { material: Material, needed: u32, held: u32 },
        NotAWarrior(Role),
        FactorNotPositive,
        Overflow,
    } }
}

fn struct_stock<T: Copy + Ord>() {
    implements!(Stock<u8>: Clone + Debug + Default + Eq);
    let _: fn(&Stock<T>, T) -> u32 = Stock::count;
    fn call_iter<T: Copy + Ord>(it: &Stock<T>) -> impl Iterator<Item = (T, u32)> {
        Stock::iter(it)
    }
    let _: fn(&mut Stock<T>, T, u32) -> Result<(), Error> = Stock::add;
    let _: fn(&mut Stock<T>, T, u32) -> Option<u32> = Stock::take;
}

fn struct_village() {
    implements!(Village: Clone + Debug + Default + Eq);
    fields! { Village {
        bag: Stock<Equipment>,
        materials: Stock<Material>,
        seals: u32,
        coins: u32,
    } }
    let _: fn(&mut Village, VillagerId, Slot) -> Result<u8, Error> = Village::engrave;
    let _: fn(&mut Village, Recipe, Smith, u32) -> Result<Equipment, Error> = Village::forge;
    let _: fn(&mut Village, Equipment) -> Result<u32, Error> = Village::sell;
    let _: fn(&mut Village, Role, u32) -> Result<VillagerId, Error> = Village::hire;
    let _: fn(&Village, VillagerId) -> Result<&Villager, Error> = Village::villager;
    let _: fn(&mut Village, VillagerId) -> Result<&mut Villager, Error> = Village::villager_mut;
    let _: fn(&mut Village, VillagerId) -> Result<(), Error> = Village::dismiss;
    let _: fn(&mut Village, VillagerId, Equipment) -> Result<Option<Equipment>, Error> =
        Village::equip;
    let _: fn(&mut Village, VillagerId, Slot) -> Result<Equipment, Error> = Village::unequip;
}

fn struct_villager() {
    implements!(Villager: Clone + Debug + Eq);
    fields! { Villager { level: u32 } }
    let _: fn(&Villager) -> Bonus = Villager::bonus;
    let _: fn(&Villager, u32) -> Result<u32, Error> = Villager::attack;
    let _: fn(&Villager, u32) -> Result<u32, Error> = Villager::max_health;
    let _: fn(&Villager, Slot) -> Option<EngravingStep> = Villager::next_engraving;
    let _: fn(&Villager, Decimal, Decimal) -> Result<u32, Error> = Villager::gather_millis;
    let _: fn(&Villager) -> Role = Villager::role;
    let _: fn(&Villager, Slot) -> Option<Equipment> = Villager::worn;
    let _: fn(&Villager, Slot) -> u8 = Villager::stars;
}

fn struct_villager_id() {
    implements!(VillagerId: Copy + Debug + Display + Hash + Ord);
}

fn functions() {
    let _: fn(Equipment) -> u32 = resale_price;
}
