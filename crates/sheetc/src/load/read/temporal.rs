//! Reads dates and durations.

use super::context::CellContext;
use super::decimal_mark::exact_number;
use crate::builtin::{Date, DateTime};
use crate::diagnostic::facts::unreadable_value::{NumberKind, ValueFault};
use crate::notation::number;
use crate::notation::time::{self, DateReading, DayOrder};
use crate::sheet::{Cell, NumberLook};

/// A bare number counts seconds, and a duration is kept in milliseconds.
const MILLISECOND_PLACES: i32 = 3;

pub(super) fn date(cell: Cell<'_>, context: &CellContext<'_>) -> Result<Date, ValueFault> {
    let moment = date_time(cell, context)?;
    let midnight = DateTime::at(moment.date(), 0, 0, 0, 0);
    if moment != midnight {
        return Err(ValueFault::HasTimeOfDay);
    }
    Ok(moment.date())
}

pub(super) fn date_time(cell: Cell<'_>, context: &CellContext<'_>) -> Result<DateTime, ValueFault> {
    if let Cell::Date(moment) = cell {
        return Ok(moment);
    }
    match time::date(&cell.shown()).ok_or(ValueFault::NotADate)? {
        DateReading::Sure(moment) => Ok(moment),
        DateReading::Shows(order, moment) => match context.dates {
            Some(stated) if stated != order => Err(ValueFault::NotADate),
            _ => Ok(moment),
        },
        DateReading::Either {
            day_first,
            month_first,
        } => match day_order(context) {
            Some(DayOrder::DayFirst) => Ok(day_first),
            Some(DayOrder::MonthFirst) => Ok(month_first),
            None => Err(ValueFault::AmbiguousDate {
                day_first: day_first.date(),
                month_first: month_first.date(),
            }),
        },
    }
}

fn day_order(context: &CellContext<'_>) -> Option<DayOrder> {
    context
        .dates
        .or_else(|| context.conventions.order(context.col))
}

/// A duration, in milliseconds.
pub(super) fn duration(cell: Cell<'_>, context: &CellContext<'_>) -> Result<u64, ValueFault> {
    let millis = match cell {
        Cell::Time(millis) => Some(millis),
        Cell::Text(text) if !is_bare_number(text) => time::duration(text),
        Cell::Number(_, NumberLook::Percent) | Cell::Bool(_) | Cell::Date(_) => None,
        _ => {
            let seconds = exact_number(cell, NumberKind::Any, context)?.denoised();
            let millis = seconds.scaled(MILLISECOND_PLACES).ok();
            millis.and_then(|millis| i64::try_from(millis).ok())
        }
    };
    millis
        .and_then(|millis| u64::try_from(millis).ok())
        .ok_or(ValueFault::NotADuration)
}

fn is_bare_number(text: &str) -> bool {
    number::parse(text).is_some() && !text.contains('%')
}
