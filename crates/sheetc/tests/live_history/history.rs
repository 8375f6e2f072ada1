//! A seeded history of edits to one table. It is both the source of the sheets and the plain model.

use std::collections::HashSet;

const SEED: u64 = 15;
/// A page has 512 rows. The table starts just short of two, and grows into a third.
const FIRST_ROWS: u32 = 1000;
const ZONES: usize = 7;
const MOST_FRIENDS: usize = 3;
/// Each kind of edit is made once to a few rows, and once to many.
const EDIT_SIZES: [usize; 2] = [3, 300];

#[derive(Clone, Debug, PartialEq)]
pub struct Row {
    pub id: String,
    pub power: u32,
    pub zone: u32,
    pub code: Option<u32>,
    pub boss: String,
    pub friends: Vec<String>,
}

/// A linear congruential generator, since the program is built with no dependencies.
pub struct Dice(pub u64);

impl Dice {
    const MULTIPLIER: u64 = 6_364_136_223_846_793_005;

    pub fn below(&mut self, bound: usize) -> usize {
        self.0 = self.0.wrapping_mul(Self::MULTIPLIER).wrapping_add(1);
        (self.0 >> u32::BITS) as usize % bound
    }
}

/// The rows of each version.
pub fn versions() -> Vec<Vec<Row>> {
    let mut sheet = Sheet {
        dice: Dice(SEED),
        rows: Vec::new(),
        removed: Vec::new(),
        next_number: 0,
    };
    (0..FIRST_ROWS).for_each(|_| sheet.add());
    (0..FIRST_ROWS).for_each(|_| sheet.change());
    let mut versions = vec![sheet.rows.clone()];
    let edits = [
        Sheet::change,
        Sheet::add,
        Sheet::remove,
        Sheet::reorder,
        Sheet::bring_back,
    ];
    for size in EDIT_SIZES {
        for edit in edits {
            (0..size).for_each(|_| edit(&mut sheet));
            sheet.mend_references();
            versions.push(sheet.rows.clone());
        }
    }
    versions
}

struct Sheet {
    dice: Dice,
    rows: Vec<Row>,
    removed: Vec<Row>,
    /// Ids and codes come from it, which keeps them unique.
    next_number: u32,
}

impl Sheet {
    fn any_position(&mut self) -> usize {
        self.dice.below(self.rows.len())
    }

    fn any_id(&mut self) -> String {
        let position = self.any_position();
        self.rows[position].id.clone()
    }

    fn number(&mut self) -> u32 {
        self.next_number += 1;
        self.next_number
    }

    fn insert(&mut self, row: Row) {
        let position = self.dice.below(self.rows.len() + 1);
        self.rows.insert(position, row);
    }

    fn take_any(&mut self) -> Row {
        let position = self.any_position();
        self.rows.remove(position)
    }

    fn add(&mut self) {
        let number = self.number();
        let id = format!("m{number}");
        self.insert(Row {
            boss: id.clone(),
            id,
            power: number,
            zone: 0,
            code: Some(number),
            friends: Vec::new(),
        });
    }

    fn change(&mut self) {
        let position = self.any_position();
        let number = self.number();
        let friend_count = self.dice.below(MOST_FRIENDS + 1);
        self.rows[position] = Row {
            id: self.rows[position].id.clone(),
            power: number,
            zone: self.dice.below(ZONES) as u32,
            code: (friend_count > 0).then_some(number),
            boss: self.any_id(),
            friends: (0..friend_count).map(|_| self.any_id()).collect(),
        };
    }

    fn remove(&mut self) {
        let row = self.take_any();
        self.removed.push(row);
    }

    fn reorder(&mut self) {
        let row = self.take_any();
        self.insert(row);
    }

    fn bring_back(&mut self) {
        let mut row = self.removed.pop().unwrap();
        row.power += 1;
        self.insert(row);
    }

    fn mend_references(&mut self) {
        let ids: HashSet<String> = self.rows.iter().map(|row| row.id.clone()).collect();
        for row in &mut self.rows {
            row.friends.retain(|friend| ids.contains(friend));
            if !ids.contains(&row.boss) {
                row.boss = row.id.clone();
            }
        }
    }
}
