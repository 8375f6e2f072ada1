//! The types of expressions, which are coarser than those of columns.

use std::sync::Arc;

use super::error::{CompileError, Compiled};
use crate::diagnostic::facts::schema::OperandKind;
use crate::schema::model::{
    Choice, Enum, Expr, ListKind, Record, Reference, Schema, TableId, Type,
};

/// An expression with its type.
#[derive(Clone)]
pub(super) struct TypedExpr {
    pub(super) expr: Expr,
    pub(super) ty: ExprType,
}

impl TypedExpr {
    pub(super) fn new(expr: Expr, ty: ExprType) -> Self {
        Self { expr, ty }
    }

    pub(super) fn bool(expr: Expr) -> Self {
        Self::new(expr, ExprType::Bool)
    }

    pub(super) fn number(expr: Expr) -> Self {
        Self::new(expr, ExprType::Number)
    }

    pub(super) fn text(expr: Expr) -> Self {
        Self::new(expr, ExprType::Text)
    }
}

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
    /// The type that a column or a field has in a rule.
    pub(super) fn of(ty: &Type) -> Compiled<Self> {
        Ok(match ty {
            Type::Unknown => return Err(CompileError::AlreadyReported),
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
            Type::Ref(reference) => Self::of_reference(reference),
        })
    }

    fn of_reference(reference: &Reference) -> Self {
        let destinations = reference.destinations.iter();
        let row = Self::Row(destinations.map(|columns| columns.table).collect());
        if reference.many { row.listed() } else { row }
    }

    pub(super) fn row_of(table: TableId) -> Self {
        Self::Row(vec![table])
    }

    pub(super) fn optional(self) -> Self {
        if self.is_optional() {
            self
        } else {
            Self::Option(Box::new(self))
        }
    }

    pub(super) fn listed(self) -> Self {
        Self::List(Box::new(self))
    }

    pub(super) fn is_optional(&self) -> bool {
        matches!(self, Self::Option(_))
    }

    /// The type inside an `Option`, or this one.
    pub(super) fn required(&self) -> &Self {
        match self {
            Self::Option(inner) => inner,
            other => other,
        }
    }

    /// Whether `<` can compare two of its values.
    pub(super) fn is_ordered(&self) -> bool {
        matches!(
            self,
            Self::Number | Self::Text | Self::Moment | Self::Enum(_)
        )
    }

    /// The type that holds the values of both, if they can be compared at all.
    pub(super) fn common(&self, other: &Self, schema: &Schema) -> Option<Self> {
        match (self, other) {
            (Self::Any, ty) | (ty, Self::Any) => Some(ty.clone()),
            (Self::Option(a), Self::Option(b)) => Some(a.common(b, schema)?.optional()),
            (Self::Option(a), b) | (b, Self::Option(a)) => Some(a.common(b, schema)?.optional()),
            (Self::List(a), Self::List(b)) => Some(a.common(b, schema)?.listed()),
            (Self::Row(a), Self::Row(b)) if a != b => {
                share_rows(a, b, schema).then(|| Self::Row([&a[..], &b[..]].concat()))
            }
            _ => self.is_like(other, schema).then(|| self.clone()),
        }
    }

    fn is_like(&self, other: &Self, schema: &Schema) -> bool {
        match (self, other) {
            (Self::Enum(a), Self::Enum(b)) => Arc::ptr_eq(a, b),
            (Self::Record(a), Self::Record(b)) => Arc::ptr_eq(a, b),
            (Self::Choice(a), Self::Choice(b)) => Arc::ptr_eq(a, b),
            (Self::Map(a), Self::Map(b)) => a.common(b, schema).is_some(),
            _ => std::mem::discriminant(self) == std::mem::discriminant(other),
        }
    }

    /// The type as a finding names it.
    pub(super) fn kind(&self, schema: &Schema) -> OperandKind {
        match self {
            Self::Any => OperandKind::Nothing,
            Self::Bool => OperandKind::Bool,
            Self::Number => OperandKind::Number,
            Self::Text => OperandKind::Text,
            Self::Moment => OperandKind::Date,
            Self::Enum(definition) => OperandKind::Variant {
                of_enum: definition.item.name.to_string(),
            },
            Self::Row(tables) => {
                let tables = tables.iter().map(|id| schema.table(*id));
                let of_tables = tables.map(|table| table.item.name.to_string()).collect();
                OperandKind::Row { of_tables }
            }
            Self::Record(_) => OperandKind::Struct,
            Self::Choice(union) if union.is_union() => OperandKind::Union {
                name: union.item.name.to_string(),
            },
            Self::Choice(_) => OperandKind::ByColumn,
            Self::Option(_) => OperandKind::Optional,
            Self::List(_) => OperandKind::List,
            Self::Map(_) => OperandKind::Map,
        }
    }
}

/// Whether some row can be in one of the first tables and in one of the second.
fn share_rows(first: &[TableId], second: &[TableId], schema: &Schema) -> bool {
    first
        .iter()
        .any(|a| second.iter().any(|b| schema.share_rows(*a, *b)))
}
