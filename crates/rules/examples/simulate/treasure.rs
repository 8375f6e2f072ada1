//! What the chest of a treasure map really gives.

use catalog::treasure::{Facet, Level, Package, Quality, Reagents, Settings};
use rules::treasure::{Loot, Map, found_in, magic_item_count, roll_quality};

use crate::{Outcome, Trials, choose, tally::Tally};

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
    let (map, settings) = (Map::new(level, package, facet), Settings::get());

    let passes = |skill: f64| ((skill + 1.0) / f64::from(level.difficulty())).min(1.0);
    let gold = passes(cartography.into());
    let standard =
        (1.0 - gold) * passes(f64::from(cartography) * f64::from(settings.standard_factor()));
    let odds = [
        (Quality::Rusty, (1.0 - gold - standard).max(0.0)),
        (Quality::Standard, standard),
        (Quality::Gold, gold),
    ];
    let mut qualities = Tally::chances(&format!(
        "Quality ({level}, {package}, {facet}, Cartography {cartography})"
    ));
    qualities.expect(odds);

    let mean = |count: &dyn Fn(Quality) -> Option<u16>| -> f64 {
        odds.iter()
            .map(|&(quality, chance)| chance * f64::from(count(quality).unwrap_or(0)))
            .sum()
    };
    let has_material = package
        .materials()
        .iter()
        .any(|material| found_in(material, facet));
    let item_count = f64::from(magic_item_count(level, package));
    let mut amounts = Tally::means("In one chest");
    amounts.expect([
        (
            "gold",
            f64::from(level.min_gold()).midpoint(level.max_gold().into()),
        ),
        ("gems", mean(&|quality| level.gems().get(quality))),
        (
            "reagents",
            mean(&|quality| Reagents::get(level, package)?.counts().get(quality)),
        ),
        (
            "materials",
            mean(&|quality| settings.materials().get(quality).filter(|_| has_material)),
        ),
        ("magic items", item_count),
    ]);

    let mut gear = Tally::means("Magic items");
    gear.expect(
        package
            .gear()
            .iter()
            .map(|item| (item, item_count / package.gear().len() as f64)),
    );

    let mut finds = Tally::chances("Rare finds");
    let scrolls = level.scrolls().iter().filter(|&row| found_in(row, facet));
    finds.expect(scrolls.map(|row| (format!("{} scroll", row.kind()), row.chance().to_f64())));
    finds.expect(
        level
            .prize_chances()
            .iter()
            .map(|(kind, chance)| (kind, chance.to_f64())),
    );
    finds.expect(
        level
            .next()
            .map(|next| (format!("{next} map"), settings.next_map_chance().to_f64())),
    );

    for _ in 0..trials.count {
        let quality = roll_quality(&mut trials.rng, level, cartography);
        let loot = Loot::roll(&mut trials.rng, &map, quality);
        qualities.record([quality]);
        amounts.record_amounts([
            ("gold", loot.gold.into()),
            ("gems", loot.gems.into()),
            ("reagents", loot.reagents.into()),
            (
                "materials",
                loot.material.map_or(0, |(_, count)| count.into()),
            ),
            ("magic items", loot.magic_items.len() as u64),
        ]);
        gear.record(loot.magic_items);
        let scrolls = loot
            .scrolls
            .iter()
            .map(|scroll| format!("{} scroll", scroll.kind));
        let prizes = loot.prizes.iter().map(|prize| prize.kind().to_string());
        finds.record(
            scrolls
                .chain(prizes)
                .chain(loot.map.map(|next| format!("{} map", next.level))),
        );
    }
    Ok(vec![qualities, amounts, gear, finds])
}
