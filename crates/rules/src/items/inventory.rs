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
        self.row..self.row + usize::from(self.stack.item.inventory_size()[1])
    }

    fn columns(&self) -> Range<usize> {
        self.column..self.column + usize::from(self.stack.item.inventory_size()[0])
    }

    fn overlaps(&self, other: &Self) -> bool {
        let meet = |a: Range<usize>, b: Range<usize>| a.start < b.end && b.start < a.end;
        meet(self.rows(), other.rows()) && meet(self.columns(), other.columns())
    }
}

/// A character's grid of items and quick slots.
#[derive(Clone, Debug, PartialEq)]
pub struct Inventory {
    base: [u8; 2],
    bag: Option<Bag>,
    placed: Vec<Placed>,
    quick_slots: Vec<Option<Item>>,
}

impl Inventory {
    /// An empty grid of this size, with no bag and no belt.
    pub fn new(rows: u8, columns: u8) -> Self {
        Self {
            base: [rows, columns],
            bag: None,
            placed: Vec::new(),
            quick_slots: Vec::new(),
        }
    }

    /// Rows and columns, the bag's included.
    pub fn size(&self) -> [usize; 2] {
        let extra = self.bag.map_or([0, 0], Bag::extra_slot_row_column);
        [0, 1].map(|axis| usize::from(self.base[axis]) + usize::from(extra[axis]))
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
        let (mut after, mut left, limit) = (self.clone(), stack.count, stack_limit(stack.item));
        for held in after
            .placed
            .iter_mut()
            .filter(|held| held.stack.merges_with(stack))
        {
            let moved = left.min(limit - held.stack.count);
            held.stack.count += moved;
            left -= moved;
        }
        let [rows, columns] = self.size();
        let mut cells = (0..rows).flat_map(|row| (0..columns).map(move |column| (row, column)));
        while left > 0 {
            let (row, column) = cells.next().ok_or(Error::NoRoom(stack.item))?;
            let new = Placed {
                row,
                column,
                stack: Stack {
                    count: left.min(limit),
                    ..stack.clone()
                },
            };
            if after.encloses(&new) && !after.placed.iter().any(|held| held.overlaps(&new)) {
                left -= new.stack.count;
                after.placed.push(new);
            }
        }
        *self = after;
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
        for held in self
            .placed
            .iter_mut()
            .rev()
            .filter(|held| held.stack.item == item)
        {
            let moved = count.min(held.stack.count);
            if moved == 0 {
                break;
            }
            taken.push(Stack {
                count: moved,
                ..held.stack.clone()
            });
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
        self.quick_slots
            .resize(belt.map_or(0, Belt::slot_count).into(), None);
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
        if let Some(missing) = item.filter(|&item| self.count(item) == 0) {
            return Err(Error::NotEnough(missing));
        }
        *self
            .quick_slots
            .get_mut(slot)
            .ok_or(Error::NoSuchQuickSlot(slot))? = item;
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
