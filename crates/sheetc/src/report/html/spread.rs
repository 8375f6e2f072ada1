//! How the numbers of a column are distributed, with a cell to visit for each bar.

use indexmap::IndexMap;
use serde_json::{Value as Json, json};

use super::{NAME, excerpt::Excerpt, shown};
use crate::load::{Catalog, RowId, Slot, Value};
use crate::schema::Table;

const MOST_BARS: usize = 24;
const FEWEST_BARS: usize = 10;
/// Fewer numbers than this have no shape.
const FEWEST: usize = 3;

type Sample<'a> = (f64, RowId, Slot<'a>);

pub(super) fn of(catalog: &Catalog, table: &Table, excerpt: &mut Excerpt<'_>) -> Vec<Json> {
    let mut spreads = Vec::new();
    // A key is a name even when it is written in digits.
    for (column, field) in table
        .fields()
        .filter(|(column, _)| !table.is_abstract && table.key != [*column])
    {
        let mut series: IndexMap<&str, Vec<Sample<'_>>> = IndexMap::new();
        for row in catalog.rows(table.id) {
            gather(catalog.slot(row, column), "", &mut |part, number, slot| {
                series.entry(part).or_default().push((number, row, slot));
            });
        }
        for (part, samples) in series
            .into_iter()
            .filter(|(_, samples)| samples.len() >= FEWEST)
        {
            let name = if part.is_empty() {
                field.name.to_string()
            } else {
                format!("{}.{part}", field.name)
            };
            spreads.push(histogram(&name, samples, excerpt));
        }
    }
    spreads
}

/// Visits the quantities in a value, each with the struct field or the choice that holds it.
fn gather<'a>(slot: Slot<'a>, part: &'a str, visit: &mut impl FnMut(&'a str, f64, Slot<'a>)) {
    match slot.get() {
        Value::Int(number) => visit(part, number as f64, slot),
        Value::Float(number) if number.is_finite() => visit(part, number, slot),
        Value::Decimal(number) => visit(part, number.0 as f64 / 1e6, slot),
        Value::Duration(millis) => visit(part, millis as f64 / 1e3, slot),
        Value::Option(Some(inner)) => gather(inner, part, visit),
        Value::Choice(choice, variant, Some(inner)) => {
            gather(inner, &choice.selector.variant(variant).name, visit)
        }
        Value::List(_, elements) => elements.for_each(|element| gather(element, part, visit)),
        Value::Record(fields) => {
            fields
                .iter()
                .for_each(|(field, inner)| gather(inner, &field.name, visit));
        }
        _ => {}
    }
}

fn histogram(name: &str, mut samples: Vec<Sample<'_>>, excerpt: &mut Excerpt<'_>) -> Json {
    samples.sort_by(|a, b| a.0.total_cmp(&b.0));
    let [least, median, most] = [0, samples.len() / 2, samples.len() - 1].map(|at| samples[at]);
    // With more bars than there are numbers to fill them, every bar would seem to stand alone.
    let mut count = samples
        .chunk_by(|a, b| a.0 == b.0)
        .count()
        .clamp(FEWEST_BARS, MOST_BARS);
    if samples.iter().all(|sample| sample.0.fract() == 0.0) {
        count = count.min((most.0 - least.0 + 1.0) as usize);
    }
    // Equal numbers divide zero by zero, which the cast turns into the first bar.
    let bar = |sample: &Sample<'_>| {
        (((sample.0 - least.0) / (most.0 - least.0) * count as f64) as usize).min(count - 1)
    };
    let text = |sample: Sample<'_>| shown(&sample.2.to_string(), NAME);
    let bars = samples.chunk_by(|a, b| bar(a) == bar(b)).map(|members| {
        let (low, high) = (members[0], members[members.len() - 1]);
        // The member furthest from the middle is the likeliest mistake.
        let (_, row, slot) = if high.0 > median.0 { high } else { low };
        let spot = excerpt
            .spot_of(row, slot.origin())
            .inspect(|spot| excerpt.keep(*spot));
        json!([bar(&low), members.len(), text(low), text(high), spot])
    });
    json!({ "name": shown(name, NAME), "median": text(median), "slots": count, "bars": bars.collect::<Vec<_>>() })
}
