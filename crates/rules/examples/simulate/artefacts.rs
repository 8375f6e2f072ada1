//! What random artefacts on one base item come out with.

use catalog::artefacts::{Base, Enchantment, Mix, Property};
use rules::artefacts::{Item, brands_for, roll};

use crate::tally::Tally;
use crate::trials::{Outcome, Trials, choose, shares};

/// Rolls artefacts on `base`.
pub fn artefact(base: &str, mut trials: Trials) -> Outcome {
    let base = choose("base item", base, Base::all())?;
    let mut report = ArtefactReport::new(base);
    for _ in 0..trials.count {
        report.record(&roll(base, &mut trials.rng)?);
    }
    Ok(report.tables())
}

struct ArtefactReport {
    base: Base,
    enchantments: Tally,
    brands: Tally,
    mixes: Tally,
    good_properties: Tally,
    bad_properties: Tally,
}

impl ArtefactReport {
    /// Single properties get no exact odds, as each draw narrows the next.
    fn new(base: Base) -> Self {
        let mut enchantments = Tally::chances("enchantment");
        let weights = Enchantment::all().map(|row| (enchantment_label(row.plus()), row.weight()));
        enchantments.expect(shares(weights));

        let mut brands = Tally::chances("brand");
        let weights = brands_for(base).map(|brand| (brand, brand.weight()));
        brands.expect(shares(weights));

        let mut mixes = Tally::chances("properties");
        let label = |mix: Mix| mix_label(mix.good().into(), mix.bad().into());
        mixes.expect(shares(Mix::all().map(|mix| (label(mix), mix.weight()))));

        Self {
            base,
            enchantments,
            brands,
            mixes,
            good_properties: Tally::chances("good property"),
            bad_properties: Tally::chances("bad property"),
        }
    }

    fn record(&mut self, item: &Item) {
        let built_in = Item::ordinary(self.base).properties().len();
        let rolled = item.properties().iter().skip(built_in);
        let (good, bad): (Vec<Property>, Vec<Property>) = rolled
            .map(|&(property, _)| property)
            .partition(|property| property.good());

        let enchantment = enchantment_label(item.enchantment());
        self.enchantments.record([enchantment]);
        self.brands.record(item.brand());
        self.mixes.record([mix_label(good.len(), bad.len())]);
        self.good_properties
            .record(good.into_iter().map(Property::name));
        self.bad_properties
            .record(bad.into_iter().map(Property::name));
    }

    fn tables(self) -> Vec<Tally> {
        let mut tables = vec![self.enchantments];
        if brands_for(self.base).next().is_some() {
            tables.push(self.brands);
        }
        tables.extend([self.mixes, self.good_properties, self.bad_properties]);
        tables
    }
}

fn enchantment_label(plus: i8) -> String {
    format!("{plus:+}")
}

fn mix_label(good: usize, bad: usize) -> String {
    format!("{good} good, {bad} bad")
}
