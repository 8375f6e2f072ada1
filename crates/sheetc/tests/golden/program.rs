//! Uses every part of the generated API. It must compile and pass against every storage.

use catalog::shop::{Armor, ArmorPairs, Bonus, Element, Gear, Item, Token, Weapon};
use catalog::마을::재료;
use catalog::{Date, Decimal, Duration, Kind, Map, Reward, RewardWhat};
use catalog::{Effect, Effect_2ndWindSelf_, Spell, Trigger};
use serde_json::{from_str, to_string};

const AXE: Weapon = Weapon::AXE;
const PRICE: u32 = AXE.price();
const BONUSES: usize = AXE.bonuses().len();
const FOUND: Option<Item> = Item::get("mail");

fn main() {
    assert_eq!(
        (PRICE, BONUSES, FOUND),
        (36, 2, Some(Item::Gear(Gear::Armor(Armor::MAIL))))
    );
    assert!(matches!(Weapon::get("2-hander"), Some(Weapon::_2_HANDER)));
    assert_eq!(
        (Weapon::get("mail"), Token::get("axe"), Token::all().len()),
        (None, None, 0)
    );
    assert_eq!(
        Item::all().map(Item::price).collect::<Vec<_>>(),
        [36, 0, 56, 1]
    );
    assert_eq!(AXE.rating(), [-128, 127]);
    assert_eq!(
        AXE.bonuses().get(0),
        Some(Bonus {
            element: Element::Fire,
            min: 1,
            max: 9
        })
    );
    assert_eq!(
        AXE.elements().iter().collect::<Vec<_>>(),
        [Element::Fire, Element::Ice]
    );
    assert_eq!(AXE.cost().get(재료::철), Some(Decimal::from(2)));
    assert_eq!(AXE.note(), "\"); panic!(); // \\ {}\n농부");
    assert_eq!(재료::WOOD.무게(), 0.6);

    assert_eq!(Armor::MAIL.twin(), Some(Gear::Weapon(AXE)));
    assert_eq!(
        (Gear::by_code(4), Weapon::by_code(4)),
        (Some(Armor::MAIL.into()), None)
    );
    assert_eq!(
        Armor::by_pairs(ArmorPairs::재료(재료::철)).get(0),
        Some(Armor::TYPE)
    );

    let first = Map::get("north", 1).unwrap();
    let second = catalog::Result::get().start();
    assert_eq!(
        (second.self_(), second.r#type(), first._2x_()),
        (Some(first), catalog::Option::FireBall, true)
    );
    assert_eq!(
        (Some(first.opened()), first.cooldown()),
        (Date::new(2026, 3, 4), Duration::from_secs(90))
    );
    assert_eq!(second.clone().to_string(), "1969-07-20T20:17:40.500");
    assert_eq!(
        (
            Map::by_type(catalog::Option::Self_).len(),
            Map::by_type(catalog::Option::_2nd).len()
        ),
        (1, 0)
    );
    let gear = |id| RewardWhat::Gear(Item::get(id).unwrap());
    assert_eq!(
        first.rewards().iter().map(Reward::what).collect::<Vec<_>>(),
        [gear("axe"), RewardWhat::Nothing, gear("mail")]
    );
    assert_eq!(
        second.rewards().get(0).map(Reward::what),
        Some(RewardWhat::Gold(500))
    );
    assert_eq!(Reward::by_group_and_kind(7, Kind::Gear).len(), 2);
    assert_eq!(
        (
            AXE.rewards().len(),
            Item::get("type").unwrap().rewards().len()
        ),
        (1, 0)
    );
    assert_eq!(
        (
            Kind::Nothing as i32,
            (catalog::Result::get().sell_rate() * Decimal::from(36)).floor()
        ),
        (-1, 14)
    );

    assert_eq!(
        format!("{AXE} {AXE:?} {second} {}", Element::Ice),
        "axe Weapon(\"axe\") north, 2 Ice"
    );
    assert_eq!(
        ("north, 2".parse(), "불".parse()),
        (Ok(second), Ok(Element::Fire))
    );
    assert!("hoe".parse::<Item>().is_err());

    let saved = to_string(&(AXE, second, gear("mail"), Kind::Gold)).unwrap();
    assert_eq!(saved, r#"["axe",["north",2],{"Gear":"mail"},"Gold"]"#);
    assert_eq!(
        from_str::<(Weapon, Map, RewardWhat, Kind)>(&saved).unwrap(),
        (AXE, second, gear("mail"), Kind::Gold)
    );
    assert!(
        from_str::<Weapon>("\"hoe\"")
            .unwrap_err()
            .to_string()
            .contains("unknown Weapon \"hoe\"")
    );
    assert!(
        from_str::<Map>("[\"south\",1]")
            .unwrap_err()
            .to_string()
            .contains("unknown Map (\"south\", 1)")
    );
    unions();
    let flags: catalog::Flags<catalog::shop::Element> =
        serde_json::from_str(r#"["Ice", "Fire"]"#).unwrap();
    assert_eq!(flags, catalog::shop::Weapon::AXE.elements());

    println!("all held");
}

fn unions() {
    const TRIGGER: Option<Trigger> = Spell::BOLT.trigger();
    let holding = |id| Trigger::Holding {
        item: Item::get(id).unwrap(),
    };
    assert_eq!(TRIGGER, Some(holding("mail")));
    assert_eq!(Spell::WAIT.trigger(), None);
    assert_eq!(Armor::MAIL.spells().get(0), Some(Spell::BOLT));

    let bolt: Vec<Effect> = Spell::BOLT.effects().iter().collect();
    let [
        Effect::Damage {
            amount: 10,
            r#type: catalog::Option::Err,
            position,
        },
        Effect::None,
        Effect::Damage { amount: 7, .. },
    ] = bolt[..]
    else {
        panic!("{bolt:?}");
    };
    assert_eq!(position.iter().collect::<Vec<_>>(), [1, -2]);
    assert_eq!(
        Spell::MEND.effects().iter().collect::<Vec<_>>(),
        [
            Effect::_2ndWind {
                self_: Effect_2ndWindSelf_::재료(재료::철),
                at: 0.5
            },
            Effect::Self_ {
                say: "hi",
                on: holding("axe")
            }
        ]
    );

    let triggers = (holding("axe"), Trigger::Always, catalog::Some::Ok);
    let saved = to_string(&triggers).unwrap();
    assert_eq!(saved, r#"[{"Holding":{"item":"axe"}},"Always","Ok"]"#);
    assert_eq!(triggers, from_str(&saved).unwrap());
    assert_eq!(
        from_str::<Trigger>(r#"{"Always":null}"#).unwrap(),
        Trigger::Always
    );
}
