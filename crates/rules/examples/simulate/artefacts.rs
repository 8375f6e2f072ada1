//! What random artefacts on one base item come out with.

use catalog::artefacts::{Base, Enchantment, Mix, Property};
use rules::artefacts::{Item, brands_for, roll};

use crate::{Outcome, Tally, Trials, choose};

/// Turns weights into chances.
fn odds(weights: impl Iterator<Item = (String, u32)>) -> Vec<(String, f64)> {
    let weights: Vec<_> = weights.collect();
    let total: f64 = weights.iter().map(|&(_, weight)| f64::from(weight)).sum();
    weights
        .into_iter()
        .map(|(label, weight)| (label, f64::from(weight) / total))
        .collect()
}

fn mix_label(good: usize, bad: usize) -> String {
    format!("{good} good, {bad} bad")
}

/// Rolls artefacts on `base`. Single properties get no exact odds, as each draw narrows the next.
pub fn artefact(base: &str, mut trials: Trials) -> Outcome {
    let base = choose("base item", base, Base::all())?;
    let built_in = Item::ordinary(base).properties().len();
    let [mut pluses, mut brands, mut mixes, mut goods, mut bads] = [
        "enchantment",
        "brand",
        "properties",
        "good property",
        "bad property",
    ]
    .map(Tally::chances);
    pluses.expect(odds(
        Enchantment::all().map(|row| (format!("{:+}", row.plus()), row.weight())),
    ));
    brands.expect(odds(
        brands_for(base).map(|brand| (brand.to_string(), brand.weight())),
    ));
    mixes.expect(odds(Mix::all().map(|mix| {
        (mix_label(mix.good().into(), mix.bad().into()), mix.weight())
    })));

    for _ in 0..trials.count {
        let item = roll(base, &mut trials.rng)?;
        let rolled = item
            .properties()
            .iter()
            .skip(built_in)
            .map(|&(property, _)| property);
        let (good, bad): (Vec<Property>, Vec<Property>) =
            rolled.partition(|property| property.good());
        pluses.record([format!("{:+}", item.enchantment())]);
        brands.record(item.brand());
        mixes.record([mix_label(good.len(), bad.len())]);
        goods.record(good.iter().map(|property| property.name()));
        bads.record(bad.iter().map(|property| property.name()));
    }
    let brands = brands_for(base).next().map(|_| brands);
    Ok([pluses]
        .into_iter()
        .chain(brands)
        .chain([mixes, goods, bads])
        .collect())
}
