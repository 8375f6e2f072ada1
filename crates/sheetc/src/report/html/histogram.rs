//! How the numbers of a column are distributed, with a cell to visit for each bar.

use indexmap::IndexMap;
use serde_json::{Value as Json, json};

use super::excerpt::Excerpt;
use super::user_text::shown_value;
use crate::load::{RowId, Slot, Value};
use crate::schema::Table;

const MOST_BARS: usize = 24;
const FEWEST_BARS: usize = 10;
/// Fewer numbers than this have no shape.
const FEWEST_NUMBERS: usize = 3;

const MILLIONTHS_PER_UNIT: f64 = 1e6;
const MILLIS_PER_SECOND: f64 = 1e3;

/// A number, and where it was found.
struct PlottedNumber<'a> {
    number: f64,
    row: RowId,
    slot: Slot<'a>,
}

impl PlottedNumber<'_> {
    fn text(&self) -> String {
        shown_value(&self.slot.to_string())
    }
}

/// The part of a column that holds some numbers.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
struct PlottedPart<'a> {
    /// The nearest variant of a union, since two variants may have fields of one name.
    variant: Option<&'a str>,
    /// The nearest field, or variant of a `by` column.
    member: Option<&'a str>,
}

impl PlottedPart<'_> {
    fn name_in(self, column: &str) -> String {
        let steps = [Some(column), self.variant, self.member];
        let steps: Vec<&str> = steps.into_iter().flatten().collect();
        steps.join(".")
    }
}

type NumbersByPart<'a> = IndexMap<PlottedPart<'a>, Vec<PlottedNumber<'a>>>;

/// The histograms of a table. The cells to which their bars lead are kept in the excerpt.
pub(super) fn of_table(table: &Table, excerpt: &mut Excerpt<'_>) -> Vec<Json> {
    if table.is_abstract {
        return Vec::new();
    }
    let catalog = excerpt.catalog;
    let mut histograms = Vec::new();
    for (column, field) in table.fields() {
        // A key is a name even when it is written in digits.
        if table.key == [column] {
            continue;
        }
        let mut by_part = NumbersByPart::new();
        for row in catalog.rows(table.id) {
            gather(
                row,
                catalog.slot(row, column),
                PlottedPart::default(),
                &mut by_part,
            );
        }
        by_part.retain(|_, numbers| numbers.len() >= FEWEST_NUMBERS);
        for (part, numbers) in by_part {
            let name = part.name_in(&field.name);
            histograms.push(histogram(&name, numbers, excerpt));
        }
    }
    histograms
}

fn gather<'a>(row: RowId, slot: Slot<'a>, part: PlottedPart<'a>, by_part: &mut NumbersByPart<'a>) {
    match slot.get() {
        Value::Option(Some(inner)) => gather(row, inner, part, by_part),
        Value::Choice(choice, variant, Some(inner)) => {
            let name = Some(choice.selector.variant(variant).name.as_str());
            let part = if choice.is_union() {
                PlottedPart {
                    variant: name,
                    ..part
                }
            } else {
                PlottedPart {
                    member: name,
                    ..part
                }
            };
            gather(row, inner, part, by_part);
        }
        Value::List(_, elements) => {
            for element in elements {
                gather(row, element, part, by_part);
            }
        }
        Value::Record(fields) => {
            for (field, inner) in fields.iter() {
                let member = Some(&*field.name);
                gather(row, inner, PlottedPart { member, ..part }, by_part);
            }
        }
        single => {
            if let Some(number) = quantity(single) {
                by_part
                    .entry(part)
                    .or_default()
                    .push(PlottedNumber { number, row, slot });
            }
        }
    }
}

fn quantity(value: Value<'_>) -> Option<f64> {
    match value {
        Value::Int(number) => Some(number as f64),
        Value::Float(number) if number.is_finite() => Some(number),
        Value::Decimal(number) => Some(number.0 as f64 / MILLIONTHS_PER_UNIT),
        Value::Duration(millis) => Some(millis as f64 / MILLIS_PER_SECOND),
        _ => None,
    }
}

fn histogram(name: &str, mut numbers: Vec<PlottedNumber<'_>>, excerpt: &mut Excerpt<'_>) -> Json {
    numbers.sort_by(|a, b| a.number.total_cmp(&b.number));
    let median = &numbers[numbers.len() / 2];
    let axis = HistogramAxis::spanning(&numbers);

    let mut bars = Vec::new();
    for members in numbers.chunk_by(|a, b| axis.bar_of(a) == axis.bar_of(b)) {
        let lowest = &members[0];
        let highest = &members[members.len() - 1];
        // The member furthest from the middle is the likeliest mistake.
        let furthest = if highest.number > median.number {
            highest
        } else {
            lowest
        };
        let cell = excerpt.cell_of(furthest.row, furthest.slot.origin());
        if let Some(cell) = cell {
            excerpt.keep(cell);
        }
        let position = axis.bar_of(lowest);
        bars.push(json!([
            position,
            members.len(),
            lowest.text(),
            highest.text(),
            cell
        ]));
    }
    json!({
        "name": shown_value(name),
        "median": median.text(),
        "slots": axis.bar_count,
        "bars": bars,
    })
}

/// The range of some numbers, divided into bars of one width.
struct HistogramAxis {
    least: f64,
    length: f64,
    bar_count: usize,
}

impl HistogramAxis {
    fn spanning(sorted: &[PlottedNumber<'_>]) -> Self {
        let least = sorted[0].number;
        let length = sorted[sorted.len() - 1].number - least;
        // With more bars than there are numbers to fill them, every bar would seem to stand alone.
        let distinct = sorted.chunk_by(|a, b| a.number == b.number).count();
        let mut bar_count = distinct.clamp(FEWEST_BARS, MOST_BARS);
        if sorted.iter().all(|one| one.number.fract() == 0.0) {
            let whole_numbers_in_range = (length + 1.0) as usize;
            bar_count = bar_count.min(whole_numbers_in_range);
        }
        Self {
            least,
            length,
            bar_count,
        }
    }

    fn bar_of(&self, plotted: &PlottedNumber<'_>) -> usize {
        // If all numbers are equal this is not a number, which the cast turns into the first bar.
        let share = (plotted.number - self.least) / self.length;
        let bar = (share * self.bar_count as f64) as usize;
        bar.min(self.bar_count - 1)
    }
}
