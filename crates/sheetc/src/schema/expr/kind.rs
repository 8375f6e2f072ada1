//! The types of rule expressions, which are coarser than those of columns.

use std::sync::Arc;

use crate::diagnostic::{Text, text};
use crate::schema::{Choice, Enum, ListKind, Record, Schema, TableId, Type};

#[derive(Clone, Debug)]
pub(super) enum ExprType {
    /// What `None` and `[]` hold, which fits everything.
    Any,
    Bool,
    Number,
    Text,
    /// A date, counted in seconds.
    Moment,
    Enum(Arc<Enum>),
    /// A row of one of these tables.
    Row(Vec<TableId>),
    Record(Arc<Record>),
    Choice(Arc<Choice>),
    Option(Box<ExprType>),
    List(Box<ExprType>),
    /// A list of records of a key and a value.
    Map(Box<ExprType>),
}

impl ExprType {
    /// `None` for a type that was reported as wrong.
    pub(super) fn of(ty: &Type) -> Option<Self> {
        Some(match ty {
            Type::Unknown => return None,
            Type::Bool => Self::Bool,
            Type::Int(_) | Type::F32 | Type::F64 | Type::Decimal | Type::Duration => Self::Number,
            Type::Text | Type::Id => Self::Text,
            Type::Date | Type::DateTime => Self::Moment,
            Type::Enum(definition) => Self::Enum(definition.clone()),
            Type::Option(inner) => Self::of(inner)?.optional(),
            Type::List(ListKind::Map, entry) => Self::Map(Box::new(Self::of(entry)?)),
            Type::List(_, element) => Self::of(element)?.listed(),
            Type::Record(record) => Self::Record(record.clone()),
            Type::Choice(choice) => Self::Choice(choice.clone()),
            Type::Ref(reference) => {
                let row = Self::Row(
                    reference
                        .destinations
                        .iter()
                        .map(|target| target.table)
                        .collect(),
                );
                if reference.many { row.listed() } else { row }
            }
        })
    }

    pub(super) fn optional(self) -> Self {
        if matches!(self, Self::Option(_)) {
            self
        } else {
            Self::Option(Box::new(self))
        }
    }

    pub(super) fn listed(self) -> Self {
        Self::List(Box::new(self))
    }

    /// The kind that holds the values of both, if they can be compared at all.
    pub(super) fn common(&self, other: &Self, schema: &Schema) -> Option<Self> {
        let alike = match (self, other) {
            (Self::Any, kind) | (kind, Self::Any) => return Some(kind.clone()),
            (Self::Option(a), Self::Option(b)) => return Some(a.common(b, schema)?.optional()),
            (Self::Option(a), b) | (b, Self::Option(a)) => {
                return Some(a.common(b, schema)?.optional());
            }
            (Self::List(a), Self::List(b)) => return Some(a.common(b, schema)?.listed()),
            (Self::Row(a), Self::Row(b)) if a != b => {
                let members = |tables: &[TableId]| {
                    tables
                        .iter()
                        .flat_map(|id| schema.table(*id).members.clone())
                        .collect::<Vec<_>>()
                };
                let either = [&a[..], &b[..]].concat();
                return members(a)
                    .iter()
                    .any(|id| members(b).contains(id))
                    .then_some(Self::Row(either));
            }
            (Self::Enum(a), Self::Enum(b)) => Arc::ptr_eq(a, b),
            (Self::Record(a), Self::Record(b)) => Arc::ptr_eq(a, b),
            (Self::Choice(a), Self::Choice(b)) => Arc::ptr_eq(a, b),
            (Self::Map(a), Self::Map(b)) => a.common(b, schema).is_some(),
            _ => std::mem::discriminant(self) == std::mem::discriminant(other),
        };
        alike.then(|| self.clone())
    }

    pub(super) fn describe(&self, schema: &Schema) -> Text {
        match self {
            Self::Any => text!("nothing", "빈 값"),
            Self::Bool => text!("true or false", "참/거짓"),
            Self::Number => text!("a number", "숫자"),
            Self::Text => text!("text", "텍스트"),
            Self::Moment => text!("a date", "날짜"),
            Self::Enum(definition) => {
                let name = &definition.item.name;
                text!("a variant of `{name}`", "`{name}` 값")
            }
            Self::Row(tables) => {
                let name = tables
                    .iter()
                    .map(|id| &*schema.table(*id).item.name)
                    .collect::<Vec<_>>()
                    .join("`, `");
                text!("a row of `{name}`", "`{name}` 행")
            }
            Self::Record(_) => text!("a struct", "struct 값"),
            Self::Choice(_) => text!("a `by` column", "`by` 열"),
            Self::Option(_) => text!(
                "a value that may be empty (try `unwrap_or` or `is_some_and`)",
                "비어 있을 수 있는 값(`unwrap_or`나 `is_some_and`를 쓰세요)"
            ),
            Self::List(_) => text!("a list", "목록"),
            Self::Map(_) => text!("a map", "맵"),
        }
    }
}
