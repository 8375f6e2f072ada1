//! Finds the exact number in a cell, by deciding which sign is its decimal mark.

use super::context::CellContext;
use crate::diagnostic::facts::unreadable_value::{NumberKind, ValueFault};
use crate::notation::number::{self, Mark, Reading, WrittenNumber};
use crate::sheet::Cell;

/// The number in a cell of a column that holds the `wanted` kind. It may be of another kind.
#[inline]
pub(super) fn exact_number(
    cell: Cell<'_>,
    wanted: NumberKind,
    context: &CellContext<'_>,
) -> Result<WrittenNumber, ValueFault> {
    let reading = match cell {
        Cell::Number(number, _) => WrittenNumber::of(number::denoise(number)).map(Reading::Sure),
        Cell::Text(text) => number::parse(text),
        _ => None,
    };
    match reading {
        Some(Reading::Sure(number)) => Ok(number),
        Some(Reading::Shows(mark, number)) => check_mark(mark, context).map(|()| number),
        Some(Reading::Either { point, comma }) => choose(point, comma, wanted, context),
        None => Err(why_no_number(&cell.shown(), wanted)),
    }
}

/// Checks that a number such as `1,5`, which can be read in only one way, may be read so here.
fn check_mark(shown: Mark, context: &CellContext<'_>) -> Result<(), ValueFault> {
    let is_allowed = match context.decimal {
        Some(stated) => stated == shown,
        None => shown == Mark::Point || !context.conventions.mostly_points(context.col),
    };
    if is_allowed {
        return Ok(());
    }
    let expected = match shown {
        Mark::Point => ',',
        Mark::Comma => '.',
    };
    Err(ValueFault::WrongDecimalMark { expected })
}

/// Chooses between the meanings of a number such as `1,200` under a decimal `point` and a `comma`.
fn choose(
    point: WrittenNumber,
    comma: WrittenNumber,
    wanted: NumberKind,
    context: &CellContext<'_>,
) -> Result<WrittenNumber, ValueFault> {
    let is_written_with_comma = point.exponent > comma.exponent;
    let mark = match context.decimal {
        Some(stated) => Some(stated),
        None if is_written_with_comma => mark_beside_comma(wanted, context),
        None => mark_beside_point(wanted, context),
    };
    match mark {
        Some(Mark::Point) => Ok(point),
        Some(Mark::Comma) => Ok(comma),
        None => Err(ValueFault::AmbiguousNumber {
            point: point.to_f64(),
            comma: comma.to_f64(),
        }),
    }
}

/// The decimal mark of a sheet in which `1,200` is written.
fn mark_beside_comma(wanted: NumberKind, context: &CellContext<'_>) -> Option<Mark> {
    let shown = context.conventions.mark(context.col);
    match wanted {
        // Among whole numbers, groups of three digits are thousands.
        NumberKind::Whole => shown.or(Some(Mark::Point)),
        NumberKind::Any => shown,
    }
}

/// The decimal mark of a sheet in which `1.200` is written.
fn mark_beside_point(wanted: NumberKind, context: &CellContext<'_>) -> Option<Mark> {
    let conventions = context.conventions;
    match (wanted, conventions.mark(context.col)) {
        // One stray `1,5` must not turn a column of `1.250`s into thousands.
        (NumberKind::Any, Some(Mark::Comma)) if !conventions.suggests_commas => None,
        (_, Some(shown)) => Some(shown),
        (NumberKind::Whole, None) => conventions.may_have_commas().then_some(Mark::Comma),
        (NumberKind::Any, None) => (!conventions.may_have_commas()).then_some(Mark::Point),
    }
}

#[cold]
fn why_no_number(typed: &str, wanted: NumberKind) -> ValueFault {
    let mended = number::with_look_alikes_as_digits(typed).unwrap_or_default();
    let mut pairs = typed.trim().chars().zip(mended.chars());
    match pairs.find(|(typed, mended)| typed != mended) {
        Some((letter, _)) => ValueFault::LetterForDigit { wanted, letter },
        None => ValueFault::NotANumber(wanted),
    }
}
