//! Loads the packs that `tests/it/live.rs` wrote, and checks what held handles and lists then mean.

use std::sync::Barrier;
use std::{fs, panic, thread};

use catalog::builtin::{LoadError, load, pinned, shared_hash};
use catalog::{Armor, Item, Kind, Level, Link, Loot, Recipe, Settings, Text, TextLanguage, Weapon};

const AXE: Item = Item::Weapon(Weapon::AXE);
const BOW: Item = Item::Weapon(Weapon::BOW);
const MAIL: Item = Item::Armor(Armor::MAIL);

fn pack(name: &str) -> Vec<u8> {
    fs::read(format!("{name}.pack")).unwrap()
}

fn switch_to(name: &str) {
    load(&pack(name)).unwrap();
}

fn ids(items: impl IntoIterator<Item = Item>) -> Vec<&'static str> {
    items.into_iter().map(Item::id).collect()
}

fn loot(recipe: Recipe) -> Vec<(&'static str, u8)> {
    let rows = recipe.loot().iter();
    rows.map(|row| (row.item().id(), row.count())).collect()
}

fn main() {
    // A load may come before any read, and the constants must still mean their keys.
    switch_to("rows");
    assert_eq!(ids([AXE, BOW, MAIL]), ["axe", "bow", "mail"]);
    for check in [values, rows, references, many_rows, pins, threads, refusals] {
        switch_to("base");
        check();
    }
    println!("all held");
}

fn values() {
    let recipe = Recipe::get(AXE, 1).unwrap();
    let tags = recipe.tags();
    let hash = shared_hash();
    assert_eq!(Item::by_code(-1), Some(AXE));
    assert_eq!(ids(Item::by_kind(Kind::Heavy)), ["axe", "mail"]);
    assert_eq!(Text::HELLO.in_language(TextLanguage::Ko), "Hello");

    switch_to("values");
    assert_eq!((AXE.price(), Settings::get().speed()), (11, 6));
    assert_eq!((Item::by_code(-1), Item::by_code(2)), (None, Some(AXE)));
    assert_eq!(ids(Item::by_kind(Kind::Heavy)), ["mail"]);
    assert_eq!(Text::HELLO.in_language(TextLanguage::Ko), "안녕");
    assert_eq!(
        format!("{tags:?} {:?}", recipe.tags()),
        r#"["a", "b"] ["c"]"#
    );
    assert_ne!(shared_hash(), hash);

    switch_to("base");
    assert_eq!((AXE.price(), shared_hash()), (10, hash));
}

fn rows() {
    let before = Item::all();
    switch_to("rows");
    assert_eq!(ids(before), ["axe", "bow", "mail"]);
    assert_eq!(ids(Item::all()), ["club", "axe", "mail"]);
    assert_eq!(ids(Item::by_kind(Kind::Heavy)), ["club", "axe", "mail"]);
    assert!(matches!(Weapon::get("axe"), Some(Weapon::AXE)));
    assert_eq!(
        (Item::get("bow"), Item::by_kind(Kind::Light).len()),
        (None, 0)
    );
    assert_eq!((BOW.id(), BOW.price(), BOW.recipes().len()), ("bow", 20, 0));
    let club = Item::get("club").unwrap();

    switch_to("base");
    assert_eq!((Item::get("bow"), Item::get("club")), (Some(BOW), None));
    assert_eq!((club.id(), club.price()), ("club", 5));
    switch_to("rows");
    assert_eq!(Item::get("club"), Some(club));
}

fn references() {
    let axe = Recipe::get(AXE, 1).unwrap();
    let bow = Recipe::get(BOW, 1).unwrap();
    let old_loot: Vec<Loot> = Loot::all().collect();
    let links: Vec<Link> = Link::all().collect();
    assert_eq!(loot(axe), [("axe", 1), ("axe", 1), ("mail", 2)]);

    switch_to("rows");
    assert_eq!(
        (Recipe::get(AXE, 1), Recipe::get(BOW, 1)),
        (Some(axe), None)
    );
    assert_eq!(
        format!("{:?}", AXE.recipes()),
        r#"[Recipe(Weapon(Weapon("axe")), 2), Recipe(Weapon(Weapon("axe")), 1)]"#
    );
    assert_eq!(loot(axe), [("mail", 2), ("axe", 1), ("club", 3)]);
    assert_eq!((bow.item(), loot(bow)), (BOW, vec![("bow", 9)]));

    // Rows with no key are known by their values.
    let new_loot: Vec<Loot> = Loot::all().collect();
    assert_eq!(new_loot[..2], [old_loot[2], old_loot[0]]);
    assert!(!old_loot.contains(&new_loot[2]));
    assert_eq!(
        (old_loot[0].recipes().len(), old_loot[1].recipes().len()),
        (2, 0)
    );

    assert!(Link::all().rev().eq(links.iter().copied()));
    assert_eq!((links[0].name(), links[0].next().name()), ("a", "b"));
}

fn many_rows() {
    let held: Vec<Level> = Level::all().collect();
    switch_to("rows");
    assert!(
        Level::all()
            .map(Level::id)
            .eq((0..1800).rev().filter(|id| id % 7 != 0))
    );
    for (id, level) in (0..).zip(held) {
        let is_kept = id % 7 != 0;
        assert_eq!((level.id(), level.name()), (id, &*format!("level {id}")));
        assert_eq!(level.cost(), id + u32::from(is_kept));
        assert_eq!(Level::get(id), is_kept.then_some(level));
    }
}

fn pins() {
    pinned(|| {
        thread::spawn(|| switch_to("values")).join().unwrap();
        assert_eq!(pinned(|| AXE.price()), 10);
        assert_eq!(AXE.price(), 10);
    });
    assert_eq!(AXE.price(), 11);

    panic::set_hook(Box::new(|_| {}));
    assert!(panic::catch_unwind(|| pinned(|| panic!())).is_err());
    drop(panic::take_hook());
    switch_to("base");
    assert_eq!(AXE.price(), 10);

    // This row has had no slot until now, so the pinned version knows nothing of it.
    pinned(|| {
        let late = thread::spawn(|| {
            switch_to("late");
            Armor::get("late").unwrap()
        });
        let late = late.join().unwrap();
        assert_eq!(
            (late.id(), late.price(), late.recipes().len()),
            ("late", 77, 0)
        );
        assert_eq!(Armor::get("late"), None);
    });
}

fn threads() {
    let start = Barrier::new(3);
    let packs = [pack("values"), pack("base")];
    thread::scope(|scope| {
        for _ in 0..2 {
            scope.spawn(|| {
                start.wait();
                for _ in 0..20_000 {
                    let seen = pinned(|| (AXE.price(), Settings::get().speed()));
                    assert!(matches!(seen, (10, 5) | (11, 6)), "{seen:?}");
                }
            });
        }
        start.wait();
        for pack in packs.iter().cycle().take(20) {
            load(pack).unwrap();
        }
    });
}

fn refusals() {
    let good = pack("values");
    let altered = |at: usize| {
        let mut bytes = good.clone();
        bytes[at] += 1;
        load(&bytes).unwrap_err()
    };
    assert_eq!(load(b"id,price\n"), Err(LoadError::NotAPack));
    assert!(matches!(
        altered(8),
        LoadError::NewerFormat { format: 2, .. }
    ));
    assert!(matches!(
        load(&good[..100]),
        Err(LoadError::Truncated { found: 100, .. })
    ));
    assert!(matches!(
        load(&[&good[..], b"\n"].concat()),
        Err(LoadError::TooLong { .. })
    ));
    assert_eq!(altered(good.len() - 1), LoadError::Checksum);
    let error = load(&pack("client")).unwrap_err();
    assert!(matches!(
        error,
        LoadError::OtherSchema {
            expected: catalog::builtin::SCHEMA_HASH,
            ..
        }
    ));
    let error: Box<dyn std::error::Error + Send + Sync> = error.into();
    assert!(
        error
            .to_string()
            .starts_with("the pack was made for other types")
    );
    assert_eq!(AXE.price(), 10);
}
