//! One value of a column, as those who read the catalog see it.

use super::values::{INVALID, Link, ValueArrays, Values};
use crate::builtin::{Date, DateTime, Decimal};
use crate::diagnostic::Col;
use crate::schema::{Choice, Enum, Field, ListKind, Record, Reference, Type, VariantId};
use std::{fmt, sync::Arc};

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

#[derive(Clone, Copy, Debug)]
pub(crate) struct Elements<'a> {
    next: Slot<'a>,
    end: u32,
}

impl<'a> Iterator for Elements<'a> {
    type Item = Slot<'a>;

    fn next(&mut self) -> Option<Slot<'a>> {
        let slot = Some(self.next).filter(|slot| slot.at < self.end)?;
        self.next.at += 1;
        Some(slot)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        let left = (self.end - self.next.at) as usize;
        (left, Some(left))
    }
}

impl ExactSizeIterator for Elements<'_> {}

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
    /// The sheet column from which it came, unless it is invalid.
    #[inline]
    pub(crate) fn origin(self) -> Option<Col> {
        Some(self.values.origins[self.at as usize]).filter(|origin| *origin != INVALID)
    }

    #[inline(always)]
    pub(crate) fn get(self) -> Value<'a> {
        let at = self.at as usize;
        if self.origin().is_none() {
            return Value::Invalid;
        }
        match (self.ty, &self.values.arrays) {
            (ty, ValueArrays::Words(words)) => word_value(ty, words[at]),
            (_, ValueArrays::Texts { text, bounds }) => {
                Value::Text(&text[bounds[at] as usize..bounds[at + 1] as usize])
            }
            (Type::Option(ty), ValueArrays::Lists { bounds, elements }) => {
                Value::Option((bounds[at] < bounds[at + 1]).then(|| Slot {
                    ty,
                    values: elements,
                    at: bounds[at],
                }))
            }
            (Type::List(kind, ty), ValueArrays::Lists { bounds, elements }) => Value::List(
                *kind,
                Elements {
                    next: Slot {
                        ty,
                        values: elements,
                        at: bounds[at],
                    },
                    end: bounds[at + 1],
                },
            ),
            (Type::Record(record), ValueArrays::Records(values)) => Value::Record(Fields {
                record,
                values,
                at: self.at,
            }),
            (Type::Ref(reference), ValueArrays::Refs { keys, links }) => Value::Ref(
                reference,
                links.get(at).copied().unwrap_or(Link::Nothing),
                Slot {
                    ty: &reference.key,
                    values: keys,
                    at: self.at,
                },
            ),
            (Type::Choice(choice), ValueArrays::Choices { tags, arms }) => {
                let (variant, at) = tags[at];
                Value::Choice(
                    choice,
                    variant,
                    choice.arms[variant.0 as usize].as_ref().map(|ty| Slot {
                        ty,
                        values: &arms[variant.0 as usize],
                        at,
                    }),
                )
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
                entries.filter_map(Slot::entry).for_each(|(key, value)| {
                    key.walk(None, visit);
                    value.walk(field, visit);
                })
            }
            Value::List(_, elements) => elements.for_each(|element| element.walk(field, visit)),
            Value::Record(fields) => fields
                .iter()
                .for_each(|(field, slot)| slot.walk(Some(field), visit)),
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

impl fmt::Display for Slot<'_> {
    /// Writes the value as a cell could hold it. `{:#}` puts brackets round a list or a record.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut joined = |brackets: [&str; 2], parts: &mut dyn Iterator<Item = String>| {
            let [open, close] = if f.alternate() { brackets } else { ["", ""] };
            write!(f, "{open}{}{close}", parts.collect::<Vec<_>>().join(", "))
        };
        match self.get() {
            Value::List(ListKind::Map, entries) => joined(
                ["{", "}"],
                &mut entries
                    .filter_map(Slot::entry)
                    .map(|(key, value)| format!("{key:#}: {value:#}")),
            ),
            Value::List(_, elements) => joined(
                ["[", "]"],
                &mut elements.map(|element| format!("{element:#}")),
            ),
            Value::Record(fields) => joined(
                ["(", ")"],
                &mut fields.iter().map(|(_, slot)| format!("{slot:#}")),
            ),
            Value::Invalid => f.write_str("?"),
            Value::Bool(truth) => write!(f, "{truth}"),
            Value::Int(number) => write!(f, "{number}"),
            Value::Float(number) if number != 0.0 && !(1e-7..1e21).contains(&number.abs()) => {
                write!(f, "{number:e}")
            }
            Value::Float(number) => write!(f, "{number}"),
            Value::Decimal(number) => write!(f, "{number}"),
            Value::Text(text) => f.write_str(text),
            Value::Date(date) => write!(f, "{date}"),
            Value::DateTime(moment) => write!(f, "{moment}"),
            Value::Duration(millis) => write!(f, "{}s", millis as f64 / 1000.0),
            Value::Variant(definition, id) => f.write_str(&definition.variant(id).name),
            Value::Option(None) | Value::Choice(_, _, None) => Ok(()),
            Value::Option(Some(inner))
            | Value::Choice(_, _, Some(inner))
            | Value::Ref(_, _, inner) => fmt::Display::fmt(&inner, f),
        }
    }
}
