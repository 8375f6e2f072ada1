//! The condition of a rule, type-checked and with no names left in it.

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
    /// The payload of a `by` column, if it is of this variant.
    Payload(Box<Expr>, VariantId),
    /// A row, if it belongs to this table.
    Within(Box<Expr>, TableId),
    /// A condition, the value if it holds, and the value if it does not.
    If(Box<[Expr; 3]>),
    Call(Function, Vec<Expr>),
    /// A list, and the body of the closure that is run on each element.
    Each(Fold, Box<[Expr; 2]>),
    /// An expression whose value a failure shows, with its text.
    Shown(Box<Expr>, String),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Function {
    Arithmetic(Operator),
    Round(Rounding),
    /// The results of a comparison that make it true: less, equal, greater.
    Order([bool; 3]),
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
