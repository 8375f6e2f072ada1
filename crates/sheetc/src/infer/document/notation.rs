//! The keys that say how the parts of a value are written in its cell.

use crate::infer::hypothesis::{CellNotation, DEFAULT_SEPARATOR, InferredColumn, InferredShape};
use crate::schema::document::{Many, WrittenColumn};

pub(super) fn notation_of(column: &InferredColumn) -> CellNotation {
    let flows = matches!(
        column.shape,
        InferredShape::List {
            has_trailing_separator: true,
            ..
        }
    );
    // Values that flow are split only where a separator is stated.
    let separator = column.shape.separator();
    let stated = separator.filter(|sign| flows || *sign != DEFAULT_SEPARATOR);
    CellNotation {
        separators: Vec::from_iter(stated),
        nulls: column.nulls.clone(),
        flows,
    }
}

pub(super) fn state_notation(written: &mut WrittenColumn, notation: &CellNotation) {
    if !notation.separators.is_empty() {
        let levels = notation.separators.iter().copied().map(Many::one);
        written.separator = Some(Many(levels.collect()).into());
    }
    if !notation.nulls.is_empty() {
        written.nulls = Some(Many::of(notation.nulls.iter().copied()));
    }
    if notation.flows {
        written.flow = Some(true);
    }
}
