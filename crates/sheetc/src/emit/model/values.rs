//! Single values, as emitters read them. They point into the catalog's columns and copy nothing.

use std::fmt;

use crate::builtin::{Date, DateTime, Decimal};
use crate::load::{Elements, Fields, Link, RowId, Slot, Value};
use crate::schema::{ListKind, Type};

/// A cell's value, or a part of one. `Display` writes it as a cell could hold it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct ModelValue<'a>(pub(super) Slot<'a>);

/// What a [`ModelValue`] holds.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Datum<'a> {
    /// An empty `Option` or, under an inferred schema, a cell that could not be read.
    Absent,
    /// A filled `Option`.
    Present(ModelValue<'a>),
    Bool(bool),
    Int(i128),
    F32(f32),
    F64(f64),
    Decimal(Decimal),
    Text(&'a str),
    Date(Date),
    DateTime(DateTime),
    Duration {
        millis: u64,
    },
    Variant {
        position: usize,
        name: &'a str,
        number: i64,
    },
    /// A list, an array or a set of flags.
    List(ListValues<'a>),
    Map(MapValues<'a>),
    Struct(FieldValues<'a>),
    /// The key of a reference, where it has several columns.
    CompositeKey(FieldValues<'a>),
    Union {
        position: usize,
        name: &'a str,
        /// `None` for a variant that has no fields.
        fields: Option<FieldValues<'a>>,
    },
    Choice {
        position: usize,
        name: &'a str,
        payload: Option<ModelValue<'a>>,
    },
    Reference {
        /// As the cell gives it.
        key: ModelValue<'a>,
        /// Only under an inferred schema can a key name nothing.
        referent: Option<Referent>,
    },
}

/// What a reference names.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Referent {
    Row(RowId),
    /// A position among the groups of the lookup that the reference's type names.
    Group(u32),
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct ListValues<'a>(Elements<'a>);

#[derive(Clone, Copy, Debug)]
pub(crate) struct MapValues<'a>(Elements<'a>);

#[derive(Clone, Copy, Debug)]
pub(crate) struct FieldValues<'a>(Fields<'a>);

impl<'a> ModelValue<'a> {
    /// It is always inlined, so that the caller's `match` and this one become a single jump.
    #[inline(always)]
    pub(crate) fn get(self) -> Datum<'a> {
        match self.0.get() {
            Value::Invalid | Value::Option(None) => Datum::Absent,
            Value::Option(Some(inner)) => Datum::Present(Self(inner)),
            Value::Bool(truth) => Datum::Bool(truth),
            Value::Int(number) => Datum::Int(number),
            Value::Float(number) if matches!(self.0.ty, Type::F32) => Datum::F32(number as f32),
            Value::Float(number) => Datum::F64(number),
            Value::Decimal(number) => Datum::Decimal(number),
            Value::Text(text) => Datum::Text(text),
            Value::Date(date) => Datum::Date(date),
            Value::DateTime(moment) => Datum::DateTime(moment),
            Value::Duration(millis) => Datum::Duration { millis },
            Value::Variant(enumeration, id) => Datum::Variant {
                position: id.0 as usize,
                name: &enumeration.variant(id).name,
                number: enumeration.variant(id).number,
            },
            Value::List(ListKind::Map, entries) => Datum::Map(MapValues(entries)),
            Value::List(_, elements) => Datum::List(ListValues(elements)),
            Value::Record(fields) => match fields.record.item {
                Some(_) => Datum::Struct(FieldValues(fields)),
                None => Datum::CompositeKey(FieldValues(fields)),
            },
            Value::Choice(union, id, payload) if union.is_union() => Datum::Union {
                position: id.0 as usize,
                name: &union.selector.variant(id).name,
                fields: payload.and_then(FieldValues::of),
            },
            Value::Choice(choice, id, payload) => Datum::Choice {
                position: id.0 as usize,
                name: &choice.selector.variant(id).name,
                payload: payload.map(Self),
            },
            Value::Ref(_, link, key) => Datum::Reference {
                key: Self(key),
                referent: Referent::of(link),
            },
        }
    }

    pub(crate) fn is_64_bit_integer(self) -> bool {
        matches!(self.0.ty, Type::Int(int) if int.is_64_bit())
    }

    /// Whether it is a `Ref<A, B>`.
    pub(crate) fn is_row_union(self) -> bool {
        matches!(self.0.ty, Type::Ref(reference) if reference.either.is_some())
    }
}

impl fmt::Display for ModelValue<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl Referent {
    #[inline]
    fn of(link: Link) -> Option<Self> {
        match link {
            Link::Row(row) => Some(Self::Row(row)),
            Link::Group(group) => Some(Self::Group(group)),
            Link::Nothing | Link::Both => None,
        }
    }
}

impl<'a> ListValues<'a> {
    pub(crate) fn iter(self) -> impl Iterator<Item = ModelValue<'a>> {
        self.0.map(ModelValue)
    }
}

impl<'a> MapValues<'a> {
    /// Each key with its value, in the order of the cell.
    pub(crate) fn iter(self) -> impl Iterator<Item = (ModelValue<'a>, ModelValue<'a>)> {
        self.0
            .filter_map(Slot::entry)
            .map(|(key, value)| (ModelValue(key), ModelValue(value)))
    }
}

impl<'a> FieldValues<'a> {
    fn of(record: Slot<'a>) -> Option<Self> {
        match record.get() {
            Value::Record(fields) => Some(Self(fields)),
            _ => None,
        }
    }

    /// Each field's name with its value, in the declared order.
    pub(crate) fn iter(self) -> impl Iterator<Item = (&'a str, ModelValue<'a>)> {
        self.0
            .iter()
            .map(|(field, value)| (&*field.name, ModelValue(value)))
    }
}
