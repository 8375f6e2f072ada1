//! Reports the slips in ids that no broken reference shows. Each file finds one kind of slip in the
//! values that [`short_column`] counts.

mod copied_ids;
mod lone_texts;
mod near_keys;
mod numbering;
mod odd_codes;
mod outliers;
mod short_column;
mod short_ids;
mod short_words;

use std::collections::HashSet;

use rayon::prelude::*;

use self::lone_texts::FolderTexts;
use self::short_column::ShortColumn;
use super::keystroke::is_slip_of;
use super::referring::ReferringColumns;
use super::target::ReferenceTarget;
use super::verdict::ReferenceVerdict;
use crate::diagnostic::Finding;
use crate::diagnostic::facts::mistyped_id::MisspeltNull;
use crate::infer::hypothesis::TablePosition;
use crate::infer::id_value::IdValue;
use crate::spell::{Slip, is_listed};

/// Shorter markers for "empty", such as `-`, are near to too many texts.
const SHORTEST_NULL: usize = 4;

/// The findings, each with its table, and one to a cell. There is a verdict for each of the columns.
pub(super) fn findings<'a>(
    columns: &[&ReferringColumns<'a>],
    targets: &[ReferenceTarget<'a>],
    verdicts: &[Option<ReferenceVerdict<'a>>],
) -> Vec<(TablePosition, Finding)> {
    let short: Vec<ShortColumn<'_, 'a>> = columns
        .par_iter()
        .zip(verdicts)
        .filter_map(|(referring, verdict)| {
            let is_reference = verdict.as_ref().is_some_and(ReferenceVerdict::is_sure);
            ShortColumn::of(referring, is_reference)
        })
        .collect();
    let mut findings = numbering::findings(targets, verdicts.iter().flatten());
    findings.extend(short.iter().flat_map(numbering::in_later_column));
    for (table, finding) in among_values(&short, targets, verdicts.iter().flatten()) {
        if findings
            .iter()
            .all(|(_, it)| it.location != finding.location)
        {
            findings.push((table, finding));
        }
    }
    findings
}

/// The slips that the order of the rows does not show. One that a reference is warned of is left out.
fn among_values<'v, 'a: 'v>(
    columns: &[ShortColumn<'_, 'a>],
    targets: &[ReferenceTarget<'a>],
    verdicts: impl Iterator<Item = &'v ReferenceVerdict<'a>>,
) -> Vec<(TablePosition, Finding)> {
    let reported: HashSet<String> = verdicts
        .filter(|verdict| verdict.is_sure())
        .flat_map(|verdict| verdict.values.slips.iter())
        .map(IdValue::to_string)
        .collect();
    let mut findings = Vec::new();
    for column in columns {
        if let Some(outlier) = outliers::find(column, targets) {
            let id = IdValue::Number(outlier.fact.id);
            let meant = outlier.meant.to_string();
            if !reported.contains(&meant) && !reported.contains(&id.to_string()) {
                findings.extend(column.warning(&id, outlier.fact, meant));
            }
        }
        if let Some(short) = short_ids::find(column, targets)
            && !reported.contains(&short.meant.to_string())
            && !reported.contains(&short.id.to_string())
        {
            let meant = short.meant.to_string();
            findings.extend(column.warning(&IdValue::Number(short.id), short, meant));
        }
    }
    let near_keys = columns
        .par_iter()
        .filter_map(|it| near_key(it, targets, &reported));
    findings.par_extend(near_keys);
    findings.extend(columns.iter().filter_map(|it| odd_code(it, &reported)));
    findings.extend(columns.iter().filter_map(misspelt_null));
    findings.extend(columns.iter().filter_map(copied_ids::find));
    let texts = FolderTexts::new(columns);
    findings.par_extend(columns.par_iter().filter_map(|it| short_word(it, &texts)));
    let positions = (0..columns.len()).into_par_iter();
    let slips: Vec<_> = positions.map(|at| texts.slips_in(at)).collect();
    for (column, slips) in columns.iter().zip(slips) {
        for slip in slips {
            if !reported.contains(&slip.known) && !reported.contains(&slip.id) {
                let id = IdValue::Text(slip.id.clone().into());
                let meant = slip.known.clone();
                findings.extend(column.warning(&id, slip, meant));
            }
        }
    }
    findings
}

fn near_key<'a>(
    column: &ShortColumn<'_, 'a>,
    targets: &[ReferenceTarget<'a>],
    reported: &HashSet<String>,
) -> Option<(TablePosition, Finding)> {
    let slip = near_keys::find(column, targets)?;
    let meant = slip.meant.to_string();
    if reported.contains(&meant) {
        return None;
    }
    column.warning(&IdValue::Number(slip.id), slip, meant)
}

fn odd_code(
    column: &ShortColumn<'_, '_>,
    reported: &HashSet<String>,
) -> Option<(TablePosition, Finding)> {
    let code = odd_codes::find(column)?;
    let id = IdValue::Text(code.id.clone().into());
    if reported
        .iter()
        .any(|meant| is_slip_of(&id, &IdValue::of_text(meant)))
    {
        return None;
    }
    column.warning(&id, code, None)
}

fn short_word(
    column: &ShortColumn<'_, '_>,
    texts: &FolderTexts<'_, '_, '_>,
) -> Option<(TablePosition, Finding)> {
    let twin = short_words::find(column, texts)?;
    let id = IdValue::Text(twin.rare.clone().into());
    let meant = twin.common.clone();
    column.warning(&id, twin, meant)
}

/// A lone `nlul` in a column of text whose other cells say `null`.
fn misspelt_null(column: &ShortColumn<'_, '_>) -> Option<(TablePosition, Finding)> {
    let first = column.referring.first_column();
    if !first.holds_text() || column.is_reference {
        return None;
    }
    let null = first.nulls.iter().find(|it| it.len() >= SHORTEST_NULL)?;
    let is_slip = |text: &str| {
        Slip::between(text, null).is_some_and(|slip| slip != Slip::AddedAtAnEnd)
            && text.chars().all(|c| c.is_ascii_alphabetic())
            && !is_listed(&text.to_lowercase())
    };
    let mut uses = column.uses.iter();
    let (id, _) = uses.find(|(id, count)| **count == 1 && id.text().is_some_and(is_slip))?;
    let fact = MisspeltNull {
        typed: id.to_string(),
        null,
    };
    column.warning(id, fact, (*null).to_owned())
}
