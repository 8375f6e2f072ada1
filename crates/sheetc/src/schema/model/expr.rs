//! The condition of a rule, type-checked and with no names left in it.

use std::cmp::Ordering;
use std::sync::Arc;

use super::enums::{Enum, VariantId};
use super::item::{FieldId, TableId};
use crate::notation::exact::{Number, Operator, Rounding};

#[derive(Clone, Debug)]
pub(crate) enum Expr {
    Bool(bool),
    Number(Number),
    Text(String),
    Variant(Arc<Enum>, VariantId),
    None,
    /// The row that is being checked, or the first of its group.
    This,
    /// `rows`, or a closure's parameter, counted from the outermost.
    Local(usize),
    Rows(TableId),
    List(Vec<Expr>),
    /// A column of a row, or a field of a record.
    Field(Box<Expr>, FieldId),
    /// The payload of a union or a `by` column, if it is of this variant.
    Payload(Box<Expr>, VariantId),
    /// A row, if it belongs to this table.
    Within(Box<Expr>, TableId),
    If {
        condition: Box<Expr>,
        then: Box<Expr>,
        otherwise: Box<Expr>,
    },
    Call(Function, Vec<Expr>),
    /// Runs the body of a closure on each element of a list.
    Each {
        fold: Fold,
        list: Box<Expr>,
        body: Box<Expr>,
    },
    /// An expression whose value a failure shows, with its text.
    Shown(Box<Expr>, String),
    /// A costly expression whose value is the same for every row, and so is worked out once.
    Invariant(Box<Expr>, InvariantId),
}

/// The position of an [`Expr::Invariant`] among those of its rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct InvariantId(pub(crate) usize);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Function {
    Arithmetic(Operator),
    Round(Rounding),
    Order(Inequality),
    Equal,
    Not,
    Abs,
    Approx,
    Len,
    IsSome,
    UnwrapOr,
    /// A list of the value of an `Option`, or an empty one.
    AsList,
    /// The element at a position, or `None`.
    Get,
    /// The element at a position, which must exist.
    Index,
    Contains,
    Name,
    /// The name of the variant that a union's value is.
    TagName,
    VariantNumber,
    Join,
    ToText,
    HasText,
    StartsWith,
    EndsWith,
    Split,
    Lowercase,
    Uppercase,
}

/// `<`, `<=`, `>` or `>=`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Inequality {
    Less,
    AtMost,
    Greater,
    AtLeast,
}

impl Inequality {
    /// Whether it is true of two values in this order.
    #[inline]
    pub(crate) fn accepts(self, order: Ordering) -> bool {
        match self {
            Self::Less => order.is_lt(),
            Self::AtMost => order.is_le(),
            Self::Greater => order.is_gt(),
            Self::AtLeast => order.is_ge(),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Fold {
    All,
    Any,
    Filter,
    Map,
    Sum,
    Min,
    Max,
}
