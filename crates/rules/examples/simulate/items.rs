//! What a drop tier, a chest group or an item group really gives.

use catalog::items::{ChestGroup, DropTier, Item, ItemGrade, ItemGroup, Weapon};
use rules::items::{
    Kind, Loot, Source, Stack, chest_group_drop, filled_slots, item_group_drop, monster_drop,
    stack_limit,
};

use crate::tally::Tally;
use crate::trials::{Outcome, Trials, choose, shares};

/// A monster's drop, and the chest that it comes in.
pub fn drop_tier(tier: &str, mut trials: Trials) -> Outcome {
    let tier = choose("tier", tier, DropTier::all())?;
    let mut report = LootReport::new(Source::monster(tier), "drop");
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
    let mut report = LootReport::new(Source::group(group), "chest");
    let mut whole = Tally::means("Per roll");
    whole.expect([("chests", f64::from(group.count()))]);
    for _ in 0..trials.count {
        let chests = chest_group_drop(group, &mut trials.rng);
        whole.record_amounts([("chests", chests.len() as u64)]);
        for loot in &chests {
            report.record(loot);
        }
    }
    Ok([whole].into_iter().chain(report.tables()).collect())
}

/// An item group.
pub fn item_group(id: &str, mut trials: Trials) -> Outcome {
    let group = choose("item group", id, ItemGroup::all())?;
    let mut report = LootReport::new(Source::group(group), "drop");
    for _ in 0..trials.count {
        report.record(&item_group_drop(group, &mut trials.rng));
    }
    Ok(report.tables())
}

/// The tables that all three subjects share.
struct LootReport {
    source: Source,
    /// Weapons, armors and misc items.
    sections: [Section; 3],
    parts: Tally,
    grades: Tally,
    has_money: Tally,
    money: Tally,
}

/// The tables of one kind of stack.
struct Section {
    kind: Kind,
    /// How many such stacks there are.
    counts: Tally,
    items: Tally,
}

impl Section {
    fn new(kind: Kind, stacks: &str, items: &str, unit: &str) -> Self {
        Self {
            kind,
            counts: Tally::chances(&format!("{stacks} in a {unit}")),
            items: Tally::means(&format!("{items} per {unit}")),
        }
    }

    /// States the odds of this kind's draws, and returns the mean number of stacks of each item.
    fn expect(&mut self, source: Source) -> Vec<(Item, f64)> {
        let odds = item_odds(source, self.kind);
        let counts = if odds.is_empty() {
            vec![(0, 1.0)]
        } else {
            shares(count_weights(source, self.kind).into_iter().enumerate())
        };
        let mean_draws: f64 = counts
            .iter()
            .map(|&(count, chance)| count as f64 * chance)
            .sum();
        self.counts.expect(counts);

        let mut mean_stacks = Vec::new();
        for (item, chance) in odds {
            let stacks = mean_draws * chance;
            let amount = stacks * mean_stack_size(source, item);
            self.items.expect([(item, amount)]);
            mean_stacks.push((item, stacks));
        }
        mean_stacks
    }

    fn record(&mut self, loot: &Loot) {
        let stacks = loot.stacks.iter();
        let stacks: Vec<&Stack> = stacks.filter(|it| kind_of(it.item) == self.kind).collect();
        self.counts.record([stacks.len()]);
        self.items.record_amounts(stacks.into_iter().map(amount));
    }
}

impl LootReport {
    /// `unit` is what the figures are per.
    fn new(source: Source, unit: &str) -> Self {
        let mut report = Self {
            source,
            sections: [
                Section::new(Kind::Weapon, "Weapons", "Weapons", unit),
                Section::new(Kind::Armor, "Armors", "Armors", unit),
                Section::new(Kind::Misc, "Misc stacks", "Misc items", unit),
            ],
            parts: Tally::means(&format!("Attached parts per {unit}")),
            grades: Tally::means(&format!("Stacks per {unit}, without parts")),
            has_money: Tally::chances(&format!("Money in a {unit}")),
            money: Tally::means(&format!("Money per {unit}")),
        };
        report.expect_items();
        report.expect_money();
        report
    }

    fn expect_items(&mut self) {
        // Naming every grade first puts the rows in the order of the grades.
        self.grades.expect(ItemGrade::all().map(|it| (it, 0.0)));
        for section in &mut self.sections {
            for (item, stacks) in section.expect(self.source) {
                self.grades.expect([(item.grade(), stacks)]);
                if let Item::Weapon(weapon) = item {
                    self.parts.expect(mean_parts(self.source, weapon, stacks));
                }
            }
        }
    }

    fn expect_money(&mut self) {
        let tier = self.source.money;
        let least = f64::from(tier.min_money());
        let most = f64::from(tier.max_money());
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
        for section in &mut self.sections {
            section.record(loot);
        }
        let parts = loot.stacks.iter().flat_map(|stack| &stack.parts);
        self.parts.record_amounts(parts.map(amount));
        let grades = loot.stacks.iter().map(|stack| stack.item.grade());
        self.grades.record(grades);
        let has_money = if loot.money == 0 { "none" } else { "some" };
        self.has_money.record([has_money]);
        self.money.record_amounts([("pun", loot.money.into())]);
    }

    fn tables(self) -> Vec<Tally> {
        let [weapons, armors, misc] = self.sections;
        vec![
            weapons.counts,
            armors.counts,
            misc.counts,
            self.grades,
            self.has_money,
            self.money,
            weapons.items,
            armors.items,
            misc.items,
            self.parts,
        ]
    }
}

/// The kind of draw that gives an item, other than a weapon's part.
fn kind_of(item: Item) -> Kind {
    match item {
        Item::Weapon(_) => Kind::Weapon,
        Item::Armor(_) => Kind::Armor,
        _ => Kind::Misc,
    }
}

/// The weight of each number of draws, from 0 up.
fn count_weights(source: Source, kind: Kind) -> Vec<u32> {
    match kind {
        Kind::Weapon => source.equipment.weapon_kinds().to_vec(),
        Kind::Armor => source.equipment.armor_kinds().to_vec(),
        _ => source.misc.misc_kinds().to_vec(),
    }
}

fn amount(stack: &Stack) -> (Item, u64) {
    (stack.item, stack.count.into())
}

/// How many of each part come with `weapons` of one weapon. A part may be listed several times.
fn mean_parts(source: Source, weapon: Weapon, weapons: f64) -> Vec<(Item, f64)> {
    let mut parts = Vec::new();
    for (percent_filled, share) in shares(source.parts.parts_rate()) {
        for slot in filled_slots(weapon, percent_filled) {
            for (part, chance) in item_odds(source, Kind::Part(weapon, slot)) {
                parts.push((part, weapons * share * chance));
            }
        }
    }
    parts
}

/// Each item's chance in one draw. An item is listed once for every grade that leads to it.
fn item_odds(source: Source, kind: Kind) -> Vec<(Item, f64)> {
    let pool = source.pool(kind);
    let mut odds = Vec::new();
    for (grade, grade_chance) in shares(source.grades.grade_rates()) {
        let weights = pool.nearest(grade).map(|item| (item, item.worth_rarity()));
        for (item, share) in shares(weights) {
            odds.push((item, grade_chance * share));
        }
    }
    odds
}

fn mean_stack_size(source: Source, item: Item) -> f64 {
    let sizes = source
        .stack_sizes()
        .map(|size| size.min(stack_limit(item).into()).max(1) as f64);
    sizes.clone().sum::<f64>() / sizes.count() as f64
}
