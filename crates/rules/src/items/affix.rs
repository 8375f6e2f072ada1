//! The random bonuses on an item.

use catalog::items::{Category, EquipmentStatusBonusType, Item, ItemAffix};
use rand_core::Rng;

use crate::dice;

/// One rolled bonus.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Affix {
    /// The stat that it raises.
    pub kind: EquipmentStatusBonusType,
    /// By how much.
    pub value: f64,
}

/// Different options from the row of the item's categories and grade; none if there is no row.
pub fn roll_affixes(item: impl Into<Item>, rng: &mut impl Rng) -> Vec<Affix> {
    let Some(row) = affix_row(item.into()) else {
        return Vec::new();
    };
    let mut affixes: Vec<Affix> = Vec::new();
    for _ in 0..row.able_quantity() {
        let unused = row
            .options()
            .iter()
            .filter(|option| affixes.iter().all(|affix| affix.kind != option.kind));
        let Some(option) = dice::pick(rng, unused) else {
            break;
        };
        let min = f64::from(option.min);
        let max = f64::from(option.max);
        let roll = min + dice::unit(rng) * (max - min);
        let value = roll * f64::from(row.factor()) + f64::from(row.minimum_offset());
        affixes.push(Affix {
            kind: option.kind,
            value,
        });
    }
    affixes
}

fn affix_row(item: Item) -> Option<ItemAffix> {
    let category = Category::get(item.category2())?;
    ItemAffix::get(category.category1(), item.category2(), item.grade())
}
