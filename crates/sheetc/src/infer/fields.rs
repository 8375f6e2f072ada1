//! What a list over columns needs once it is known which of its cells mean "empty".

use super::hypothesis::{
    ColumnPosition, ColumnRole, FieldHeader, InferredColumn, InferredField, InferredTable,
    InferredValue,
};
use crate::schema::limits::LONGEST_ARRAY;
use crate::sheet::Row;

pub(super) fn settle(table: &mut InferredTable) {
    let mut fields = std::mem::take(&mut table.fields);
    for field in &mut fields {
        // Repeated headers have no numbers, so their cells have no places to keep.
        if !matches!(field.header, FieldHeader::Repeated(_)) {
            settle_value(&mut field.value, table);
        }
    }
    table.fields = fields;
}

fn settle_value(value: &mut InferredValue, table: &mut InferredTable) {
    match value {
        InferredValue::List(position) if keeps_places(table.column(*position)) => {
            let is_optional = is_left_out_whole(table.column(*position));
            *value = InferredValue::Array(*position).optional_if(is_optional);
        }
        InferredValue::StructList(members) => require_members(members, table),
        InferredValue::Struct(fields) => {
            for field in fields {
                settle_value(&mut field.value, table);
            }
        }
        InferredValue::Optional(inner) | InferredValue::OverRows(inner) => {
            settle_value(inner, table)
        }
        _ => {}
    }
}

/// A list would close the gaps, and lose which number a value had.
fn keeps_places(column: &InferredColumn) -> bool {
    column.cols.len() <= usize::from(LONGEST_ARRAY)
        && (!column.is_optional || column.rows.iter().any(|row| has_gap(column, row)))
}

/// Whether some row has nothing under the one header of an array. That is a missing array, where
/// under numbered headers it is an array of empty values.
fn is_left_out_whole(column: &InferredColumn) -> bool {
    let is_empty = |row: Row<'_>| column.cells([row]).all(|cell| column.is_vacant(cell));
    column.role == ColumnRole::Positional && column.is_optional && column.rows.iter().any(is_empty)
}

/// Whether a filled cell follows a vacant one.
fn has_gap(column: &InferredColumn, row: Row<'_>) -> bool {
    let is_vacant = |col| column.is_vacant(row.get(col));
    let mut neighbours = column.cols.windows(2);
    neighbours.any(|pair| is_vacant(pair[0]) && !is_vacant(pair[1]))
}

/// A member is not optional if it is vacant only where its whole struct is.
fn require_members(members: &[InferredField], table: &mut InferredTable) {
    let positions: Vec<ColumnPosition> = members
        .iter()
        .filter_map(|member| member.value.column())
        .collect();
    for position in &positions {
        let columns: Vec<&InferredColumn> = positions.iter().map(|at| table.column(*at)).collect();
        let column = table.column(*position);
        let is_optional = column.is_optional
            && column
                .rows
                .iter()
                .any(|row| is_missing_from_a_struct(column, &columns, row));
        table.column_mut(*position).is_optional = is_optional;
    }
}

/// Whether a row leaves a member vacant in a struct of which it fills another. A struct that is
/// wholly vacant only makes the list shorter.
fn is_missing_from_a_struct(
    member: &InferredColumn,
    members: &[&InferredColumn],
    row: Row<'_>,
) -> bool {
    (0..member.cols.len()).any(|number| {
        let is_vacant = |column: &InferredColumn| column.is_vacant(row.get(column.cols[number]));
        is_vacant(member) && !members.iter().copied().all(is_vacant)
    })
}
