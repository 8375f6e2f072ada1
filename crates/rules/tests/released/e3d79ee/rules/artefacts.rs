//! The public items of `rules::artefacts`.

use std::fmt::Debug;

use catalog::Decimal;
use catalog::artefacts::{
    Action, Base, Brand, Effect, FixedArtefact, God, ItemSet, Origin, Property, Skill, Species,
};
use rand_core::Rng;
use rules::artefacts::{
    Error, Item, Manuals, Rarity, Wearer, brands_for, choose_members, find, roll,
};

fn enum_error() {
    implements!(Error: Copy + Eq + std::error::Error);
    variants! { Error {
        NotPlain(Base),
        TooShallow(u32),
        NothingToDraw(Base),
        NotAWeapon(Base),
        NotEnchantable(Base),
        NoGift(God),
        CannotRebrandArtefact,
        CannotEnchantArtefact,
        FullyEnchanted,
        HandsFull,
        NotWorn(usize),
        Cursed,
        AlreadyStudying(Skill),
    } }
}

fn struct_item<R: Rng>() {
    implements!(Item: Clone + Debug + Eq);
    let _: fn(&mut Item, Species) -> Result<i8, Error> = Item::enchant;
    let _: fn(&mut Item, &mut R) -> Result<Brand, Error> = Item::rebrand;
    let _: fn(&mut Item, God) -> Result<Brand, Error> = Item::bless;
    let _: fn(Base) -> Item = Item::ordinary;
    let _: fn(FixedArtefact) -> Item = Item::fixed;
    let _: fn(&Item) -> Base = Item::base;
    let _: fn(&Item) -> Rarity = Item::rarity;
    let _: fn(&Item) -> i8 = Item::enchantment;
    let _: fn(&Item) -> Option<Brand> = Item::brand;
    let _: fn(&Item) -> &[(Property, u8)] = Item::properties;
    let _: fn(&Item, Property) -> bool = Item::has;
    let _: fn(&Item) -> bool = Item::is_cursed;
    let _: fn(&Item) -> i32 = Item::damage;
    let _: fn(&Item) -> i32 = Item::accuracy;
    let _: fn(&Item, Property) -> bool = Item::accepts;
}

fn struct_manuals() {
    implements!(Manuals: Clone + Debug + Default + Eq);
    let _: fn(&mut Manuals, Skill) -> Result<(), Error> = Manuals::pick_up;
    let _: fn(&Manuals, Skill) -> u8 = Manuals::training_bonus;
}

fn enum_rarity() {
    implements!(Rarity: Copy + Debug + Eq);
    all_variants! { Rarity {
        Ordinary,
        Random,
        Fixed(FixedArtefact),
    } }
}

fn struct_wearer<R: Rng>() {
    implements!(Wearer: Clone + Debug + Eq);
    fields! { Wearer {
        species: Species,
        clarity: bool,
    } }
    let _: fn(&mut Wearer, &mut R) -> Vec<Effect> = Wearer::attack;
    let _: fn(&mut Wearer, &mut R) -> Vec<Effect> = Wearer::take_damage;
    let _: fn(&mut Wearer, &mut R) -> Vec<Effect> = Wearer::pass_turn;
    let _: fn(&Wearer, Effect) -> u16 = Wearer::turns_left;
    let _: fn(&Wearer, Effect) -> bool = Wearer::is_under;
    let _: fn(&Wearer) -> u64 = Wearer::drained_health;
    let _: fn(Species) -> Wearer = Wearer::new;
    let _: fn(&Wearer) -> &[Item] = Wearer::worn;
    let _: fn(&mut Wearer, &Item, &mut R) -> Result<(), Error> = Wearer::equip;
    let _: fn(&mut Wearer, usize, &mut R) -> Result<Option<Item>, Error> = Wearer::remove;
    let _: fn(&mut Wearer) = Wearer::uncurse;
    let _: fn(&Wearer, Action) -> bool = Wearer::can;
    let _: fn(&Wearer) -> Decimal = Wearer::extra_move_delay;
}

fn functions<R: Rng>() {
    fn call_brands_for(base: Base) -> impl Iterator<Item = Brand> {
        brands_for(base)
    }
    let _: fn(ItemSet, &mut R) -> Vec<&'static str> = choose_members;
    let _: fn(Base, Origin, u32, &mut R) -> Result<Item, Error> = find;
    let _: fn(Base, &mut R) -> Result<Item, Error> = roll;
}
