//! Adds those of some independent candidates that break nothing.

use super::draft::{Insertion, ProjectDraft};
use super::remark::{Addition, Obstacle, Remark};
use crate::diagnostic::{Finding, Location, Rule};

/// A column or a variant that may be added.
pub(super) struct Candidate {
    /// Several if tables share the column's header.
    pub(super) additions: Vec<Addition>,
    /// The ways to write it, from the one that was inferred to the loosest. There is at least one.
    pub(super) forms: Vec<Vec<Insertion>>,
    /// The header that is no longer unknown once it is added.
    pub(super) header: Option<Location>,
}

/// Which new errors speak against a candidate.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Blame {
    AnyError,
    /// Cells that can be read at last may show faults that were there before.
    ErrorsInProjectFile,
}

/// Tries all at once and, if that fails, each half. A sound project is thus checked only once more.
pub(super) fn add_sound(
    draft: &mut ProjectDraft<'_>,
    candidates: &[Candidate],
    blame: Blame,
    remarks: &mut Vec<Remark>,
) {
    match candidates {
        [] => {}
        [only] => add_in_some_form(draft, only, blame, remarks),
        _ => {
            if let Ok(tried) = trial(draft, candidates, 0, blame) {
                *draft = tried;
                let additions = candidates.iter().flat_map(|it| &it.additions);
                remarks.extend(additions.cloned().map(Remark::Added));
                return;
            }
            let (first, second) = candidates.split_at(candidates.len() / 2);
            add_sound(draft, first, blame, remarks);
            add_sound(draft, second, blame, remarks);
        }
    }
}

fn add_in_some_form(
    draft: &mut ProjectDraft<'_>,
    candidate: &Candidate,
    blame: Blame,
    remarks: &mut Vec<Remark>,
) {
    let additions = candidate.additions.iter().cloned();
    let mut obstacles = Vec::new();
    for form in 0..candidate.forms.len() {
        match trial(draft, std::slice::from_ref(candidate), form, blame) {
            Ok(tried) => {
                *draft = tried;
                remarks.extend(additions.clone().map(Remark::Added));
                if let Some(Obstacle::Finding(error)) = obstacles.first() {
                    remarks.extend(additions.map(|it| Remark::Loosened(it, Finding::clone(error))));
                }
                return;
            }
            Err(obstacle) => obstacles.push(obstacle),
        }
    }
    if let Some(obstacle) = obstacles.pop() {
        remarks.extend(additions.map(|it| Remark::LeftOut(it, obstacle.clone())));
    }
}

fn trial<'a>(
    draft: &ProjectDraft<'a>,
    candidates: &[Candidate],
    form: usize,
    blame: Blame,
) -> Result<ProjectDraft<'a>, Obstacle> {
    let insertions = candidates.iter().flat_map(|it| &it.forms[form]);
    let tried = draft
        .with(insertions)
        .ok_or_else(|| Obstacle::NoPlace(draft.main.clone()))?;

    let mut errors = tried.errors_since(draft).into_iter();
    let error = errors.find(|it| blame == Blame::AnyError || it.location.span.is_some());
    let is_still_unknown = |finding: &&Finding| {
        let mut headers = candidates.iter().flat_map(|it| &it.header);
        finding.rule == Rule::UnknownColumn && headers.any(|it| *it == finding.location)
    };
    match error.or_else(|| tried.analysis.findings.iter().find(is_still_unknown)) {
        Some(finding) => Err(Obstacle::Finding(Box::new(finding.clone()))),
        None => Ok(tried),
    }
}
