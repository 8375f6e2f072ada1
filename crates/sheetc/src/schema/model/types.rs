//! The resolved types, and the columns and fields that have them.

use std::fmt;
use std::ops::RangeInclusive;
use std::sync::Arc;

use super::enums::{Enum, VariantId};
use super::header::Header;
use super::item::{FieldId, Item, Stated, TableId};
use super::output::TargetFilter;
use super::separator::Separator;
use crate::diagnostic::{FileName, Location, Rule};
use crate::notation::exact::Number;
use crate::schema::document::NameSource;
use crate::schema::naming;

#[derive(Clone, Debug)]
pub(crate) enum Type {
    /// A type that was reported as wrong. Nothing is read for it.
    Unknown,
    Bool,
    Int(Int),
    F32,
    F64,
    Decimal,
    /// Text that stays as typed.
    Text,
    /// Text that identifies a row, and so is trimmed and normalised.
    Id,
    Date,
    DateTime,
    Duration,
    Enum(Arc<Enum>),
    Option(Box<Type>),
    List(ListKind, Box<Type>),
    Record(Arc<Record>),
    Ref(Arc<Reference>),
    Choice(Arc<Choice>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Int {
    pub(crate) signed: bool,
    pub(crate) bits: u8,
}

impl Int {
    pub(crate) const I64: Self = Self {
        signed: true,
        bits: 64,
    };

    pub(crate) fn is_64_bit(self) -> bool {
        self.bits == Self::I64.bits
    }

    pub(crate) fn range(self) -> RangeInclusive<i128> {
        if self.signed {
            -(1 << (self.bits - 1))..=(1 << (self.bits - 1)) - 1
        } else {
            0..=(1 << self.bits) - 1
        }
    }
}

impl fmt::Display for Int {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let letter = if self.signed { 'i' } else { 'u' };
        write!(f, "{letter}{}", self.bits)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ListKind {
    Vec,
    Array(u16),
    /// Its elements are variants of one enum.
    Flags,
    /// Its elements are records of a key and a value.
    Map,
}

/// A struct or, with no `item`, a composite key or a map's entry.
#[derive(Debug)]
pub(crate) struct Record {
    pub(crate) item: Option<Item>,
    pub(crate) fields: Vec<Field>,
    /// A struct's own, which applies wherever it is read.
    pub(crate) separator: Separator,
}

impl Record {
    /// A record that is no struct.
    pub(in crate::schema) fn unnamed(fields: Vec<Field>) -> Self {
        Self {
            item: None,
            fields,
            separator: Separator::default(),
        }
    }
}

#[derive(Debug)]
pub(crate) struct Reference {
    /// One, or several for `Ref<A, B>`.
    pub(crate) destinations: Vec<LookupColumns>,
    /// The type that the cell is read as. It holds no reference.
    pub(crate) key: Type,
    /// Whether it stands for all the rows that share the key.
    pub(crate) many: bool,
    /// The enum that `Ref<A, B>` becomes.
    pub(crate) either: Option<Item>,
}

/// The columns of a table in which a reference or a key is looked up.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct LookupColumns {
    pub(crate) table: TableId,
    pub(crate) columns: Vec<FieldId>,
}

/// One of several variants, each with a payload of its own type: a union, or a column with `by`.
#[derive(Debug)]
pub(crate) struct Choice {
    pub(crate) item: Item,
    pub(crate) selection: Selection,
    /// Its variants. A union's enum has the union's own item, and is not declared beside it.
    pub(crate) selector: Arc<Enum>,
    /// The payload for each variant, where it has one. A union's is a record with no item.
    pub(crate) arms: Vec<Option<Type>>,
    /// A union's own, which applies wherever it is read.
    pub(crate) separator: Separator,
}

impl Choice {
    /// The fields of a union's variant, if it has any.
    pub(crate) fn fields_of(&self, variant: VariantId) -> Option<&Record> {
        match &self.arms[variant.0 as usize] {
            Some(Type::Record(record)) => Some(record),
            _ => None,
        }
    }
}

/// What says which variant a [`Choice`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Selection {
    /// The enum in the column or field that `by` names.
    Sibling(FieldId),
    /// A tag that is part of the value, as in a union.
    OwnTag,
}

/// A column of a table, or a field of a record.
#[derive(Clone, Debug)]
pub(crate) struct Field {
    pub(crate) name: Arc<str>,
    pub(crate) at: Location,
    pub(crate) ty: Type,
    pub(crate) doc: Option<String>,
    pub(crate) rename: Option<String>,
    pub(crate) header: Header,
    pub(crate) aliases: Vec<String>,
    /// The name that is its value. It then has no header.
    pub(crate) from: Option<NameSource>,
    /// Whether its header also takes the headerless columns after it.
    pub(crate) spans_columns: bool,
    /// Whether each element of its list or map has a row of its own.
    pub(crate) has_rows: bool,
    pub(crate) default: Option<Stated>,
    /// Whether it is a translation, whose empty cell is the empty text.
    pub(crate) may_be_untranslated: bool,
    /// `None` if the layout's apply.
    pub(crate) nulls: Option<Vec<String>>,
    /// Outermost first.
    pub(crate) separators: Vec<Separator>,
    /// `None` if that of the layout, or of the column around it, applies.
    pub(crate) flow: Option<bool>,
    pub(crate) min: Option<ValueBound>,
    pub(crate) max: Option<ValueBound>,
    pub(crate) pattern: Option<TextPattern>,
    /// A path in which `{}` stands for the value.
    pub(crate) file: Option<FileName>,
    pub(crate) unique: bool,
    pub(crate) index: bool,
    pub(crate) backref: Option<Stated>,
    pub(crate) target_filter: TargetFilter,
    pub(crate) question: Option<Stated>,
    pub(crate) allow: Vec<Rule>,
}

/// A `pattern`.
#[derive(Clone, Debug)]
pub(crate) struct TextPattern {
    pub(crate) written: String,
    /// It matches only a whole text.
    pub(crate) regex: regex::Regex,
}

/// A `min` or a `max`. A duration counts in seconds, and a date in seconds since 1970.
#[derive(Clone, Debug)]
pub(crate) struct ValueBound {
    pub(crate) value: Number,
    pub(crate) text: String,
}

impl Field {
    /// A field with a type and no other key.
    pub(in crate::schema) fn plain(name: &str, ty: Type, at: Location) -> Self {
        Self {
            name: name.into(),
            at,
            ty,
            doc: None,
            rename: None,
            header: Header::One(name.to_owned()),
            aliases: Vec::new(),
            from: None,
            spans_columns: false,
            has_rows: false,
            default: None,
            may_be_untranslated: false,
            nulls: None,
            separators: Vec::new(),
            flow: None,
            min: None,
            max: None,
            pattern: None,
            file: None,
            unique: false,
            index: false,
            backref: None,
            target_filter: TargetFilter::default(),
            question: None,
            allow: Vec::new(),
        }
    }

    pub(crate) fn rust_name(&self) -> String {
        let name = self.rename.as_deref().unwrap_or(&self.name);
        naming::snake(naming::bare(name))
    }
}
