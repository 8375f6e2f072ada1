//! Which piece of a cell each field of a record gets, and in which order fields are read.

use std::sync::Arc;

use super::context::CellContext;
use super::damage::conversion;
use super::problem::Problem;
use super::split::{self, ANY_BRACKET, NamedPiece};
use crate::diagnostic::Col;
use crate::diagnostic::facts::malformed_value::ShapeFault;
use crate::load::store::Values;
use crate::notation::list::{self, Nesting};
use crate::schema::{Field, Record, Type};
use crate::sheet::Cell;
use crate::suggest::{closest, loose};

/// Calls `read` with the position, the context and the values of each field of a record. A field
/// whose type depends on another comes after all the rest.
pub(super) fn each_field<'a>(
    record: &'a Record,
    context: &CellContext<'a>,
    outs: &mut [Values],
    mut read: impl FnMut(usize, &CellContext<'a>, &mut Values),
) {
    for (position, field) in record.fields.iter().enumerate() {
        if field.ty.selecting_sibling().is_none() {
            read(position, &context.for_field(field), &mut outs[position]);
        }
    }
    for (position, field) in record.fields.iter().enumerate() {
        if let Some(sibling) = field.ty.selecting_sibling() {
            let selected = outs[sibling.0].last_variant();
            let context = context.for_field(field).selecting(selected);
            read(position, &context, &mut outs[position]);
        }
    }
}

/// The piece of a cell for each field of a record. It is empty for a field that is left out.
pub(super) fn field_pieces<'c>(
    record: &Record,
    cell: Cell<'c>,
    context: &CellContext<'_>,
) -> Result<Vec<Cell<'c>>, Problem> {
    let col = context.col;
    if record.fields.len() > 1
        && let Some(fault) = conversion(cell)
    {
        return Err(Problem::unreadable(cell, col, fault));
    }
    let malformed = |fault| Problem::malformed(cell, col, fault);
    let pieces = split::pieces(cell, ANY_BRACKET, Nesting::Nested, context.separator())
        .map_err(malformed)?;
    match as_named(record, cell, &pieces) {
        Some(named) => by_name(record, cell, &named, col),
        None => by_position(record, pieces).map_err(malformed),
    }
}

/// The pieces with their names, if they name fields. `iron:2` may also be two fields in order.
pub(super) fn as_named<'c>(
    record: &Record,
    cell: Cell<'_>,
    pieces: &[Cell<'c>],
) -> Option<Vec<NamedPiece<'c>>> {
    let named: Option<Vec<_>> = pieces.iter().copied().map(NamedPiece::of).collect();
    let named = named?;
    let is_in_braces = matches!(cell, Cell::Text(text) if text.trim_start().starts_with('{'));
    let names_a_field = |piece: &NamedPiece<'_>| position_of(record, piece.name).is_some();
    (is_in_braces || named.iter().any(names_a_field)).then_some(named)
}

pub(super) fn by_name<'c>(
    record: &Record,
    cell: Cell<'c>,
    named: &[NamedPiece<'c>],
    col: Col,
) -> Result<Vec<Cell<'c>>, Problem> {
    let mut given = vec![Cell::Empty; record.fields.len()];
    for piece in named {
        match position_of(record, piece.name) {
            Some(position) if given[position] == Cell::Empty => given[position] = piece.value,
            _ => return Err(wrong_name(record, piece.name, cell, col)),
        }
    }
    Ok(given)
}

fn position_of(record: &Record, name: &str) -> Option<usize> {
    let name = list::unquoted(name).unwrap_or(name.into());
    let fields = &record.fields;
    let exact = fields.iter().position(|field| *field.name == *name);
    exact.or_else(|| {
        let name = loose(&name);
        fields.iter().position(|field| loose(&field.name) == name)
    })
}

/// The problem with a name in a cell that is no field's, or that is given twice.
#[cold]
fn wrong_name(record: &Record, name: &str, cell: Cell<'_>, col: Col) -> Problem {
    let name = name.trim_matches('"');
    let suggestion = match position_of(record, name) {
        Some(_) => None,
        None => closest(name, record.fields.iter().map(|field| &*field.name)),
    };
    let fields = field_names(record);
    let fault = ShapeFault::UnknownOrRepeatedField { fields };
    let mut problem = Problem::malformed(Cell::Text(name), col, fault).suggesting(suggestion);
    problem.place_in(cell, Cell::Text(name));
    problem
}

pub(super) fn by_position<'c>(
    record: &Record,
    mut pieces: Vec<Cell<'c>>,
) -> Result<Vec<Cell<'c>>, ShapeFault> {
    let count = record.fields.len();
    // Inside a list, whose commas are taken, a record is often written `iron:2`.
    if count > 1
        && let [only @ Cell::Text(_)] = pieces[..]
    {
        pieces = split::pieces(only, &[], Nesting::Nested, &[":"])?;
    }
    let left_out = record.fields.get(pieces.len()..);
    if !left_out.is_some_and(|fields| fields.iter().all(may_be_left_out)) {
        let fields = field_names(record);
        return Err(ShapeFault::WrongFieldCount { fields });
    }
    pieces.resize(count, Cell::Empty);
    Ok(pieces)
}

fn may_be_left_out(field: &Field) -> bool {
    let may_be_empty = matches!(field.ty, Type::Option(_) | Type::List(..))
        || field.ty.selecting_sibling().is_some();
    may_be_empty || field.default.is_some()
}

pub(super) fn field_names(record: &Record) -> Vec<Arc<str>> {
    let fields = record.fields.iter();
    fields.map(|field| field.name.clone()).collect()
}
