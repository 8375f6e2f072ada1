//! Cuts a cell into the elements of a list or the entries of a map, one level at a time.

use serde::de::IgnoredAny;

use super::context::CellContext;
use super::unreal;
use crate::diagnostic::facts::malformed_value::ShapeFault;
use crate::notation::list::{self, Nesting, Unclosed};
use crate::schema::{ListKind, Type};
use crate::sheet::{Cell, NumberLook};

/// The brackets that may enclose a record, a map or a list of numbers.
pub(super) const ANY_BRACKET: &[char] = &['[', '(', '{'];
/// Other brackets may belong to an element: `(sighs)` is a text, and `(1, 2)` a record.
const SQUARE_BRACKET: &[char] = &['['];
const SQUARE_OR_ROUND_BRACKET: &[char] = &['[', '('];
/// How JSON spells an empty element or field.
pub(super) const NULL: Cell<'static> = Cell::Text("null");
/// What may separate flags, besides commas.
const FLAG_SEPARATOR: char = '|';
/// The least number that is shown with a thousands separator.
const FIRST_GROUPED_NUMBER: f64 = 1000.0;

/// The elements of a list of any kind, if there are as many as it needs.
pub(super) fn list_elements<'c>(
    kind: ListKind,
    element: &Type,
    cell: Cell<'c>,
    context: &CellContext<'_>,
) -> Result<Vec<Cell<'c>>, ShapeFault> {
    let separator = context.separator();
    let pieces = match (kind, cell) {
        (ListKind::Map, _) => pieces(cell, ANY_BRACKET, Nesting::Nested, separator)?,
        (ListKind::Flags, Cell::Text(text))
            if separator.is_empty() && text.contains(FLAG_SEPARATOR) =>
        {
            let flags = text.split(FLAG_SEPARATOR);
            flags.map(|flag| Cell::typed(flag.trim())).collect()
        }
        _ => elements(element, cell, context)?,
    };
    check_length(kind, pieces.len())?;

    // With no separator for each level, `1, 2` could be one inner list or two.
    let needs_brackets = matches!(element.written(), Type::List(..)) && separator.is_empty();
    if needs_brackets && pieces.len() > 1 && !pieces.iter().copied().all(is_enclosed) {
        return Err(ShapeFault::InnerListWithoutBrackets);
    }
    Ok(pieces)
}

/// The elements of a plain list, however many there are.
pub(super) fn elements<'c>(
    element: &Type,
    cell: Cell<'c>,
    context: &CellContext<'_>,
) -> Result<Vec<Cell<'c>>, ShapeFault> {
    if let Cell::Text(text) = cell
        && element.written().is_number()
        && context.commas_separate()
        && has_thousands_separators(text)
    {
        return Err(ShapeFault::HasThousandsSeparators);
    }
    if let Cell::Text(text) = cell
        && let Some(elements) = unreal::list_elements(element, text.trim())
    {
        return Ok(elements.into_iter().map(Cell::typed).collect());
    }
    if let Cell::Text(text) = cell
        && has_plain_numbers(element)
        && let Some(groups) = list::groups_in_braces(text.trim())
    {
        return Ok(groups.into_iter().map(Cell::typed).collect());
    }
    let separator = context.separator();
    match element.written() {
        Type::Enum(definition) if !definition.spellings.contains_key(cell.shown().trim()) => {
            pieces(cell, SQUARE_OR_ROUND_BRACKET, Nesting::Flat, separator)
        }
        Type::Text | Type::Id | Type::Enum(_) => {
            pieces(cell, SQUARE_BRACKET, Nesting::Flat, separator)
        }
        _ if element.is_compound() => pieces(cell, SQUARE_BRACKET, Nesting::Nested, separator),
        _ => pieces(cell, ANY_BRACKET, Nesting::Flat, separator),
    }
}

/// Whether one of a value's own parts is a number, so that `{{1, 2}, {3, 4}}` cannot be one such value.
fn has_plain_numbers(ty: &Type) -> bool {
    match ty.written() {
        Type::List(_, element) => element.written().is_number(),
        Type::Record(record) => {
            let mut fields = record.fields.iter();
            fields.any(|field| field.ty.written().is_number())
        }
        _ => false,
    }
}

pub(super) fn check_length(kind: ListKind, found: usize) -> Result<(), ShapeFault> {
    match kind {
        ListKind::Array(needed) if usize::from(needed) != found => {
            Err(ShapeFault::WrongLength { needed, found })
        }
        _ => Ok(()),
    }
}

/// The pieces of a cell's text, or the one number or date that it holds. `brackets` are those that
/// may enclose them all.
pub(super) fn pieces<'c>(
    cell: Cell<'c>,
    brackets: &[char],
    nesting: Nesting,
    separator: &[impl AsRef<str>],
) -> Result<Vec<Cell<'c>>, ShapeFault> {
    let text = match cell {
        Cell::Text(text) => text.trim(),
        _ if shows_thousands(cell) => {
            return Err(ShapeFault::CommasTakenForThousands);
        }
        _ => return Ok(vec![cell]),
    };
    let split = match list::unwrapped(text) {
        Some(inside) if text.starts_with(brackets) => {
            // JSON has its commas whatever the sheet's own separator is.
            if separator.iter().any(|sign| inside.contains(sign.as_ref())) && !is_json(text) {
                list::split_at_any(inside, separator, nesting)
            } else {
                list::split(inside, None, nesting)
            }
        }
        _ => list::split_at_any(text, separator, nesting),
    };
    match split {
        Ok(pieces) => Ok(pieces.into_iter().map(Cell::typed).collect()),
        Err(Unclosed(sign)) => Err(ShapeFault::Unclosed(sign)),
    }
}

/// Whether a cell is a number that is shown with commas, as `100,200` becomes when it is typed.
pub(super) fn shows_thousands(cell: Cell<'_>) -> bool {
    matches!(cell, Cell::Number(number, NumberLook::Grouped) if number.abs() >= FIRST_GROUPED_NUMBER)
}

/// The two sides of a piece such as `iron:2`.
#[derive(Clone, Copy)]
pub(super) struct NamedPiece<'c> {
    pub(super) name: &'c str,
    pub(super) value: Cell<'c>,
}

impl<'c> NamedPiece<'c> {
    pub(super) fn of(piece: Cell<'c>) -> Option<Self> {
        let Cell::Text(text) = piece else {
            return None;
        };
        let (name, value) = list::pair(text)?;
        let value = Cell::typed(value);
        Some(Self { name, value })
    }

    /// A map's entry, which Unreal writes `(iron, 2)`.
    pub(super) fn of_entry(piece: Cell<'c>) -> Option<Self> {
        if let Cell::Text(text) = piece
            && let Some(&[name, value]) = list::in_parentheses(text).as_deref()
        {
            let value = Cell::typed(value);
            return Some(Self { name, value });
        }
        Self::of(piece)
    }
}

fn is_json(text: &str) -> bool {
    serde_json::from_str::<IgnoredAny>(text).is_ok()
}

fn is_enclosed(piece: Cell<'_>) -> bool {
    piece == NULL || matches!(piece, Cell::Text(text) if text.starts_with(['[', '{', '(', '"']))
}

/// Whether a list of numbers that commas separate has groups of three digits that are no elements.
fn has_thousands_separators(text: &str) -> bool {
    if groups_after(b' ', text).next().is_some() {
        return true;
    }
    // `100,200` is two numbers, but `1,000` is not, and neither is the `2,500` in `1, 2,500`.
    let mut groups = groups_after(b',', text).peekable();
    if groups.peek().is_none() {
        return false;
    }
    text.contains(", ") || text.contains('\n') || groups.any(|group| group.starts_with(b"0"))
}

/// Each run of exactly three digits that a sign divides from a digit before it.
fn groups_after(sign: u8, text: &str) -> impl Iterator<Item = &[u8]> {
    const GROUP_LENGTH: usize = 3;
    let bytes = text.as_bytes();
    memchr::memchr_iter(sign, bytes).filter_map(move |at| {
        let follows_digit = bytes[..at].last().is_some_and(u8::is_ascii_digit);
        let rest = &bytes[at + 1..];
        let digits = rest.iter().take_while(|byte| byte.is_ascii_digit()).count();
        (follows_digit && digits == GROUP_LENGTH).then(|| &rest[..digits])
    })
}
