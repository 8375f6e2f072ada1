//! Reads what a game saved with the release, and writes it again in the same form.

use std::fmt::Debug;

use catalog::shop::{Armor, ArmorPairs, Bonus, Element, Gear, Item, Weapon};
use catalog::마을::재료;
use catalog::{Date, Decimal, Kind, Map, RewardWhat};
use serde::{Serialize, de::DeserializeOwned};

#[track_caller]
fn is_written_as(value: &impl Serialize, saved: &str) {
    assert_eq!(serde_json::to_string(value).unwrap(), saved);
}

#[track_caller]
fn is_saved_as<T: Serialize + DeserializeOwned + Debug + PartialEq>(value: T, saved: &str) {
    assert_eq!(serde_json::from_str::<T>(saved).unwrap(), value);
    is_written_as(&value, saved);
}

fn main() {
    let upstairs = Map::get("north", 2).unwrap();
    is_saved_as(Weapon::_2_HANDER, r#""2-hander""#);
    is_saved_as(재료::철, r#""철""#);
    is_saved_as(upstairs, r#"["north",2]"#);
    is_saved_as(Gear::Armor(Armor::TYPE), r#""type""#);
    is_saved_as(Item::Gear(Weapon::AXE.into()), r#""axe""#);
    is_saved_as(ArmorPairs::재료(재료::철), r#"{"재료":"철"}"#);

    let mail = Item::Gear(Armor::MAIL.into());
    is_saved_as(Kind::Nothing, r#""Nothing""#);
    is_saved_as(catalog::Option::FireBall, r#""fire ball""#);
    is_saved_as(RewardWhat::Gear(mail), r#"{"Gear":"mail"}"#);
    is_saved_as(RewardWhat::Gold(500), r#"{"Gold":500}"#);
    is_saved_as(RewardWhat::Nothing, r#""Nothing""#);

    let bonus = Bonus {
        element: Element::Ice,
        min: 2,
        max: 3,
    };
    is_saved_as(bonus, r#"{"element":"Ice","min":2,"max":3}"#);
    is_saved_as(Decimal::from_millionths(400_000), r#""0.4""#);
    is_saved_as(Date::new(2026, 3, 4).unwrap(), r#""2026-03-04""#);
    is_saved_as(upstairs.clone(), r#""1969-07-20T20:17:40.500""#);

    is_written_as(&Weapon::AXE.elements(), r#"["Fire","Ice"]"#);
    is_written_as(&Weapon::AXE.cost(), r#"{"철":"2","wood":"0.5"}"#);
    is_written_as(&Weapon::_2_HANDER.bonuses(), "[]");
    println!("all held");
}
