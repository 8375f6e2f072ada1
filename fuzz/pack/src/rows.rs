//! Reads every value of every row, and checks that each lookup finds the rows that it should.

use std::hint::black_box;

use catalog::shop::{Armor, Gear, Item, Token, Weapon};
use catalog::마을::재료;
use catalog::{Map, Reward, RewardWhat, Spell};

/// Printing a value reaches all its parts, and the keys of the rows that it names.
macro_rules! read {
    ($row:expr => $($accessor:ident),+) => {
        $(black_box(format!("{:?}", $row.$accessor()));)+
    };
}

pub fn read_all() {
    read!(catalog::Result::get() => sell_rate, start);
    Map::all().for_each(map);
    Reward::all().for_each(reward);
    Spell::all().for_each(spell);
    Item::all().for_each(item);
    Gear::all().for_each(gear);
    Armor::all().for_each(armor);
    Token::all().for_each(token);
    Weapon::all().for_each(weapon);
    재료::all().for_each(material);
    // The pack may have removed it.
    weapon_values(Weapon::AXE);
}

fn map(row: Map) {
    read!(row => self_, _2x_, opened, clone, cooldown, rewards, secret_rate);
    assert_eq!(Map::get(row.world(), row.floor()), Some(row));
    assert!(Map::by_type(row.r#type()).iter().any(|it| it == row));
}

fn reward(row: Reward) {
    read!(row => what);
    let alike = Reward::by_group_and_kind(row.group(), row.kind());
    assert!(alike.iter().any(|it| it == row));
    if let RewardWhat::Gear(item) = row.what() {
        assert!(item.rewards().iter().any(|it| it == row));
    }
}

fn spell(row: Spell) {
    read!(row => effects, trigger);
    assert_eq!(Spell::get(row.id()), Some(row));
}

fn item(row: Item) {
    read!(row => price, rewards, spells);
    assert_eq!(Item::get(row.id()), Some(row));
}

fn gear(row: Gear) {
    read!(row => price, rewards, spells);
    assert_eq!(Gear::get(row.id()), Some(row));
    assert!(row.code().is_none_or(|it| Gear::by_code(it) == Some(row)));
}

fn armor(row: Armor) {
    read!(row => price, twin, rewards, spells);
    assert_eq!(Armor::get(row.id()), Some(row));
    assert!(row.code().is_none_or(|it| Armor::by_code(it) == Some(row)));
    assert!(Armor::by_pairs(row.pairs()).iter().any(|it| it == row));
}

fn token(row: Token) {
    read!(row => price, rewards, spells);
    assert_eq!(Token::get(row.id()), Some(row));
}

fn weapon(row: Weapon) {
    weapon_values(row);
    assert_eq!(Weapon::get(row.id()), Some(row));
    assert!(row.code().is_none_or(|it| Weapon::by_code(it) == Some(row)));
}

fn weapon_values(row: Weapon) {
    read!(row => price, rating, bonuses, elements, cost, note, rewards, spells);
}

fn material(row: 재료) {
    read!(row => 무게);
    assert_eq!(재료::get(row.이름()), Some(row));
}
