//! The resolved types of columns and fields.

use std::{collections::HashMap, fmt, ops::RangeInclusive, sync::Arc};

use super::{Field, FieldId, Item, TableId};
use crate::diagnostic::Location;
use crate::suggest::loose;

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
        write!(f, "{}{}", if self.signed { 'i' } else { 'u' }, self.bits)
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

/// The position of a variant in its enum.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct VariantId(pub(crate) u32);

#[derive(Debug)]
pub(crate) struct Enum {
    pub(crate) item: Item,
    pub(crate) variants: Vec<Variant>,
    /// Whether the numbers were declared, so that a cell may hold one.
    pub(crate) numbered: bool,
    /// Every name and alias, in the order written.
    pub(crate) spellings: indexmap::IndexMap<String, VariantId, foldhash::fast::RandomState>,
    /// The loose form of each spelling; `None` where two variants share it.
    pub(super) loose: HashMap<String, Option<VariantId>>,
}

#[derive(Debug)]
pub(crate) struct Variant {
    pub(crate) name: String,
    pub(crate) number: i64,
    pub(crate) at: Location,
}

impl Enum {
    pub(crate) fn variant(&self, id: VariantId) -> &Variant {
        &self.variants[id.0 as usize]
    }

    pub(crate) fn ids(&self) -> impl Iterator<Item = VariantId> + use<> {
        (0..self.variants.len() as u32).map(VariantId)
    }

    /// The variant that a cell's text names.
    pub(crate) fn find(&self, text: &str) -> Option<VariantId> {
        let by_number = || {
            let number = crate::notation::number::ascii(text)
                .parse::<f64>()
                .ok()
                .filter(|_| self.numbered)?;
            self.ids()
                .find(|id| self.variant(*id).number as f64 == number)
        };
        self.spellings
            .get(text)
            .copied()
            .or_else(|| *self.loose.get(&loose(text))?)
            .or_else(by_number)
    }
}

/// A struct or, with no `item`, a composite key or a map's entry.
#[derive(Debug)]
pub(crate) struct Record {
    pub(crate) item: Option<Item>,
    pub(crate) fields: Vec<Field>,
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

/// A type that depends on the enum in a sibling column.
#[derive(Debug)]
pub(crate) struct Choice {
    pub(crate) item: Item,
    pub(crate) by: FieldId,
    pub(crate) selector: Arc<Enum>,
    /// The payload for each of the selector's variants, where it has one.
    pub(crate) arms: Vec<Option<Type>>,
}

impl Type {
    /// The types that one value of this type is made of.
    pub(crate) fn parts(&self) -> Vec<&Self> {
        match self {
            Self::Option(inner) | Self::List(_, inner) => vec![inner],
            Self::Record(record) => record.fields.iter().map(|field| &field.ty).collect(),
            Self::Choice(choice) => choice.arms.iter().flatten().collect(),
            _ => Vec::new(),
        }
    }

    /// This type and all that it is made of, outermost first.
    pub(crate) fn all(&self) -> Vec<&Self> {
        let mut all = vec![self];
        let mut next = 0;
        while let Some(ty) = all.get(next) {
            all.extend(ty.parts());
            next += 1;
        }
        all
    }

    pub(crate) fn references(&self) -> Vec<&Arc<Reference>> {
        self.all()
            .into_iter()
            .filter_map(|ty| {
                if let Self::Ref(reference) = ty {
                    Some(reference)
                } else {
                    None
                }
            })
            .collect()
    }

    /// The type inside an `Option`, or this one.
    pub(crate) fn required(&self) -> &Self {
        if let Self::Option(inner) = self {
            inner
        } else {
            self
        }
    }

    /// The type that a cell is read as: a reference's key, and no `Option`.
    pub(crate) fn written(&self) -> &Self {
        match self.required() {
            Self::Ref(reference) => &reference.key,
            other => other,
        }
    }

    /// The types that `min`, `max`, `pattern` and `file` apply to: a list's elements, a map's values.
    pub(crate) fn bounded(&self) -> Vec<&Self> {
        match self {
            Self::List(ListKind::Map, entry) => entry
                .parts()
                .last()
                .map(|value| value.bounded())
                .unwrap_or_default(),
            Self::Option(_) | Self::List(..) | Self::Choice(_) => {
                self.parts().into_iter().flat_map(Self::bounded).collect()
            }
            Self::Ref(reference) => vec![&reference.key],
            _ => vec![self],
        }
    }

    pub(crate) fn is_number(&self) -> bool {
        matches!(self, Self::Int(_) | Self::F32 | Self::F64 | Self::Decimal)
    }

    pub(crate) fn is_text(&self) -> bool {
        matches!(self, Self::Text | Self::Id)
    }

    /// Whether one value takes several elements to write.
    pub(crate) fn is_compound(&self) -> bool {
        matches!(
            self.written(),
            Self::List(..) | Self::Record(_) | Self::Choice(_)
        )
    }

    /// Whether rows can be looked up by a value of this type.
    pub(crate) fn can_identify(&self) -> bool {
        match self {
            Self::Ref(reference) => !reference.many,
            _ => !matches!(
                self,
                Self::F32
                    | Self::F64
                    | Self::Duration
                    | Self::Option(_)
                    | Self::List(..)
                    | Self::Record(_)
                    | Self::Choice(_)
            ),
        }
    }

    /// The enum, struct or generated enum that this type names.
    pub(crate) fn item(&self) -> Option<&Item> {
        match self {
            Self::Enum(definition) => Some(&definition.item),
            Self::Record(record) => record.item.as_ref(),
            Self::Choice(choice) => Some(&choice.item),
            Self::Ref(reference) => reference.either.as_ref(),
            _ => None,
        }
    }
}
