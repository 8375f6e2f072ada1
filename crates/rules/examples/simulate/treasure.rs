//! What the chest of a treasure map really gives.

use catalog::treasure::{Facet, Level, Package, Quality, Reagents, ScrollKind, Settings};
use rules::treasure::{Loot, Map, found_in, magic_item_count, roll_quality};

use crate::tally::Tally;
use crate::trials::{Outcome, Trials, choose};

/// Digs up chests of one level, package and facet.
pub fn chests(
    level: &str,
    package: &str,
    facet: &str,
    cartography: u16,
    mut trials: Trials,
) -> Outcome {
    let level = choose("level", level, Level::all())?;
    let package = choose("package", package, Package::all())?;
    let facet = choose("facet", facet, Facet::all())?;
    let map = Map::new(level, package, facet);

    let quality_odds = quality_odds(level, cartography);
    let title = format!("Quality ({level}, {package}, {facet}, Cartography {cartography})");
    let mut qualities = Tally::chances(&title);
    qualities.expect(quality_odds);
    let mut amounts = expected_amounts(&map, &quality_odds);
    let mut gear = expected_gear(&map);
    let mut finds = expected_finds(&map);

    for _ in 0..trials.count {
        let quality = roll_quality(&mut trials.rng, level, cartography);
        let loot = Loot::roll(&mut trials.rng, &map, quality);
        qualities.record([quality]);
        amounts.record_amounts(amounts_in(&loot));
        gear.record(&loot.magic_items);
        finds.record(finds_in(&loot));
    }
    Ok(vec![qualities, amounts, gear, finds])
}

fn quality_odds(level: Level, cartography: u16) -> [(Quality, f64); 3] {
    let passes = |skill: f64| ((skill + 1.0) / f64::from(level.difficulty())).min(1.0);
    let skill = f64::from(cartography);
    let eased_skill = skill * f64::from(Settings::get().standard_factor());
    let gold = passes(skill);
    let standard = (1.0 - gold) * passes(eased_skill);
    [
        (Quality::Rusty, (1.0 - gold - standard).max(0.0)),
        (Quality::Standard, standard),
        (Quality::Gold, gold),
    ]
}

/// The mean of a count that depends on the chest's quality.
fn mean(quality_odds: &[(Quality, f64)], count: impl Fn(Quality) -> Option<u16>) -> f64 {
    quality_odds
        .iter()
        .map(|&(quality, chance)| chance * f64::from(count(quality).unwrap_or(0)))
        .sum()
}

fn expected_amounts(map: &Map, quality_odds: &[(Quality, f64)]) -> Tally {
    let level = map.level;
    let gold = f64::from(level.min_gold()).midpoint(level.max_gold().into());
    let gems = mean(quality_odds, |quality| level.gems().get(quality));
    let reagents = mean(quality_odds, |quality| {
        Reagents::get(level, map.package)?.counts().get(quality)
    });
    let mut kinds_of_material = map.package.materials().iter();
    let materials = if kinds_of_material.any(|material| found_in(material, map.facet)) {
        let amounts = Settings::get().materials();
        mean(quality_odds, |quality| amounts.get(quality))
    } else {
        0.0
    };
    let magic_items = f64::from(magic_item_count(level, map.package));

    let mut amounts = Tally::means("In one chest");
    amounts.expect([
        ("gold", gold),
        ("gems", gems),
        ("reagents", reagents),
        ("materials", materials),
        ("magic items", magic_items),
    ]);
    amounts
}

fn amounts_in(loot: &Loot) -> [(&'static str, u64); 5] {
    let materials = loot.material.map_or(0, |(_, count)| count);
    [
        ("gold", loot.gold.into()),
        ("gems", loot.gems.into()),
        ("reagents", loot.reagents.into()),
        ("materials", materials.into()),
        ("magic items", loot.magic_items.len() as u64),
    ]
}

fn expected_gear(map: &Map) -> Tally {
    let items = map.package.gear();
    let of_each = f64::from(magic_item_count(map.level, map.package)) / items.len() as f64;
    let mut gear = Tally::means("Magic items");
    gear.expect(items.iter().map(|item| (item, of_each)));
    gear
}

fn expected_finds(map: &Map) -> Tally {
    let mut finds = Tally::chances("Rare finds");
    for scroll in map.level.scrolls() {
        if found_in(scroll, map.facet) {
            finds.expect([(scroll_label(scroll.kind()), scroll.chance().to_f64())]);
        }
    }
    for (kind, chance) in map.level.prize_chances() {
        finds.expect([(kind, chance.to_f64())]);
    }
    if let Some(next) = map.level.next() {
        finds.expect([(map_label(next), Settings::get().next_map_chance().to_f64())]);
    }
    finds
}

fn finds_in(loot: &Loot) -> Vec<String> {
    let mut finds = Vec::new();
    finds.extend(loot.scrolls.iter().map(|scroll| scroll_label(scroll.kind)));
    finds.extend(loot.prizes.iter().map(|prize| prize.kind().to_string()));
    finds.extend(loot.map.iter().map(|next| map_label(next.level)));
    finds
}

fn scroll_label(kind: ScrollKind) -> String {
    format!("{kind} scroll")
}

fn map_label(level: Level) -> String {
    format!("{level} map")
}
