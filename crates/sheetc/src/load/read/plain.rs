//! The fast path, for a cell that can mean only one thing and earns no finding, as nearly all do.
//!
//! Whatever is read here must be read alike by the general path, which gets every other cell.

use super::context::CellContext;
use super::damage::FIRST_IMPRECISE_NUMBER;
use crate::load::store::Values;
use crate::notation::number::{self, Mark, Reading};
use crate::schema::{Int, Reference, Type};
use crate::sheet::Cell;

/// A number of at least this size does not vanish in an `f32`.
const SMALLEST_PLAIN_NUMBER: f64 = 1e-30;

/// Whether a column's cells can be plain. With `nulls`, any text may mean that a cell is empty,
/// and with `flow`, `""` is the empty text.
pub(super) fn may_be_plain(context: &CellContext<'_>) -> bool {
    context.nulls.is_empty() && !(context.flow && context.field.ty.written().is_text())
}

/// Pushes the value of a plain cell, and says whether it was one.
#[inline(always)]
pub(super) fn read_plain(cell: Cell<'_>, context: &CellContext<'_>, out: &mut Values) -> bool {
    let word = match (&context.field.ty, cell) {
        (Type::Text, Cell::Text(text)) if !cell.is_blank() => {
            out.push_text(context.col, text);
            return true;
        }
        (Type::Enum(definition), Cell::Text(text)) if !cell.is_blank() => {
            let variant = definition.spellings.get(text);
            variant.map(|variant| variant.0.into())
        }
        (Type::Ref(reference), _) => return read_plain_reference(reference, cell, context, out),
        (Type::Int(int), _) => integer(*int, cell).map(|integer| integer as u64),
        (Type::F32 | Type::F64, _) => float(cell, context).map(f64::to_bits),
        _ => None,
    };
    if let Some(word) = word {
        out.push_word(context.col, word);
    }
    word.is_some()
}

/// The same for a reference whose key is one name or one integer.
#[inline]
fn read_plain_reference(
    reference: &Reference,
    cell: Cell<'_>,
    context: &CellContext<'_>,
    out: &mut Values,
) -> bool {
    match (&reference.key, cell) {
        (Type::Id, Cell::Text(text)) if is_plain_name(text) => {
            out.inner().push_text(context.col, text);
        }
        (Type::Int(int), _) => match integer(*int, cell) {
            Some(key) => out.inner().push_word(context.col, key as u64),
            None => return false,
        },
        _ => return false,
    }
    out.close(context.col);
    true
}

/// Whether a key has nothing to clean away, and no `+` as a number that has lost digits does.
#[inline]
fn is_plain_name(text: &str) -> bool {
    let is_plain = |byte: u8| byte.is_ascii_graphic() && byte != b'+';
    !text.is_empty() && text.bytes().all(is_plain)
}

#[inline(always)]
fn integer(int: Int, cell: Cell<'_>) -> Option<i64> {
    let integer = match cell {
        Cell::Text(text) => text.parse().ok()?,
        Cell::Number(number, _) if has_plain_size(number) && is_whole(number) => number as i64,
        _ => return None,
    };
    int.range().contains(&integer.into()).then_some(integer)
}

#[inline(always)]
fn float(cell: Cell<'_>, context: &CellContext<'_>) -> Option<f64> {
    match cell {
        Cell::Number(number, _) if has_plain_size(number) => Some(number::denoise(number)),
        Cell::Text(text) if context.decimal.is_none() => match number::plain(text.as_bytes())? {
            Reading::Sure(number) | Reading::Shows(_, number) => Some(number.to_f64()),
            Reading::Either { point, .. } => {
                let mark = context.conventions.mark(context.col);
                (mark == Some(Mark::Point)).then(|| point.to_f64())
            }
        },
        _ => None,
    }
}

#[inline(always)]
fn has_plain_size(number: f64) -> bool {
    number == 0.0 || (SMALLEST_PLAIN_NUMBER..FIRST_IMPRECISE_NUMBER).contains(&number.abs())
}

#[inline(always)]
fn is_whole(number: f64) -> bool {
    number as i64 as f64 == number
}
