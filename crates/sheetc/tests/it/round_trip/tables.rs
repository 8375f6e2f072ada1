//! The tables of a random project: their sizes, keys, groups and families.

use serde_json::{Value, json};

use crate::support::Dice;

const COUNT: usize = 30;

/// Enough rows for literal storage to lay a table out by column.
const MANY_ROWS: usize = 510;

/// The children of each abstract table. Those of one family have one type of key.
pub const FAMILIES: [&[usize]; 2] = [&[1, 3, 5], &[2, 4]];

#[derive(Clone, Copy)]
pub struct Table {
    pub number: usize,
    pub rows: usize,
}

impl Table {
    /// The first two tables are large, and the next few are never empty.
    pub fn all(dice: &mut Dice) -> Vec<Self> {
        let mut tables = Vec::new();
        for number in 0..COUNT {
            let rows = match number {
                0 | 1 => MANY_ROWS,
                2..=4 => dice.pick(&[1, 3, 7, 20]),
                _ => dice.pick(&[0, 1, 3, 7, 20]),
            };
            tables.push(Self { number, rows });
        }
        tables
    }

    pub fn name(self) -> String {
        format!("T{}", self.number)
    }

    pub fn family(self) -> Option<usize> {
        FAMILIES
            .iter()
            .position(|children| children.contains(&self.number))
    }

    fn has_text_keys(self) -> bool {
        self.number.is_multiple_of(2)
    }

    pub fn key_type(self) -> &'static str {
        if self.has_text_keys() {
            "String"
        } else {
            "i32"
        }
    }

    /// No two tables share a key, since the children of one family may not.
    pub fn key(self, row: usize) -> Value {
        if self.has_text_keys() {
            json!(format!("key_{}_{row}", self.number))
        } else {
            json!(row as i64 * 1000 - 2000 + self.number as i64)
        }
    }

    /// The value in the column `group`, which up to two rows share. They are not neighbours.
    pub fn group(self, row: usize) -> usize {
        row % self.rows.div_ceil(2)
    }

    /// How `{:?}` shows a row's handle.
    pub fn handle(self, row: usize) -> String {
        format!("{}({})", self.name(), self.key(row))
    }

    /// How `{:?}` shows a row as a variant of its abstract table.
    pub fn handle_in_family(self, row: usize) -> String {
        format!("{}({})", self.name(), self.handle(row))
    }
}
