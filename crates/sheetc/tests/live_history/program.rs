//! Loads the versions of `history.rs` while other threads read, and compares the crate with them.

mod history;

use std::collections::HashMap;
use std::{fs, thread};

use catalog::builtin::{load, pinned};
use catalog::{Bounty, Monster, Stamp};

use self::history::{Dice, Row};

const SEED: u64 = 1;
/// These follow one load of each version in turn.
const RANDOM_LOADS: usize = 20;
const READERS: usize = 2;

fn main() {
    let versions = history::versions();
    thread::scope(|scope| {
        let loader = scope.spawn(|| load_many(&versions));
        thread::scope(|readers| {
            for _ in 0..READERS {
                readers.spawn(|| {
                    while !loader.is_finished() {
                        pinned(|| check(&versions[Stamp::get().version() as usize]));
                    }
                });
            }
        });
    });
    println!("all held");
}

fn load_many(versions: &[Vec<Row>]) {
    let mut dice = Dice(SEED);
    let at_random = (0..RANDOM_LOADS).map(|_| dice.below(versions.len()));
    let mut held = Held::default();
    for version in (0..versions.len()).chain(at_random) {
        let before = Monster::all();
        let ids_before = ids(Monster::all());
        load(&fs::read(format!("{version}.pack")).unwrap()).unwrap();
        assert_eq!(Stamp::get().version() as usize, version);
        assert_eq!(ids(before), ids_before);
        check(&versions[version]);
        held.add(&versions[version]);
        held.check(&versions[version]);
    }
}

fn ids(monsters: impl IntoIterator<Item = Monster>) -> Vec<&'static str> {
    monsters.into_iter().map(Monster::id).collect()
}

fn values(monster: Monster) -> Row {
    let friends = monster.friends().iter();
    Row {
        id: monster.id().to_owned(),
        power: monster.power(),
        zone: monster.zone(),
        code: monster.code(),
        boss: monster.boss().id().to_owned(),
        friends: friends.map(|it| it.id().to_owned()).collect(),
    }
}

/// All that this thread sees is these rows.
fn check(rows: &[Row]) {
    assert_eq!(Monster::all().len(), rows.len());
    assert_eq!(Bounty::all().len(), rows.len());
    for ((monster, bounty), row) in Monster::all().zip(Bounty::all().rev()).zip(rows) {
        assert_eq!(values(monster), *row);
        assert_eq!(Monster::get(&row.id), Some(monster));
        assert_eq!(
            row.code.map(Monster::by_code),
            row.code.and(Some(Some(monster)))
        );
        assert_eq!(Bounty::get(monster, row.zone), Some(bounty));
        assert_eq!(bounty.gold(), row.power);
    }
    check_lists(rows);
}

fn check_lists(rows: &[Row]) {
    let mut zones: HashMap<u32, Vec<&str>> = HashMap::new();
    let mut minions: HashMap<&str, Vec<&str>> = HashMap::new();
    let mut admirers: HashMap<&str, Vec<&str>> = HashMap::new();
    for row in rows {
        zones.entry(row.zone).or_default().push(&row.id);
        minions.entry(&row.boss).or_default().push(&row.id);
        for friend in &row.friends {
            let list = admirers.entry(friend).or_default();
            list.push(&row.id);
            list.dedup();
        }
    }
    for (zone, expected) in zones {
        assert_eq!(ids(Monster::by_zone(zone)), expected);
    }
    for monster in Monster::all() {
        let minions = minions.remove(monster.id()).unwrap_or_default();
        let admirers = admirers.remove(monster.id()).unwrap_or_default();
        assert_eq!(ids(monster.minions()), minions);
        assert_eq!(ids(monster.admirers()), admirers);
    }
}

/// The handle that each key first had.
#[derive(Default)]
struct Held<'a> {
    /// Each comes with the last values that it was given.
    monsters: HashMap<&'a str, (Monster, &'a Row)>,
    bounties: HashMap<(Monster, u32), Bounty>,
}

impl<'a> Held<'a> {
    fn add(&mut self, rows: &'a [Row]) {
        for ((monster, bounty), row) in Monster::all().zip(Bounty::all().rev()).zip(rows) {
            if let Some((first, _)) = self.monsters.insert(&row.id, (monster, row)) {
                assert_eq!(monster, first);
            }
            if let Some(first) = self.bounties.insert((monster, row.zone), bounty) {
                assert_eq!(bounty, first);
            }
        }
    }

    fn check(&self, rows: &[Row]) {
        let present: HashMap<&str, &Row> = rows.iter().map(|row| (&*row.id, row)).collect();
        for (id, (monster, last)) in &self.monsters {
            assert_eq!(values(*monster), **last);
            if !present.contains_key(id) {
                assert_eq!(Monster::get(id), None);
                assert_eq!(last.code.and_then(Monster::by_code), None);
                assert_eq!(monster.minions().len() + monster.admirers().len(), 0);
            }
        }
        for (&(monster, zone), bounty) in &self.bounties {
            let is_present = present.get(monster.id()).is_some_and(|it| it.zone == zone);
            assert_eq!((bounty.monster(), bounty.zone()), (monster, zone));
            assert_eq!(Bounty::get(monster, zone), is_present.then_some(*bounty));
        }
    }
}
