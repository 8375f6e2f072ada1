//! Each column's shape and scalar type, from its own cells and from the row of types.

mod ambiguity;
mod evidence;
mod header_hint;
mod number_habits;
mod profile;
mod prose;
mod scalar;
mod separators;
mod shape;
mod slips;
mod split;
mod stated_type;
mod stray_kind;
mod strays;
mod truths;

use rayon::prelude::*;

use self::evidence::ColumnEvidence;
pub(super) use self::header_hint::HeaderHint;
use self::number_habits::NumberHabits;
use self::profile::ValueProfile;
pub(super) use self::prose::is_sentence;
pub(super) use self::slips::slips_allowed;
pub(super) use self::stated_type::StatedType;
use self::strays::Stray;
use super::hypothesis::{
    ColumnDoubt, InferredColumn, InferredScalar, InferredShape, InferredTable, InferredType,
    NumberAmbiguity, PlainColumn,
};

/// The markers that mean "empty" even among texts, where `None` and `NA` are as likely to be values.
const NULLS_IN_TEXT: [&str; 3] = [DASH, "null", "NULL"];
const DASH: &str = "-";

pub(super) fn infer(table: &mut InferredTable, columns: &[PlainColumn]) {
    let profiles: Vec<ValueProfile> = columns
        .chunk_by(|left, right| left.rows.is_shared_with(&right.rows))
        .flat_map(profiles_in_parallel)
        .collect();
    let sheet = &table.sheets.first;
    let habits = NumberHabits::of(sheet.grid(), &profiles);
    table.decimal_mark = habits.must_state_mark.then_some(habits.mark);

    let mut strays = Vec::new();
    for (column, profile) in columns.iter().zip(&profiles) {
        let evidence = ColumnEvidence::gather(sheet, column, profile, habits);
        let column = infer_column(&evidence, &mut strays);
        table.columns.push(column);
    }
    table.findings.extend(strays::findings(strays));
}

/// Each thread takes some of the columns, because a profile depends on the order of its cells.
fn profiles_in_parallel(columns: &[PlainColumn]) -> Vec<ValueProfile> {
    let columns_to_a_thread = columns.len().div_ceil(rayon::current_num_threads());
    columns
        .par_chunks(columns_to_a_thread)
        .flat_map_iter(profiles)
        .collect()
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

fn infer_column(evidence: &ColumnEvidence<'_>, strays: &mut Vec<Vec<Stray>>) -> InferredColumn {
    if let Some(column) = collection_column(evidence) {
        return column;
    }
    if evidence.stated.is_plain_text() {
        return text_column(evidence);
    }
    if let Some(ambiguity) = ambiguity::find(evidence) {
        return ambiguous_column(evidence, ambiguity);
    }
    match scalar::infer(evidence) {
        Some(InferredScalar::Text) => text_column(evidence),
        Some(scalar) => scalar_column(evidence, scalar),
        None => mixed_column(evidence, strays),
    }
}

fn collection_column(evidence: &ColumnEvidence<'_>) -> Option<InferredColumn> {
    let is_stated_as_text = evidence.stated.is_plain_text();
    let may_be_key = evidence.cols[0] == evidence.sheet.headers.read[0].cols[0];
    if !evidence.column.role.may_hold_lists() || (is_stated_as_text && may_be_key) {
        return None;
    }
    let collection = shape::infer(evidence)?;
    Some(InferredColumn {
        shape: collection.shape,
        // An empty cell is an empty list.
        is_optional: false,
        is_stated_as_text: false,
        doubt: is_stated_as_text.then_some(ColumnDoubt::TakenApartDespiteType),
        ..scalar_column(evidence, collection.element)
    })
}

fn ambiguous_column(evidence: &ColumnEvidence<'_>, ambiguity: NumberAmbiguity) -> InferredColumn {
    InferredColumn {
        doubt: Some(ColumnDoubt::AmbiguousNumbers(ambiguity)),
        ..text_column(evidence)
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
        markers: Vec::new(),
        is_unique: false,
        is_stated_as_text: evidence.stated.is_plain_text(),
        doubt: None,
    }
}

fn text_column(evidence: &ColumnEvidence<'_>) -> InferredColumn {
    let profile = evidence.profile;
    let mut column = scalar_column(evidence, InferredScalar::Text);
    column.nulls.retain(|null| NULLS_IN_TEXT.contains(null));
    if !column.nulls.is_empty() && prose::holds_prose(evidence) {
        // Among sentences, a dash is what the player reads.
        column.nulls.retain(|null| *null != DASH);
    }
    let has_no_values = profile.filled() == 0 && profile.nulls.is_empty();
    column.is_optional = profile.empty > 0 || !column.nulls.is_empty() || has_no_values;
    if evidence.is_always_empty() {
        column.doubt = Some(ColumnDoubt::AlwaysEmpty);
    }
    column
}

/// A column that only text can hold whole. If it is nearly all numbers, the rest are reported.
fn mixed_column(evidence: &ColumnEvidence<'_>, strays: &mut Vec<Vec<Stray>>) -> InferredColumn {
    let own = strays::find(evidence);
    let cells: Vec<_> = own
        .iter()
        .filter_map(|stray| stray.finding.cell())
        .collect();
    strays.push(own);

    let profile = evidence.profile;
    if cells.is_empty() && profile.numbers() == profile.filled() {
        return ambiguous_column(evidence, NumberAmbiguity::DecimalsOrLists);
    }
    let mut column = text_column(evidence);
    if !cells.is_empty() {
        column.doubt = Some(ColumnDoubt::TextAmongNumbers { cells });
    }
    column
}
