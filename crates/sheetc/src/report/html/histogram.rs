//! How the numbers of a column are distributed, with cells to visit for its bars and its ends.

use indexmap::IndexMap;
use serde::Serialize;

use super::sheets::{PageCell, PageSheets};
use super::user_text::shown_value;
use crate::load::{RowId, Slot, Value};
use crate::schema::Table;

const MOST_BARS: usize = 24;
const FEWEST_BARS: usize = 10;
/// Fewer numbers than this have no shape.
const FEWEST_NUMBERS: usize = 3;
/// So many different numbers are named at each end, since a 0 or a -1 for "none" may hide a typo.
const EXTREMES: usize = 3;

const MILLIONTHS_PER_UNIT: f64 = 1e6;
const MILLIS_PER_SECOND: f64 = 1e3;

#[derive(Serialize)]
pub(super) struct Histogram {
    name: String,
    median: String,
    /// How many bars there is room for.
    slots: usize,
    bars: Vec<Bar>,
    /// In rising order.
    lowest: Vec<Extreme>,
    /// In falling order.
    highest: Vec<Extreme>,
}

#[derive(Serialize)]
struct Bar {
    slot: usize,
    count: usize,
    lowest: String,
    highest: String,
    cell: Option<PageCell>,
}

#[derive(Serialize)]
struct Extreme {
    text: String,
    cell: Option<PageCell>,
}

impl Histogram {
    /// The cells to which it leads.
    pub(super) fn cells(&self) -> impl Iterator<Item = PageCell> {
        let extremes = self.lowest.iter().chain(&self.highest);
        let of_bars = self.bars.iter().filter_map(|bar| bar.cell);
        of_bars.chain(extremes.filter_map(|extreme| extreme.cell))
    }
}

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

    fn cell(&self, sheets: &PageSheets<'_>) -> Option<PageCell> {
        sheets.cell_of(self.row, self.slot.origin())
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

pub(super) fn of_table(table: &Table, sheets: &PageSheets<'_>) -> Vec<Histogram> {
    if table.is_abstract {
        return Vec::new();
    }
    let catalog = sheets.catalog;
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
            histograms.push(histogram(&name, numbers, sheets));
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

fn histogram(
    name: &str,
    mut numbers: Vec<PlottedNumber<'_>>,
    sheets: &PageSheets<'_>,
) -> Histogram {
    numbers.sort_by(|a, b| a.number.total_cmp(&b.number));
    let median = &numbers[numbers.len() / 2];
    let axis = HistogramAxis::spanning(&numbers);
    let bars = numbers.chunk_by(|a, b| axis.bar_of(a) == axis.bar_of(b));
    let equals = numbers.chunk_by(|a, b| a.number == b.number);
    Histogram {
        name: shown_value(name),
        median: median.text(),
        slots: axis.bar_count,
        bars: Vec::from_iter(bars.map(|members| bar(members, median.number, &axis, sheets))),
        lowest: extremes(equals.clone(), sheets),
        highest: extremes(equals.rev(), sheets),
    }
}

fn bar(
    members: &[PlottedNumber<'_>],
    median: f64,
    axis: &HistogramAxis,
    sheets: &PageSheets<'_>,
) -> Bar {
    let lowest = &members[0];
    let highest = &members[members.len() - 1];
    // The member furthest from the middle is the likeliest mistake.
    let furthest = if highest.number - median > median - lowest.number {
        highest
    } else {
        lowest
    };
    Bar {
        slot: axis.bar_of(lowest),
        count: members.len(),
        lowest: lowest.text(),
        highest: highest.text(),
        cell: furthest.cell(sheets),
    }
}

/// The first number of each of the first few runs of equal numbers.
fn extremes<'a>(
    runs: impl Iterator<Item = &'a [PlottedNumber<'a>]>,
    sheets: &PageSheets<'_>,
) -> Vec<Extreme> {
    let extremes = runs.take(EXTREMES).map(|run| Extreme {
        text: run[0].text(),
        cell: run[0].cell(sheets),
    });
    extremes.collect()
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
