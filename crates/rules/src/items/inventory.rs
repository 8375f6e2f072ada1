//! The grid that items are carried in, with its bag and its belt.

use std::ops::Range;

use catalog::items::{Bag, Belt, Item};

use super::{Error, Stack, stack_limit};

/// A stack and its place on the grid.
#[derive(Clone, Debug, PartialEq)]
pub struct Placed {
    /// The row of its top left cell, from 0.
    pub row: usize,
    /// The column of that cell, from 0.
    pub column: usize,
    /// What lies there.
    pub stack: Stack,
}

impl Placed {
    fn rows(&self) -> Range<usize> {
        let [_, height] = self.stack.item.inventory_size();
        self.row..self.row + usize::from(height)
    }

    fn columns(&self) -> Range<usize> {
        let [width, _] = self.stack.item.inventory_size();
        self.column..self.column + usize::from(width)
    }

    fn overlaps(&self, other: &Self) -> bool {
        let meet = |a: Range<usize>, b: Range<usize>| a.start < b.end && b.start < a.end;
        meet(self.rows(), other.rows()) && meet(self.columns(), other.columns())
    }
}

/// A character's grid of items and quick slots.
#[derive(Clone, Debug, PartialEq)]
pub struct Inventory {
    /// The size of the grid without a bag.
    base_rows: u8,
    base_columns: u8,
    bag: Option<Bag>,
    placed: Vec<Placed>,
    quick_slots: Vec<Option<Item>>,
}

impl Inventory {
    /// An empty grid of this size, with no bag and no belt.
    pub fn new(rows: u8, columns: u8) -> Self {
        Self {
            base_rows: rows,
            base_columns: columns,
            bag: None,
            placed: Vec::new(),
            quick_slots: Vec::new(),
        }
    }

    /// Rows and columns, the bag's included.
    pub fn size(&self) -> [usize; 2] {
        let [extra_rows, extra_columns] = self.bag.map_or([0, 0], Bag::extra_slot_row_column);
        let rows = usize::from(self.base_rows) + usize::from(extra_rows);
        let columns = usize::from(self.base_columns) + usize::from(extra_columns);
        [rows, columns]
    }

    /// Every stack, oldest first.
    pub fn placed(&self) -> &[Placed] {
        &self.placed
    }

    /// How many of the item all stacks hold.
    pub fn count(&self, item: impl Into<Item>) -> u64 {
        let item = item.into();
        self.stacks()
            .filter(|stack| stack.item == item)
            .map(|stack| u64::from(stack.count))
            .sum()
    }

    /// The worth of all money items, in pun.
    pub fn money(&self) -> u64 {
        let money = self
            .stacks()
            .filter(|stack| matches!(stack.item, Item::Money(_)));
        money
            .map(|stack| u64::from(stack.count) * u64::from(stack.item.price()))
            .fold(0, u64::saturating_add)
    }

    /// Tops up equal stacks, then starts new ones in the first free places, row by row.
    ///
    /// # Errors
    ///
    /// Not all of it fits, in which case none of it is added.
    pub fn add(&mut self, stack: &Stack) -> Result<(), Error> {
        let mut after = self.clone();
        let left = after.top_up(stack);
        after.place_new(stack, left)?;
        *self = after;
        Ok(())
    }

    /// Fills the stacks that equal `stack` from it, and returns how many are left of it.
    fn top_up(&mut self, stack: &Stack) -> u32 {
        let limit = stack_limit(stack.item);
        let mut left = stack.count;
        for held in &mut self.placed {
            if held.stack.merges_with(stack) {
                let moved = left.min(limit - held.stack.count);
                held.stack.count += moved;
                left -= moved;
            }
        }
        left
    }

    /// Places `left` of a stack's item as new stacks. On failure, some may have been placed.
    fn place_new(&mut self, stack: &Stack, mut left: u32) -> Result<(), Error> {
        let limit = stack_limit(stack.item);
        let [rows, columns] = self.size();
        let mut cells = (0..rows).flat_map(|row| (0..columns).map(move |column| (row, column)));
        while left > 0 {
            let (row, column) = cells.next().ok_or(Error::NoRoom(stack.item))?;
            let count = left.min(limit);
            let new = Placed {
                row,
                column,
                stack: stack.with_count(count),
            };
            let is_free = !self.placed.iter().any(|held| held.overlaps(&new));
            if is_free && self.encloses(&new) {
                self.placed.push(new);
                left -= count;
            }
        }
        Ok(())
    }

    /// Takes out `count` of the item, newest stack first, and returns what was taken.
    ///
    /// # Errors
    ///
    /// There are fewer than that.
    pub fn remove(&mut self, item: impl Into<Item>, mut count: u32) -> Result<Vec<Stack>, Error> {
        let item = item.into();
        if self.count(item) < u64::from(count) {
            return Err(Error::NotEnough(item));
        }
        let mut taken = Vec::new();
        let newest_first = self.placed.iter_mut().rev();
        for held in newest_first.filter(|held| held.stack.item == item) {
            let moved = count.min(held.stack.count);
            if moved == 0 {
                break;
            }
            taken.push(held.stack.with_count(moved));
            held.stack.count -= moved;
            count -= moved;
        }
        self.placed.retain(|held| held.stack.count > 0);
        Ok(taken)
    }

    /// Wears a bag, or none. No stack moves.
    ///
    /// # Errors
    ///
    /// A stack would lie outside the new grid.
    pub fn set_bag(&mut self, bag: Option<Bag>) -> Result<(), Error> {
        let after = Self {
            bag,
            ..self.clone()
        };
        if let Some(outside) = after.placed.iter().find(|held| !after.encloses(held)) {
            return Err(Error::NoRoom(outside.stack.item));
        }
        *self = after;
        Ok(())
    }

    /// Wears a belt, or none. Quick slots beyond its number are forgotten.
    pub fn set_belt(&mut self, belt: Option<Belt>) {
        let slot_count = belt.map_or(0, Belt::slot_count);
        self.quick_slots.resize(slot_count.into(), None);
    }

    /// The item that each quick slot is a shortcut to. It stays when the item runs out.
    pub fn quick_slots(&self) -> &[Option<Item>] {
        &self.quick_slots
    }

    /// Points a quick slot (from 0) at an item, or clears it.
    ///
    /// # Errors
    ///
    /// The belt has no such slot, or the inventory has no such item.
    pub fn set_quick_slot(&mut self, slot: usize, item: Option<Item>) -> Result<(), Error> {
        if let Some(item) = item
            && self.count(item) == 0
        {
            return Err(Error::NotEnough(item));
        }
        let Some(shortcut) = self.quick_slots.get_mut(slot) else {
            return Err(Error::NoSuchQuickSlot(slot));
        };
        *shortcut = item;
        Ok(())
    }

    fn stacks(&self) -> impl Iterator<Item = &Stack> {
        self.placed.iter().map(|held| &held.stack)
    }

    fn encloses(&self, placed: &Placed) -> bool {
        let [rows, columns] = self.size();
        placed.rows().end <= rows && placed.columns().end <= columns
    }
}
