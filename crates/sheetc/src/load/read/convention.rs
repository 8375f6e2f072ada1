//! Settles an ambiguous number or date from the rest of its column, and then of its sheet.

use super::habit::{Habit, HabitSurvey};
use crate::diagnostic::Col;
use crate::load::bind::Binding;
use crate::load::part::Part;
use crate::notation::number::{self, Mark, Reading};
use crate::notation::time::{self, DateReading, DayOrder};
use crate::schema::{Field, Table, Type, spread_type};
use crate::sheet::DecimalCommas;

/// What a sheet shows of how it writes numbers and dates. The default shows nothing.
#[derive(Default)]
pub(super) struct Conventions<'a> {
    marks: HabitSurvey<'a, Mark>,
    orders: HabitSurvey<'a, DayOrder>,
    /// Whether the way in which the sheet was saved suggests decimal commas.
    pub(super) suggests_commas: bool,
}

impl<'a> Conventions<'a> {
    pub(super) fn new(table: &Table, part: &'a Part) -> Self {
        let mut conventions = Self {
            suggests_commas: part.grid().decimal_commas() == DecimalCommas::Likely,
            ..Self::default()
        };
        for (id, field) in table.fields() {
            let binding = &part.bindings[id.0];
            if has_a_cell_for_each(field, binding, Type::is_number) {
                conventions.marks.add(&part.region, &part.cols(id));
            }
            if has_a_cell_for_each(field, binding, is_date) {
                conventions.orders.add(&part.region, &part.cols(id));
            }
        }
        conventions
    }

    pub(super) fn mark(&self, col: Col) -> Option<Mark> {
        self.marks.settle(col)
    }

    /// Whether more of a column's numbers have a decimal point than a decimal comma.
    pub(super) fn mostly_points(&self, col: Col) -> bool {
        let counts = self.marks.in_column(col);
        counts.of(Mark::Point) > counts.of(Mark::Comma)
    }

    /// Whether a decimal comma has to be reckoned with, although nothing settles it.
    pub(super) fn may_have_commas(&self) -> bool {
        self.suggests_commas || self.marks.in_sheet().of(Mark::Comma) > 0
    }

    pub(super) fn order(&self, col: Col) -> Option<DayOrder> {
        self.orders.settle(col)
    }
}

/// Whether a column has values of a `wanted` type that each fill a cell. A list in one cell shows
/// nothing, because its commas may be separators.
fn has_a_cell_for_each(column: &Field, binding: &Binding, wanted: fn(&Type) -> bool) -> bool {
    match binding {
        Binding::Cell(_) => wanted(column.ty.written()),
        // The first cell of a run may hold the whole value.
        Binding::Zipped(_) | Binding::Run(_) => false,
        Binding::Rows(rows) if matches!(rows.element, Binding::Cell(_) | Binding::Run(_)) => {
            matches!(column.ty.written(), Type::List(_, element) if wanted(element.written()))
        }
        _ => match spread_type(&column.ty).unwrap_or(&column.ty).written() {
            Type::Record(record) => {
                let is_flat = record.fields.iter().all(|field| !field.ty.is_compound());
                is_flat && record.fields.iter().any(|field| wanted(field.ty.written()))
            }
            element => wanted(element),
        },
    }
}

fn is_date(ty: &Type) -> bool {
    matches!(ty, Type::Date | Type::DateTime)
}

impl Habit for Mark {
    const FIRST: Self = Self::Point;
    const SECOND: Self = Self::Comma;

    fn shown_by(text: &str) -> Option<Self> {
        match number::parse(text)? {
            Reading::Shows(mark, _) => Some(mark),
            Reading::Sure(_) | Reading::Either { .. } => None,
        }
    }
}

impl Habit for DayOrder {
    const FIRST: Self = Self::DayFirst;
    const SECOND: Self = Self::MonthFirst;

    fn shown_by(text: &str) -> Option<Self> {
        match time::date(text)? {
            DateReading::Shows(order, _) => Some(order),
            DateReading::Sure(_) | DateReading::Either { .. } => None,
        }
    }
}
