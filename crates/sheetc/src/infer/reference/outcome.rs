//! What a verdict changes in the hypotheses: a column's type, its comment and its table's findings.

use super::findings;
use super::name_match::NameMatch;
use super::referring::ReferringColumns;
use super::target::TargetKind;
use super::verdict::ReferenceVerdict;
use crate::diagnostic::Finding;
use crate::infer::hypothesis::{
    ColumnDoubt, ColumnPlace, InferredShape, InferredTable, InferredType, ReferenceObstacle,
    TagTarget,
};
use crate::infer::id_value::IdValue;

pub(super) struct ReferenceOutcome {
    /// They are all in one table, and there is at least one.
    columns: Vec<ColumnPlace>,
    /// `None` if the columns keep their plain type.
    ty: Option<InferredType>,
    /// The values that mean "no row".
    markers: Vec<String>,
    doubt: Option<ColumnDoubt>,
    findings: Vec<Finding>,
}

impl ReferenceOutcome {
    pub(super) fn of<'a>(referring: &ReferringColumns<'a>, verdict: &ReferenceVerdict<'a>) -> Self {
        let columns = referring.places().collect();
        if !verdict.is_sure() || verdict.obstacle.is_some() {
            return Self {
                columns,
                ty: None,
                markers: Vec::new(),
                doubt: Some(doubt_of_unstated(verdict)),
                findings: findings::of(referring, verdict),
            };
        }
        let mut markers = verdict.values.markers.clone();
        // 0 comes before -1, and numbers before words.
        markers.sort_by_key(|id| (id.number().is_none(), id.number().map(i64::unsigned_abs)));
        Self {
            columns,
            ty: Some(reference_type(verdict)),
            markers: markers.iter().map(IdValue::to_string).collect(),
            doubt: doubt_of_stated(verdict),
            findings: Vec::new(),
        }
    }

    /// For columns whose target depends on a tag, given the sure verdicts under their tags.
    pub(super) fn of_tagged<'a>(
        referring: &ReferringColumns<'a>,
        parts: &[(&ReferringColumns<'a>, ReferenceVerdict<'a>)],
    ) -> Self {
        let mut by = String::new();
        let mut targets = Vec::new();
        let mut findings = Vec::new();
        for (part, verdict) in parts {
            if let Some(tag) = &part.tag {
                by.clone_from(&tag.column.header);
                targets.push(TagTarget {
                    tag: tag.value.to_string(),
                    tables: table_names(verdict),
                });
            }
            findings.extend(findings::of(part, verdict));
        }
        Self {
            columns: referring.places().collect(),
            ty: None,
            markers: Vec::new(),
            doubt: Some(ColumnDoubt::TargetDependsOn { by, targets }),
            findings,
        }
    }

    pub(super) fn apply(self, tables: &mut [InferredTable]) {
        if let Some(InferredType::RefToColumn(place)) = self.ty {
            tables[place.table.0].column_mut(place.column).is_unique = true;
        }
        let table = &mut tables[self.columns[0].table.0];
        table.findings.extend(self.findings);
        for place in self.columns {
            let Some(ty) = &self.ty else {
                let column = table.column_mut(place.column);
                column.doubt = column.doubt.take().or_else(|| self.doubt.clone());
                continue;
            };
            // The markers are those of all the columns that were judged together.
            let mut markers = self.markers.clone();
            markers.retain(|marker| {
                let marker = IdValue::of_text(marker);
                table.ids(place.column).any(|id| id == marker)
            });
            let column = table.column_mut(place.column);
            column.is_optional |= !markers.is_empty() && column.shape == InferredShape::Single;
            column.markers = markers;
            column.ty = ty.clone();
            column.doubt.clone_from(&self.doubt);
        }
    }
}

fn reference_type(verdict: &ReferenceVerdict<'_>) -> InferredType {
    let best = verdict.targets[0];
    match best.kind {
        TargetKind::OwnKey | TargetKind::BorrowedKey => {
            InferredType::Ref(verdict.targets.iter().map(|it| it.place.table).collect())
        }
        TargetKind::Unique => InferredType::RefToColumn(best.place),
        TargetKind::Group => InferredType::Rows(best.place),
    }
}

/// With odds of this many bits, a match of only a part of the name needs no comment.
const BEYOND_DOUBT: f64 = 7.0;

fn doubt_of_stated(verdict: &ReferenceVerdict<'_>) -> Option<ColumnDoubt> {
    let misses = verdict.values.missing();
    if misses > 0 {
        let values = verdict.values.found() + misses;
        Some(ColumnDoubt::ValuesNameNoRow { misses, values })
    } else if verdict.name == NameMatch::None {
        Some(ColumnDoubt::ReferenceByValues)
    } else if verdict.name < NameMatch::Whole && verdict.odds < BEYOND_DOUBT {
        Some(ColumnDoubt::ReferenceByName)
    } else {
        None
    }
}

fn doubt_of_unstated(verdict: &ReferenceVerdict<'_>) -> ColumnDoubt {
    let found = verdict.values.found();
    if found == 0 {
        let table = verdict.targets[0].table.name.clone();
        return ColumnDoubt::NoValueIsAKey { table };
    }
    let obstacle = match verdict.obstacle {
        Some(obstacle) if verdict.is_sure() => obstacle,
        _ => ReferenceObstacle::MayBeChance,
    };
    ColumnDoubt::UnstatedReference {
        tables: table_names(verdict),
        found,
        values: found + verdict.values.missing(),
        obstacle,
    }
}

fn table_names(verdict: &ReferenceVerdict<'_>) -> Vec<String> {
    let targets = verdict.targets.iter();
    targets.map(|target| target.table.name.clone()).collect()
}
