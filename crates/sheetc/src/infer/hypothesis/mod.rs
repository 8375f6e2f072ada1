//! What inference believes about the sheets, as plain values. Nothing here decides anything.

mod cells;
mod column;
mod doubt;
mod field;
mod position;
mod table;
mod types;

pub(super) use self::cells::{CellRows, ColumnRole, PlainColumn, fills_any};
pub(super) use self::column::{InferredColumn, is_vacant};
pub(super) use self::doubt::{
    ColumnDoubt, LayoutDoubt, NumberAmbiguity, ReferenceObstacle, TableDoubt, TagTarget,
};
pub(super) use self::field::{
    CellNotation, FieldHeader, InferredField, InferredValue, InferredVariant,
};
pub(super) use self::position::{ColumnPlace, ColumnPosition, EnumPosition, TablePosition};
pub(super) use self::table::{EnumSheet, InferredEnum, InferredKey, InferredSchema, InferredTable};
pub(super) use self::types::{
    DEFAULT_SEPARATOR, InferredScalar, InferredShape, InferredType, split_list,
};
