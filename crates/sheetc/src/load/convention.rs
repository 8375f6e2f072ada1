//! Settles an ambiguous number or date from the rest of its column, and then of its sheet.

use std::sync::OnceLock;

use super::Part;
use crate::diagnostic::Col;
use crate::notation::number::{self, Mark, Reading};
use crate::notation::time::{self, DateReading, DayOrder};
use crate::schema::{Table, Type, spread_type};
use crate::sheet::{Cell, DecimalCommas};

/// Which of two habits some columns show. Each column is scanned at most once, and only if asked.
struct Evidence<T> {
    habits: [T; 2],
    shown_by: fn(&str) -> Option<T>,
    tallies: Vec<(Col, OnceLock<[usize; 2]>)>,
}

impl<T: Copy + PartialEq> Evidence<T> {
    fn tally(&self, part: &Part, only: Option<Col>) -> [usize; 2] {
        let count = |col: Col| {
            let texts = part.region.record_rows().filter_map(|row| {
                if let Cell::Text(text) = row.get(col) {
                    Some(text)
                } else {
                    None
                }
            });
            texts
                .filter_map(self.shown_by)
                .fold([0, 0], |[a, b], habit| {
                    if habit == self.habits[0] {
                        [a + 1, b]
                    } else {
                        [a, b + 1]
                    }
                })
        };
        let tallies = self
            .tallies
            .iter()
            .filter(|(col, _)| only.is_none_or(|only| only == *col));
        tallies
            .map(|(col, tally)| tally.get_or_init(|| count(*col)))
            .fold([0, 0], |[a, b], [c, d]| [a + c, b + d])
    }

    /// The habit of a column or, if that shows none, of the sheet, unless both are shown.
    fn settle(&self, part: &Part, col: Col) -> Option<T> {
        match Some(self.tally(part, Some(col)))
            .filter(|own| *own != [0, 0])
            .unwrap_or_else(|| self.tally(part, None))
        {
            [(1..), 0] => Some(self.habits[0]),
            [0, (1..)] => Some(self.habits[1]),
            _ => None,
        }
    }
}

pub(super) struct Conventions<'a> {
    part: &'a Part,
    marks: Evidence<Mark>,
    orders: Evidence<DayOrder>,
}

impl<'a> Conventions<'a> {
    pub(super) fn new(table: &Table, part: &'a Part) -> Self {
        // A list in one cell shows nothing: its commas may be separators.
        let columns = |wanted: fn(&Type) -> bool| {
            let single = |ty: &Type| {
                wanted(ty.written())
                    || matches!(ty.written(), Type::Record(record) if record.fields.iter().all(|field| !field.ty.is_compound()) && record.fields.iter().any(|field| wanted(field.ty.written())))
            };
            let fits = |field: &crate::schema::Field| match field.header {
                crate::schema::Header::One(_) => wanted(field.ty.written()),
                crate::schema::Header::Zipped(_) => false,
                _ => single(spread_type(&field.ty).unwrap_or(&field.ty)),
            };
            table
                .fields()
                .filter(|(_, field)| fits(field))
                .flat_map(|(id, _)| part.cols(id))
                .map(|col| (col, OnceLock::new()))
                .collect()
        };
        let mark = |text: &str| {
            if let Reading::Shows(mark, _) = number::parse(text)? {
                Some(mark)
            } else {
                None
            }
        };
        let order = |text: &str| {
            if let DateReading::Shows(order, _) = time::date(text)? {
                Some(order)
            } else {
                None
            }
        };
        Self {
            part,
            marks: Evidence {
                habits: [Mark::Point, Mark::Comma],
                shown_by: mark,
                tallies: columns(Type::is_number),
            },
            orders: Evidence {
                habits: [DayOrder::DayFirst, DayOrder::MonthFirst],
                shown_by: order,
                tallies: columns(|ty| matches!(ty, Type::Date | Type::DateTime)),
            },
        }
    }

    pub(super) fn mark(&self, col: Col) -> Option<Mark> {
        self.marks.settle(self.part, col)
    }

    /// Whether more of a column's numbers have a decimal point than a decimal comma.
    pub(super) fn mostly_points(&self, col: Col) -> bool {
        let [points, commas] = self.marks.tally(self.part, Some(col));
        points > commas
    }

    /// Whether the way in which the sheet was saved suggests decimal commas.
    pub(super) fn suggests_commas(&self) -> bool {
        self.part.grid().decimal_commas() == DecimalCommas::Likely
    }

    /// Whether a decimal comma has to be reckoned with, although nothing settles it.
    pub(super) fn may_have_commas(&self) -> bool {
        self.suggests_commas() || self.marks.tally(self.part, None)[1] > 0
    }

    pub(super) fn order(&self, col: Col) -> Option<DayOrder> {
        self.orders.settle(self.part, col)
    }
}
