//! Reports the slips in ids that no broken reference shows.

use std::collections::HashSet;

use rayon::prelude::*;

use super::lone_texts::FolderTexts;
use super::outliers;
use super::short_column::ShortColumn;
use super::target::ReferenceTarget;
use super::verdict::ReferenceVerdict;
use crate::diagnostic::Finding;
use crate::infer::hypothesis::TablePosition;
use crate::infer::id_value::IdValue;

/// The findings, each with its table. A slip that a reference is warned of gets none.
pub(super) fn findings<'v, 'a: 'v>(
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
    }
    let texts = FolderTexts::new(columns);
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
