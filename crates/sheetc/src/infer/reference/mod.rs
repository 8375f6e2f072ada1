//! Which columns refer to which tables, from their names and their values together.
//!
//! | File | Question |
//! |---|---|
//! | [`target`] | Which columns may be referred to? |
//! | [`referring`] | Which columns may refer, and are judged together? |
//! | [`tags`] | Does another column say what a column's ids are? |
//! | [`target_index`] | Which targets have anything in common with a column? |
//! | [`name_match`] | How plainly does a header point at a target? |
//! | [`meaning`] | Which table does it mean, if it spells the name of none? |
//! | [`chance`], [`spread`] | How unlikely are the matches by chance? |
//! | [`evidence`] | What are the odds of a reference, and which odds are enough? |
//! | [`candidate`] | Which targets may a column mean, and which is the likeliest? |
//! | [`cover`] | Which further tables hold the values that the best one lacks? |
//! | [`misses`], [`markers`], [`key_form`] | What is a value that no row has? |
//! | [`slip_signs`], [`keystroke`], [`misplaced_key`] | What shows that it, or a key, is a slip of the hand? |
//! | [`faults`] | Is it worth a warning? |
//! | [`lone_slips`] | Is an id a slip, though no broken reference shows it? |
//! | [`verdict`] | Is it a reference, and can a project file say so? |
//! | [`outcome`], [`findings`] | What follows for the project file, and what is reported? |

mod candidate;
mod chance;
mod cover;
mod evidence;
mod faults;
mod findings;
mod key_form;
mod keystroke;
mod lone_slips;
mod markers;
mod meaning;
mod misplaced_key;
mod misses;
mod name_match;
mod outcome;
mod referring;
mod slip_signs;
mod spread;
mod tags;
mod target;
mod target_index;
mod verdict;

use std::collections::HashSet;

use rayon::prelude::*;

use self::outcome::ReferenceOutcome;
use self::referring::ReferringColumns;
use self::target::ReferenceTarget;
use self::target_index::TargetIndex;
use self::verdict::{ReferenceVerdict, judge};
use super::hypothesis::{ColumnPlace, InferredTable, ReferenceObstacle, TablePosition};
use crate::diagnostic::Finding;

/// Some columns to judge.
struct JudgedColumns<'a> {
    whole: ReferringColumns<'a>,
    /// The same columns under each of their tags, if they have any.
    parts: Vec<ReferringColumns<'a>>,
}

struct Judgement {
    outcomes: Vec<ReferenceOutcome>,
    mistyped_ids: Vec<(TablePosition, Finding)>,
}

pub(super) fn infer(tables: &mut [InferredTable]) {
    let judgement = judge_all(tables);
    for outcome in judgement.outcomes {
        outcome.apply(tables);
    }
    for (table, finding) in judgement.mistyped_ids {
        tables[table.0].findings.push(finding);
    }
}

fn judge_all(tables: &[InferredTable]) -> Judgement {
    let each_table = || tables.par_iter().enumerate();
    let targets: Vec<ReferenceTarget<'_>> = each_table()
        .flat_map_iter(|(at, table)| ReferenceTarget::all_in(table, TablePosition(at)))
        .collect();
    let columns: Vec<JudgedColumns<'_>> = each_table()
        .flat_map_iter(|(at, table)| ReferringColumns::all_in(table, TablePosition(at)))
        .map(|whole| JudgedColumns {
            parts: tags::split(&whole),
            whole,
        })
        .collect();
    let sampled = columns
        .iter()
        .flat_map(|judged| judged.parts.iter().chain([&judged.whole]))
        .flat_map(|referring| referring.sample.iter().cloned());
    let index = TargetIndex::new(&targets, sampled);

    let copies = copied_targets(&columns, &index);
    let mut verdicts: Vec<Option<ReferenceVerdict<'_>>> = columns
        .par_iter()
        .map(|judged| judge_whole(judged, &index, &copies))
        .collect();
    keep_targets_plain(&columns, &mut verdicts);
    let outcomes = columns
        .par_iter()
        .zip(&verdicts)
        .filter_map(|(judged, verdict)| outcome(judged, verdict.as_ref(), &index, &copies))
        .collect();
    let wholes: Vec<_> = columns.iter().map(|judged| &judged.whole).collect();
    Judgement {
        outcomes,
        mistyped_ids: lone_slips::findings(&wholes, &targets, &verdicts),
    }
}

fn judge_whole<'a>(
    judged: &JudgedColumns<'a>,
    index: &TargetIndex<'a>,
    copies: &HashSet<ColumnPlace>,
) -> Option<ReferenceVerdict<'a>> {
    let mut verdict = judge(&judged.whole, index, copies)?;
    // Where tags divide the values among tables, those of one tag may be of yet another.
    if judged.parts.len() > 1 && verdict.targets.len() > 1 && !verdict.values.lost.is_empty() {
        let values = &mut verdict.values;
        values.outsiders.append(&mut values.lost);
        verdict.obstacle = Some(ReferenceObstacle::IdsFromElsewhere);
    }
    Some(verdict)
}

/// The targets that only repeat another table's ids. References are to that other table.
fn copied_targets<'a>(
    columns: &[JudgedColumns<'a>],
    index: &TargetIndex<'a>,
) -> HashSet<ColumnPlace> {
    let none = HashSet::new();
    let is_copy = |verdict: ReferenceVerdict<'_>| verdict.is_sure() && verdict.obstacle.is_none();
    columns
        .par_iter()
        .filter_map(|judged| {
            let own = index.among(&judged.whole)?;
            let verdict = judge(&judged.whole, index, &none)?;
            is_copy(verdict).then_some(own.place)
        })
        .collect()
}

/// A reference takes its type from its target, so a column that is referred to keeps its own.
fn keep_targets_plain(
    columns: &[JudgedColumns<'_>],
    verdicts: &mut [Option<ReferenceVerdict<'_>>],
) {
    let stated = verdicts
        .iter()
        .flatten()
        .filter(|verdict| verdict.is_sure() && verdict.obstacle.is_none());
    let referred_to: HashSet<ColumnPlace> = stated
        .flat_map(|verdict| verdict.targets.iter().map(|target| target.place))
        .collect();
    for (judged, verdict) in columns.iter().zip(verdicts) {
        if let Some(verdict) = verdict
            && judged.whole.places().any(|it| referred_to.contains(&it))
        {
            verdict.obstacle.get_or_insert(ReferenceObstacle::IsATarget);
        }
    }
}

/// The tags are consulted unless the columns as a whole are a reference that misses only by slips.
fn outcome<'a>(
    judged: &JudgedColumns<'a>,
    whole: Option<&ReferenceVerdict<'a>>,
    index: &TargetIndex<'a>,
    copies: &HashSet<ColumnPlace>,
) -> Option<ReferenceOutcome> {
    let is_settled = whole.is_some_and(|verdict| {
        let values = &verdict.values;
        verdict.is_sure() && verdict.obstacle.is_none() && values.missing() == values.slips.len()
    });
    if !is_settled {
        let sure: Vec<_> = judged
            .parts
            .iter()
            .filter_map(|part| Some((part, judge(part, index, copies)?)))
            .filter(|(_, verdict)| verdict.is_sure())
            .collect();
        if !sure.is_empty() {
            return Some(ReferenceOutcome::of_tagged(&judged.whole, &sure));
        }
    }
    whole.map(|verdict| ReferenceOutcome::of(&judged.whole, verdict))
}
