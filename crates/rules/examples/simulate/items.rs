//! What a drop tier, a chest group or an item group really gives.

use catalog::items::{ChestGroup, DropTier, Item, ItemGrade, ItemGroup};
use rules::items::{
    Kind, Loot, Source, Stack, chest_group_drop, filled_slots, item_group_drop, monster_drop,
    stack_limit,
};

use crate::{Outcome, Trials, choose, tally::Tally};

/// A monster's drop, and the chest that it comes in.
pub fn drop_tier(tier: &str, mut trials: Trials) -> Outcome {
    let tier = choose("tier", tier, DropTier::all())?;
    let mut report = Report::new(Source::monster(tier), "drop");
    let mut chests = Tally::chances("Chest");
    chests.expect(shares(tier.chest_kinds()));
    for _ in 0..trials.count {
        let drop = monster_drop(tier, &mut trials.rng);
        chests.record([drop.chest]);
        report.record(&drop.loot);
    }
    Ok([chests].into_iter().chain(report.tables()).collect())
}

/// A chest group. One roll opens all of its chests, and the figures are per chest.
pub fn chest_group(id: &str, mut trials: Trials) -> Outcome {
    let group = choose("chest group", id, ChestGroup::all())?;
    let mut report = Report::new(Source::group(group), "chest");
    let mut whole = Tally::means("Per roll");
    whole.expect([("chests", f64::from(group.count()))]);
    for _ in 0..trials.count {
        let chests = chest_group_drop(group, &mut trials.rng);
        whole.record_amounts([("chests", chests.len() as u64)]);
        chests.iter().for_each(|loot| report.record(loot));
    }
    Ok([whole].into_iter().chain(report.tables()).collect())
}

/// An item group.
pub fn item_group(id: &str, mut trials: Trials) -> Outcome {
    let group = choose("item group", id, ItemGroup::all())?;
    let mut report = Report::new(Source::group(group), "drop");
    (0..trials.count).for_each(|_| report.record(&item_group_drop(group, &mut trials.rng)));
    Ok(report.tables().collect())
}

/// The tables that all three subjects share.
struct Report {
    /// Weapons, armors and misc stacks, in the order of [`section`].
    counts: [Tally; 3],
    grades: Tally,
    has_money: Tally,
    money: Tally,
    /// The same three, then parts.
    items: [Tally; 4],
}

impl Report {
    fn new(source: Source, unit: &str) -> Self {
        let mut report = Self {
            counts: ["Weapons", "Armors", "Misc stacks"]
                .map(|what| Tally::chances(&format!("{what} in a {unit}"))),
            grades: Tally::means(&format!("Stacks per {unit}, without parts")),
            has_money: Tally::chances(&format!("Money in a {unit}")),
            money: Tally::means(&format!("Money per {unit}")),
            items: ["Weapons", "Armors", "Misc items", "Attached parts"]
                .map(|what| Tally::means(&format!("{what} per {unit}"))),
        };
        report
            .grades
            .expect(ItemGrade::all().map(|grade| (grade, 0.0)));
        report.expect_kind(source, 0, Kind::Weapon, &source.equipment.weapon_kinds());
        report.expect_kind(source, 1, Kind::Armor, &source.equipment.armor_kinds());
        report.expect_kind(source, 2, Kind::Misc, &source.misc.misc_kinds());
        report.expect_money(source.money);
        report
    }

    fn expect_kind(&mut self, source: Source, section: usize, kind: Kind, weights: &[u32]) {
        let odds = item_odds(source, kind);
        let counts = if odds.is_empty() {
            vec![(0, 1.0)]
        } else {
            shares(weights.iter().copied().enumerate())
        };
        let draws: f64 = counts
            .iter()
            .map(|&(count, chance)| count as f64 * chance)
            .sum();
        self.counts[section].expect(counts);
        for (item, chance) in odds {
            let stacks = draws * chance;
            self.grades.expect([(item.grade(), stacks)]);
            self.items[section].expect([(item, stacks * mean_stack(source, item))]);
            let Item::Weapon(weapon) = item else { continue };
            for (percent, share) in shares(source.parts.parts_rate()) {
                let slots = filled_slots(weapon, percent).into_iter();
                let parts = slots.flat_map(|slot| item_odds(source, Kind::Part(weapon, slot)));
                self.items[3].expect(parts.map(|(part, chance)| (part, stacks * share * chance)));
            }
        }
    }

    fn expect_money(&mut self, tier: DropTier) {
        let (least, most) = (f64::from(tier.min_money()), f64::from(tier.max_money()));
        let rolled = 1.0 - f64::from(tier.none_money_rate());
        // A range that starts at 0 can also roll nothing.
        let some = if tier.min_money() == 0 {
            rolled * most / (most + 1.0)
        } else {
            rolled
        };
        self.has_money
            .expect([("none", 1.0 - some), ("some", some)]);
        self.money.expect([("pun", rolled * (least + most) / 2.0)]);
    }

    fn record(&mut self, loot: &Loot) {
        let all = loot
            .stacks
            .iter()
            .chain(loot.stacks.iter().flat_map(|stack| &stack.parts));
        let of = |at: usize| all.clone().filter(move |stack| section(stack) == at);
        for (at, tally) in self.counts.iter_mut().enumerate() {
            tally.record([of(at).count()]);
        }
        for (at, tally) in self.items.iter_mut().enumerate() {
            tally.record_amounts(of(at).map(|stack| (stack.item, stack.count.into())));
        }
        self.grades
            .record(loot.stacks.iter().map(|stack| stack.item.grade()));
        self.has_money
            .record([if loot.money == 0 { "none" } else { "some" }]);
        self.money.record_amounts([("pun", loot.money.into())]);
    }

    fn tables(self) -> impl Iterator<Item = Tally> {
        self.counts
            .into_iter()
            .chain([self.grades, self.has_money, self.money])
            .chain(self.items)
    }
}

/// The position of the table that lists this stack.
fn section(stack: &Stack) -> usize {
    match stack.item {
        Item::Weapon(_) => 0,
        Item::Armor(_) => 1,
        Item::Parts(_) => 3,
        _ => 2,
    }
}

/// Weights as chances that add up to 1.
fn shares<T>(weights: impl IntoIterator<Item = (T, impl Into<f64>)>) -> Vec<(T, f64)> {
    let weights: Vec<(T, f64)> = weights
        .into_iter()
        .map(|(choice, weight)| (choice, weight.into()))
        .collect();
    let total: f64 = weights.iter().map(|(_, weight)| weight).sum();
    weights
        .into_iter()
        .map(|(choice, weight)| (choice, weight / total))
        .collect()
}

/// Each item's chance in one draw. An item is listed once for every grade that leads to it.
fn item_odds(source: Source, kind: Kind) -> Vec<(Item, f64)> {
    let pool = source.pool(kind);
    let of_grade = |(grade, rate): (ItemGrade, f64)| {
        let items = shares(pool.nearest(grade).map(|item| (item, item.worth_rarity())));
        items
            .into_iter()
            .map(move |(item, share)| (item, rate * share))
    };
    shares(source.grades.grade_rates())
        .into_iter()
        .flat_map(of_grade)
        .collect()
}

fn mean_stack(source: Source, item: Item) -> f64 {
    let sizes = source
        .stack_sizes()
        .map(|size| size.min(stack_limit(item).into()).max(1) as f64);
    sizes.clone().sum::<f64>() / sizes.count() as f64
}
