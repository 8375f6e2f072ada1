//! One value of a column, as those who read the catalog see it.

use std::sync::Arc;

use super::origin::Origin;
use super::values::{ChoiceTag, INVALID, Link, ValueArrays, Values};
use crate::builtin::{Date, DateTime, Decimal};
use crate::schema::{Choice, Enum, Field, ListKind, Record, Reference, Type, VariantId};

/// One value in a column, with its type.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Slot<'a> {
    pub(crate) ty: &'a Type,
    pub(crate) values: &'a Values,
    pub(crate) at: u32,
}

/// What a [`Slot`] holds.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Value<'a> {
    /// It could not be read, and that has been reported.
    Invalid,
    Bool(bool),
    Int(i128),
    /// For an `f32` too, this is the `f64` nearest to what was typed.
    Float(f64),
    Decimal(Decimal),
    Text(&'a str),
    Date(Date),
    DateTime(DateTime),
    /// In milliseconds.
    Duration(u64),
    Variant(&'a Arc<Enum>, VariantId),
    Option(Option<Slot<'a>>),
    List(ListKind, Elements<'a>),
    Record(Fields<'a>),
    /// With the key as it was written.
    Ref(&'a Reference, Link, Slot<'a>),
    Choice(&'a Choice, VariantId, Option<Slot<'a>>),
}

/// The elements of one list.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Elements<'a> {
    next: Slot<'a>,
    end: u32,
}

impl<'a> Elements<'a> {
    /// The elements of the list at a position.
    #[inline]
    fn of(ty: &'a Type, values: &'a Values, bounds: &[u32], list: usize) -> Self {
        let at = bounds[list];
        Self {
            next: Slot { ty, values, at },
            end: bounds[list + 1],
        }
    }
}

impl<'a> Iterator for Elements<'a> {
    type Item = Slot<'a>;

    #[inline]
    fn next(&mut self) -> Option<Slot<'a>> {
        let slot = self.next;
        if slot.at >= self.end {
            return None;
        }
        self.next.at += 1;
        Some(slot)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        let left = (self.end - self.next.at) as usize;
        (left, Some(left))
    }
}

impl ExactSizeIterator for Elements<'_> {}

/// The fields of one record.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Fields<'a> {
    pub(crate) record: &'a Record,
    values: &'a [Values],
    at: u32,
}

impl<'a> Fields<'a> {
    pub(crate) fn get(self, position: usize) -> Slot<'a> {
        Slot {
            ty: &self.record.fields[position].ty,
            values: &self.values[position],
            at: self.at,
        }
    }

    pub(crate) fn iter(self) -> impl Iterator<Item = (&'a Field, Slot<'a>)> {
        self.record
            .fields
            .iter()
            .enumerate()
            .map(move |(position, field)| (field, self.get(position)))
    }
}

impl<'a> Slot<'a> {
    /// Whether it could be read. Its parts may still be invalid.
    #[inline]
    pub(crate) fn is_valid(self) -> bool {
        self.values.origins[self.at as usize] != INVALID
    }

    /// The cell of its record from which it came, unless it is invalid.
    #[inline]
    pub(crate) fn origin(self) -> Option<Origin> {
        self.is_valid().then(|| self.values.origin_at(self.at))
    }

    #[inline(always)]
    pub(crate) fn get(self) -> Value<'a> {
        let at = self.at as usize;
        if !self.is_valid() {
            return Value::Invalid;
        }
        match (self.ty, &self.values.arrays) {
            (ty, ValueArrays::Words(words)) => word_value(ty, words[at]),
            (_, ValueArrays::Texts { text, bounds }) => {
                Value::Text(&text[bounds[at] as usize..bounds[at + 1] as usize])
            }
            (Type::Option(ty), ValueArrays::Lists { bounds, elements }) => {
                Value::Option(Elements::of(ty, elements, bounds, at).next())
            }
            (Type::List(kind, ty), ValueArrays::Lists { bounds, elements }) => {
                Value::List(*kind, Elements::of(ty, elements, bounds, at))
            }
            (Type::Record(record), ValueArrays::Records(values)) => Value::Record(Fields {
                record,
                values,
                at: self.at,
            }),
            (Type::Ref(reference), ValueArrays::Refs { keys, links }) => {
                // While the indexes are being built, no reference has its link yet.
                let link = links.get(at).copied().unwrap_or(Link::Nothing);
                let key = Slot {
                    ty: &reference.key,
                    values: keys,
                    at: self.at,
                };
                Value::Ref(reference, link, key)
            }
            (Type::Choice(choice), ValueArrays::Choices { tags, arms }) => {
                choice_value(choice, tags[at], arms)
            }
            _ => Value::Invalid,
        }
    }

    /// Visits this value and all those inside it, each with the nearest column or struct field.
    /// A map's keys come with no field, since a column's bounds are about its values.
    pub(crate) fn walk(
        self,
        field: Option<&'a Field>,
        visit: &mut impl FnMut(Option<&'a Field>, Slot<'a>),
    ) {
        visit(field, self);
        match self.get() {
            Value::Option(Some(inner))
            | Value::Choice(_, _, Some(inner))
            | Value::Ref(_, _, inner) => inner.walk(field, visit),
            Value::List(ListKind::Map, entries) => {
                for (key, value) in entries.filter_map(Slot::entry) {
                    key.walk(None, visit);
                    value.walk(field, visit);
                }
            }
            Value::List(_, elements) => {
                for element in elements {
                    element.walk(field, visit);
                }
            }
            Value::Record(fields) => {
                for (field, slot) in fields.iter() {
                    slot.walk(Some(field), visit);
                }
            }
            _ => {}
        }
    }

    /// The key and the value of a map's entry.
    pub(crate) fn entry(self) -> Option<(Self, Self)> {
        if let Value::Record(fields) = self.get() {
            Some((fields.get(0), fields.get(1)))
        } else {
            None
        }
    }
}

#[inline]
fn choice_value<'a>(choice: &'a Choice, tag: ChoiceTag, arms: &'a [Values]) -> Value<'a> {
    let arm = tag.variant.0 as usize;
    let payload = choice.arms[arm].as_ref().map(|ty| Slot {
        ty,
        values: &arms[arm],
        at: tag.payload,
    });
    Value::Choice(choice, tag.variant, payload)
}

#[inline]
fn word_value(ty: &Type, word: u64) -> Value<'_> {
    match ty {
        Type::Bool => Value::Bool(word != 0),
        Type::Int(int) if int.signed => Value::Int((word as i64).into()),
        Type::Int(_) => Value::Int(word.into()),
        Type::F32 | Type::F64 => Value::Float(f64::from_bits(word)),
        Type::Decimal => Value::Decimal(Decimal(word as i64)),
        Type::Date => Value::Date(Date(word as i32)),
        Type::DateTime => Value::DateTime(DateTime(word as i64)),
        Type::Duration => Value::Duration(word),
        Type::Enum(definition) => Value::Variant(definition, VariantId(word as u32)),
        _ => Value::Invalid,
    }
}
