//! What inference believes about the sheets, as plain values. Nothing here decides anything.

mod column;
mod doubt;
mod position;
mod table;
mod types;

pub(super) use self::column::{InferredColumn, is_vacant};
pub(super) use self::doubt::{ColumnDoubt, TableDoubt};
pub(super) use self::position::{ColumnPlace, ColumnPosition, EnumPosition, TablePosition};
pub(super) use self::table::{
    InferredEnum, InferredField, InferredKey, InferredSchema, InferredTable, StructMember,
};
pub(super) use self::types::{
    DEFAULT_SEPARATOR, InferredScalar, InferredShape, InferredType, split_list,
};
