//! Which columns refer to which tables, from their names and their values together.
//!
//! Small integers are in nearly every table, so their overlap proves nothing and the name has to
//! point at the table. Texts and large, sparse numbers do not overlap by chance.
//!
//! | File | Question |
//! |---|---|
//! | [`target`] | Which columns may be referred to? |
//! | [`referring`] | Which columns may refer, and are judged together? |
//! | [`name_match`] | How plainly does a header point at a target? |
//! | [`target_index`] | Which targets have anything in common with a column? |
//! | [`candidate`] | Which targets are worth weighing for a column? |
//! | [`markers`] | Which of its values mean "no row"? |
//! | [`evidence`] | How strong is the case for a target, and is it enough? |
//! | [`cover`] | Which further tables hold the values that the best one lacks? |
//! | [`verdict`] | What follows from all that? |
//!
//! A new kind of evidence is a field of `ReferenceEvidence`, with its weight beside it.

mod candidate;
mod cover;
mod evidence;
mod markers;
mod name_match;
mod referring;
mod target;
mod target_index;
mod verdict;

use rayon::prelude::*;

use self::referring::ReferringColumns;
use self::target::ReferenceTarget;
use self::target_index::TargetIndex;
use self::verdict::{InferredReference, ReferenceVerdict};
use super::hypothesis::{
    ColumnDoubt, ColumnPosition, InferredColumn, InferredShape, InferredTable, TablePosition,
};
use super::id_value::IdValue;
use crate::diagnostic::facts::no_value_is_a_key::NoValueIsAKey;
use crate::diagnostic::{Col, Finding};
use crate::sheet::Row;

/// A verdict on some columns of one table.
struct JudgedColumns {
    table: TablePosition,
    columns: Vec<ColumnPosition>,
    verdict: ReferenceVerdict,
}

pub(super) fn infer(tables: &mut [InferredTable]) {
    for judged in judge_all(tables) {
        match judged.verdict {
            ReferenceVerdict::Refers(reference) => {
                for column in judged.columns {
                    make_reference(&mut tables[judged.table.0], column, &reference);
                }
            }
            ReferenceVerdict::NoValueIsAKeyOf(target) => {
                let target = tables[target.0].name.clone();
                report_no_key(&mut tables[judged.table.0], judged.columns[0], target);
            }
        }
    }
}

fn judge_all(tables: &[InferredTable]) -> Vec<JudgedColumns> {
    let each_table = || tables.par_iter().enumerate();
    let targets: Vec<ReferenceTarget<'_>> = each_table()
        .flat_map_iter(|(at, table)| ReferenceTarget::all_in(table, TablePosition(at)))
        .collect();
    let targets = TargetIndex::new(&targets);
    each_table()
        .flat_map_iter(|(at, table)| ReferringColumns::all_in(table, TablePosition(at)))
        .filter_map(|referring| {
            Some(JudgedColumns {
                verdict: verdict::judge(&referring, &targets)?,
                table: referring.table_position,
                columns: referring.positions,
            })
        })
        .collect()
}

fn make_reference(
    table: &mut InferredTable,
    position: ColumnPosition,
    reference: &InferredReference,
) {
    // The markers are those of all the columns that were judged together.
    let mut markers = reference.markers.clone();
    markers.retain(|marker| {
        let marker = IdValue::of_text(marker);
        table.ids(position).any(|id| id == marker)
    });
    // A part of a key or of a cell cannot be empty, so there the marker has to stay a plain value.
    let is_part =
        table.key_columns().contains(&position) || !table.column(position).role.lies_in_sheet();
    if !markers.is_empty() && is_part {
        return;
    }
    let column = table.column_mut(position);
    column.is_optional |= !markers.is_empty() && column.shape == InferredShape::Single;
    column.nulls.extend(markers);
    column.ty = reference.ty.clone();
    column.doubt = reference.doubt.clone();
}

/// Gives one finding for the whole column, at its first value.
fn report_no_key(table: &mut InferredTable, position: ColumnPosition, target: String) {
    let column = table.column(position);
    if !column.role.lies_in_sheet() {
        return;
    }
    let with_first_value = |row| Some((row, first_filled_col(column, row)?));
    let Some((row, col)) = column.rows.iter().find_map(with_first_value) else {
        return;
    };
    let fact = NoValueIsAKey {
        header: column.header.clone(),
        table: target.clone(),
    };
    let finding = Finding::new(fact, row.locate(col))
        .with_value(row.get(col).shown())
        .in_column(&column.header.as_str().into());
    table.findings.push(finding);
    table.column_mut(position).doubt = Some(ColumnDoubt::NoValueIsAKey { table: target });
}

fn first_filled_col(column: &InferredColumn, row: Row<'_>) -> Option<Col> {
    let mut cols = column.cols.iter().copied();
    cols.find(|col| !column.is_vacant(row.get(*col)))
}
