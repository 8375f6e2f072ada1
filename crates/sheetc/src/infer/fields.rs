//! What numbered columns form: a list, an array, or together a list of structs.

use super::hypothesis::{
    ColumnPosition, InferredColumn, InferredField, InferredTable, StructMember,
};
use crate::schema::limits::LONGEST_ARRAY;
use crate::sheet::Row;

pub(super) fn infer(table: &InferredTable) -> Vec<InferredField> {
    let positions: Vec<ColumnPosition> = table.column_positions().collect();
    positions
        .chunk_by(|a, b| take_turns(table.column(*a), table.column(*b)))
        .map(|run| match run {
            [only] => lone_field(table, *only),
            _ => InferredField::StructList(struct_members(table, run)),
        })
        .collect()
}

/// Whether two numbered columns alternate across the sheet, as `item1, count1, item2, count2` do.
fn take_turns(first: &InferredColumn, second: &InferredColumn) -> bool {
    first.is_numbered() && first.cols.len() == second.cols.len() && second.cols[0] < first.cols[1]
}

fn lone_field(table: &InferredTable, position: ColumnPosition) -> InferredField {
    let column = table.column(position);
    if !column.is_numbered() {
        return InferredField::Plain(position);
    }
    // A list would close the gaps, and lose which number a value had.
    let keeps_places = !column.is_optional || table.sheet.records().any(|row| has_gap(column, row));
    if keeps_places && column.cols.len() <= usize::from(LONGEST_ARRAY) {
        InferredField::Array(position)
    } else {
        InferredField::List(position)
    }
}

/// Whether a filled cell follows a vacant one.
fn has_gap(column: &InferredColumn, row: Row<'_>) -> bool {
    let is_vacant = |col| column.is_vacant(row.get(col));
    let mut neighbours = column.cols.windows(2);
    neighbours.any(|pair| is_vacant(pair[0]) && !is_vacant(pair[1]))
}

fn struct_members(table: &InferredTable, run: &[ColumnPosition]) -> Vec<StructMember> {
    let columns: Vec<&InferredColumn> = run.iter().map(|at| table.column(*at)).collect();
    let mut members = Vec::new();
    for (position, column) in run.iter().zip(&columns) {
        let mut rows = table.sheet.records();
        let is_optional =
            column.is_optional && rows.any(|row| is_missing_from_a_struct(column, &columns, row));
        members.push(StructMember {
            column: *position,
            is_optional,
        });
    }
    members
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
