//! Each column's shape and scalar type, from its own cells and from the row of types.

mod decimal_mark;
mod evidence;
mod profile;
mod scalar;
mod shape;
mod stated_type;
mod strays;

use self::evidence::ColumnEvidence;
use self::profile::ValueProfile;
use self::stated_type::StatedType;
use super::hypothesis::{
    ColumnDoubt, InferredColumn, InferredScalar, InferredShape, InferredTable, InferredType,
    PlainColumn,
};
use crate::diagnostic::Finding;

/// The markers that mean "empty" even among texts, where `None` and `NA` are as likely to be values.
const NULLS_IN_TEXT: [&str; 3] = ["-", "null", "NULL"];

pub(super) fn infer(table: &mut InferredTable, columns: &[PlainColumn]) {
    let profiles: Vec<ValueProfile> = columns
        .chunk_by(|left, right| left.rows.is_shared_with(&right.rows))
        .flat_map(profiles)
        .collect();
    let sheet = &table.sheets.first;
    let mark = decimal_mark::infer(sheet.grid(), &profiles);
    table.decimal_mark = decimal_mark::must_be_stated(&profiles).then_some(mark);

    for (column, profile) in columns.iter().zip(&profiles) {
        let evidence = ColumnEvidence::gather(sheet, column, profile, mark);
        let column = infer_column(&evidence, &mut table.findings);
        table.columns.push(column);
    }
}

/// Whether a cell of the row of types asks for a text that is not to be taken apart.
pub(super) fn states_plain_text(stated: &str) -> bool {
    StatedType::read(stated).is_plain_text()
}

/// The profile of each of some columns that lie in the same rows, from one pass down them.
fn profiles(columns: &[PlainColumn]) -> Vec<ValueProfile> {
    let mut profiles = vec![ValueProfile::default(); columns.len()];
    for row in columns[0].rows.iter() {
        for (column, profile) in columns.iter().zip(&mut profiles) {
            for col in &column.cols {
                profile.add(row.get(*col));
            }
        }
    }
    profiles
}

fn infer_column(evidence: &ColumnEvidence<'_>, findings: &mut Vec<Finding>) -> InferredColumn {
    if evidence.stated.is_plain_text() {
        return text_column(evidence);
    }
    if evidence.column.role.may_hold_lists()
        && let Some(collection) = shape::infer(evidence)
    {
        return InferredColumn {
            shape: collection.shape,
            // An empty cell is an empty list.
            is_optional: false,
            ..scalar_column(evidence, collection.element)
        };
    }
    match scalar::infer(evidence) {
        Some(InferredScalar::Text) => text_column(evidence),
        Some(scalar) => InferredColumn {
            doubt: evidence
                .may_be_lists()
                .then_some(ColumnDoubt::ThousandsOrLists),
            ..scalar_column(evidence, scalar)
        },
        None => mixed_column(evidence, findings),
    }
}

fn scalar_column(evidence: &ColumnEvidence<'_>, scalar: InferredScalar) -> InferredColumn {
    let profile = evidence.profile;
    InferredColumn {
        header: evidence.header.to_owned(),
        stem: evidence.column.stem.clone(),
        cols: evidence.cols.to_vec(),
        rows: evidence.column.rows.clone(),
        role: evidence.column.role,
        shape: InferredShape::Single,
        ty: InferredType::Scalar(scalar),
        is_optional: profile.empty > 0 || !profile.nulls.is_empty() || profile.filled() == 0,
        nulls: profile.nulls.clone(),
        is_stated_as_text: evidence.stated.is_plain_text(),
        doubt: None,
    }
}

fn text_column(evidence: &ColumnEvidence<'_>) -> InferredColumn {
    let profile = evidence.profile;
    let mut column = scalar_column(evidence, InferredScalar::Text);
    column.nulls.retain(|null| NULLS_IN_TEXT.contains(null));
    let has_no_values = profile.filled() == 0 && profile.nulls.is_empty();
    column.is_optional = profile.empty > 0 || !column.nulls.is_empty() || has_no_values;
    if evidence.is_always_empty() {
        column.doubt = Some(ColumnDoubt::AlwaysEmpty);
    }
    column
}

/// A column that only text can hold whole. If it is nearly all numbers, the rest are reported.
fn mixed_column(evidence: &ColumnEvidence<'_>, findings: &mut Vec<Finding>) -> InferredColumn {
    let strays = strays::find(evidence);
    let cells: Vec<_> = strays.iter().filter_map(Finding::cell).collect();
    findings.extend(strays);

    let mut column = text_column(evidence);
    if !cells.is_empty() {
        column.doubt = Some(ColumnDoubt::TextAmongNumbers { cells });
    }
    column
}
