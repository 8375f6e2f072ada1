//! Each column's shape and scalar type, from its own cells and from the row of types.

mod decimal_mark;
mod evidence;
mod numbered;
mod profile;
mod scalar;
mod shape;
mod stated_type;
mod strays;

use self::evidence::ColumnEvidence;
use self::numbered::HeaderGroup;
use self::profile::ValueProfile;
use super::hypothesis::{
    ColumnDoubt, InferredColumn, InferredScalar, InferredShape, InferredTable, InferredType,
};
use super::sheet_table::SheetTable;
use super::words::HeaderStem;
use crate::diagnostic::Finding;

/// The markers that mean "empty" even among texts, where `None` and `NA` are as likely to be values.
const NULLS_IN_TEXT: [&str; 3] = ["-", "null", "NULL"];

pub(super) fn infer(table: &mut InferredTable) {
    let groups = numbered::group(&table.sheet.headers.read);
    let profiles = profiles(&table.sheet, &groups);
    let mark = decimal_mark::infer(table.sheet.grid(), &profiles);
    table.decimal_mark = decimal_mark::must_be_stated(&profiles).then_some(mark);

    for (group, profile) in groups.iter().zip(&profiles) {
        let evidence = ColumnEvidence::gather(&table.sheet, group, profile, mark);
        let column = infer_column(&evidence, &mut table.findings);
        table.columns.push(column);
    }
}

/// The profile of each group, from one pass down the rows.
fn profiles(sheet: &SheetTable, groups: &[HeaderGroup]) -> Vec<ValueProfile> {
    let mut profiles = vec![ValueProfile::default(); groups.len()];
    for row in sheet.records() {
        for (group, profile) in groups.iter().zip(&mut profiles) {
            for col in &group.cols {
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
    if let Some(collection) = shape::infer(evidence) {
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
        stem: HeaderStem::of(evidence.header),
        cols: evidence.cols.to_vec(),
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
