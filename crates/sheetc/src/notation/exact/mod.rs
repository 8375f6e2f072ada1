//! Arithmetic that is exact until a float takes part.

mod fraction;
mod number;
mod operations;

pub(crate) use self::number::Number;
pub(crate) use self::operations::{ArithmeticFault, Operator, Rounding};
