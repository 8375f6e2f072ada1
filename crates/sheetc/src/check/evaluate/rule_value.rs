//! The values that a rule works with, and the reasons for which it may have none.

use std::borrow::Cow;
use std::cmp::Ordering;
use std::fmt;
use std::rc::Rc;

use crate::check::row_value::RowValue;
use crate::load::RowId;
use crate::notation::exact::{ArithmeticFault, Number};
use crate::schema::{TableId, Variant};

/// A value while a rule runs. An `Option` is `None` or its plain value.
#[derive(Clone)]
pub(super) enum RuleValue<'a> {
    None,
    Bool(bool),
    Number(Number),
    Text(Cow<'a, str>),
    Variant(&'a Variant),
    Row(RowId),
    /// A list, a record or a choice that is still in its column.
    Stored(RowValue<'a>),
    Rows(&'a [RowId]),
    Table(TableId),
    List(Rc<[RuleValue<'a>]>),
}

/// Why an expression has no value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::check) enum NoValue {
    /// It depends on something that has been reported as wrong.
    Unknown,
    Arithmetic(ArithmeticFault),
    NoSuchElement,
    OutOfFuel,
}

impl From<ArithmeticFault> for NoValue {
    fn from(fault: ArithmeticFault) -> Self {
        Self::Arithmetic(fault)
    }
}

pub(super) type Evaluated<'a> = Result<RuleValue<'a>, NoValue>;

impl<'a> RuleValue<'a> {
    #[inline]
    pub(super) fn number(&self) -> Result<Number, NoValue> {
        match self {
            Self::Number(number) => Ok(*number),
            _ => Err(NoValue::Unknown),
        }
    }

    #[inline]
    pub(super) fn truth(&self) -> Result<bool, NoValue> {
        match self {
            Self::Bool(truth) => Ok(*truth),
            _ => Err(NoValue::Unknown),
        }
    }

    pub(super) fn text(&self) -> Result<&str, NoValue> {
        match self {
            Self::Text(text) => Ok(text),
            _ => Err(NoValue::Unknown),
        }
    }

    pub(super) fn variant(&self) -> Result<&'a Variant, NoValue> {
        match self {
            Self::Variant(variant) => Ok(variant),
            _ => Err(NoValue::Unknown),
        }
    }

    pub(super) fn order(&self, other: &Self) -> Option<Ordering> {
        match (self, other) {
            (Self::Number(a), Self::Number(b)) => a.partial_cmp(b),
            (Self::Text(a), Self::Text(b)) => Some(a.cmp(b)),
            (Self::Variant(a), Self::Variant(b)) => Some(a.number.cmp(&b.number)),
            _ => None,
        }
    }
}

impl fmt::Display for RuleValue<'_> {
    /// Only numbers and texts are ever shown as results.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => write!(f, "{number}"),
            Self::Text(text) => f.write_str(text),
            _ => Ok(()),
        }
    }
}
