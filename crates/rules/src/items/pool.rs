//! Choosing one item: first a grade, then an item by its `worthRarity`.

use catalog::items::{DropTier, Item, ItemGrade};
use rand_core::Rng;

use crate::dice;

/// The items that one draw can give.
#[derive(Clone, Debug)]
pub struct Pool {
    pub(super) items: Vec<Item>,
    pub(super) grades: DropTier,
}

impl Pool {
    /// The candidates of the grade, or else of the nearest grade that has any, the lower on a tie.
    pub fn nearest(&self, wanted: ItemGrade) -> impl Iterator<Item = Item> + Clone {
        let grades = self.items.iter().map(|item| item.grade());
        let nearest =
            grades.min_by_key(|grade| (grade.number().abs_diff(wanted.number()), grade.number()));
        self.items
            .iter()
            .copied()
            .filter(move |item| Some(item.grade()) == nearest)
    }

    /// One item; `None` if there is no candidate.
    pub fn draw(&self, rng: &mut impl Rng) -> Option<Item> {
        let grade = dice::weighted(rng, self.grades.grade_rates())?;
        let items = self.nearest(grade).map(|item| (item, item.worth_rarity()));
        dice::weighted(rng, items)
    }
}
