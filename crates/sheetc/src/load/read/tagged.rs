//! Cuts a union in one cell into its tag and the pieces of its variant's fields.

use super::context::CellContext;
use super::damage::conversion;
use super::fields::{as_named, by_name, by_position, field_names};
use super::problem::Problem;
use super::split::{self, ANY_BRACKET, NULL};
use crate::diagnostic::facts::malformed_value::ShapeFault;
use crate::notation::list::{self, Nesting};
use crate::schema::{Choice, VariantId};
use crate::sheet::Cell;

pub(super) struct TaggedValue<'c> {
    pub(super) tag: Cell<'c>,
    values: Vec<Cell<'c>>,
    /// The text that the values were cut from, with its brackets.
    around_values: Cell<'c>,
    cell: Cell<'c>,
}

impl<'c> TaggedValue<'c> {
    /// Takes apart `Flee`, `Damage,10`, `Damage:10`, `Damage(10)` or `{"Damage": {"amount": 10}}`.
    pub(super) fn of(
        union: &Choice,
        cell: Cell<'c>,
        context: &CellContext<'_>,
    ) -> Result<Self, Problem> {
        if let Some(fault) = conversion(cell) {
            return Err(Problem::unreadable(cell, context.col, fault));
        }
        Self::split(union, cell, context.separator())
            .map_err(|fault| Problem::malformed(cell, context.col, fault))
    }

    fn split(union: &Choice, cell: Cell<'c>, separator: &[String]) -> Result<Self, ShapeFault> {
        let text = match cell {
            Cell::Text(text) if !union.selector.spellings.contains_key(text) => text.trim(),
            _ => return Ok(Self::in_order(vec![cell], cell)),
        };
        if let Some((tag, payload)) = as_json(text).or_else(|| as_call(text, separator)) {
            let around_values = Cell::Text(payload);
            let values = if around_values == NULL {
                Vec::new()
            } else {
                split::pieces(around_values, ANY_BRACKET, Nesting::Nested, separator)?
            };
            return Ok(Self {
                tag: Cell::Text(tag.trim().trim_matches('"')),
                values,
                around_values,
                cell,
            });
        }
        let mut pieces = split::pieces(cell, ANY_BRACKET, Nesting::Nested, separator)?;
        // Inside a list, whose commas are taken, it may be written `Damage:10`.
        if let [only] = pieces[..] {
            pieces = split::pieces(only, &[], Nesting::Nested, &[":"])?;
        }
        Ok(Self::in_order(pieces, cell))
    }

    fn in_order(pieces: Vec<Cell<'c>>, cell: Cell<'c>) -> Self {
        let mut pieces = pieces.into_iter();
        let tag = match pieces.next() {
            Some(Cell::Text(tag)) => Cell::Text(tag.trim_matches('"')),
            other => other.unwrap_or(Cell::Empty),
        };
        Self {
            tag,
            values: pieces.collect(),
            around_values: cell,
            cell,
        }
    }

    /// The piece for each field of the variant. It is empty for a field that is left out.
    pub(super) fn field_pieces(
        mut self,
        union: &Choice,
        variant: VariantId,
        context: &CellContext<'_>,
    ) -> Result<Vec<Cell<'c>>, Problem> {
        let col = context.col;
        let record = union.fields_of(variant);
        if let Some(record) = record
            && let Some(named) = as_named(record, self.around_values, &self.values)
        {
            return by_name(record, self.cell, &named, col);
        }
        let field_count = record.map_or(0, |record| record.fields.len());
        let mut spare = self.values.iter().skip(field_count);
        if let Some(spare) = spare.find(|value| !value.is_blank()) {
            let mut problem = Problem::malformed(*spare, col, no_field_in(union, variant));
            problem.place_in(self.cell, *spare);
            return Err(problem);
        }
        self.values.truncate(field_count);
        match record {
            Some(record) => by_position(record, self.values)
                .map_err(|fault| Problem::malformed(self.cell, col, fault)),
            None => Ok(Vec::new()),
        }
    }
}

/// The fault of a value that follows all those of a variant.
pub(super) fn no_field_in(union: &Choice, variant: VariantId) -> ShapeFault {
    ShapeFault::NoFieldInVariant {
        variant: union.selector.variant(variant).name.clone(),
        fields: union
            .fields_of(variant)
            .map(field_names)
            .unwrap_or_default(),
    }
}

/// The tag and the payload of `{"Damage": {"amount": 10}}`.
fn as_json(text: &str) -> Option<(&str, &str)> {
    if !text.starts_with('{') {
        return None;
    }
    let entries = list::split(list::unwrapped(text)?, None, Nesting::Nested).ok()?;
    match entries[..] {
        [only] => list::pair(only),
        _ => None,
    }
}

/// The tag and the payload of `Damage(10)`. In `Move,(1,2)` the brackets are a field's.
fn as_call<'t>(text: &'t str, separator: &[String]) -> Option<(&'t str, &'t str)> {
    let (tag, payload) = list::call(text)?;
    let is_separated =
        tag.contains([',', ':', '\n']) || separator.iter().any(|sign| tag.contains(sign));
    (!is_separated).then_some((tag, payload))
}
