//! A rare label that is nearly a common one, such as one `Waepon` among many `Weapon`s, or
//! `Amror_20` after `Armor_1` to `Armor_19`.

use std::collections::{HashMap, HashSet};

use super::labels::{ColumnLabels, LabelUses, MOST_RARE_USES, NUMBER, with_numbers_of};
use super::likeness::{self, Likeness};
use super::near_texts::NearTexts;
use super::precedents::{ProjectLabels, has_family};
use crate::check::confidence::with_confidence;
use crate::diagnostic::Finding;
use crate::diagnostic::facts::suspicious_value::NearTwin;
use crate::load::LoadedCatalog;
use crate::spell::{Confidence, Slip, lower_case_words};
use crate::suggest::skeleton;

/// How many times as often as its twin a common label is used, at the least, for each likeness.
const RATIO_IF_PLAIN: usize = 2;
const RATIO_IF_LIKELY: usize = 3;
const RATIO_IF_POSSIBLE: usize = 8;
/// Where more than one use in this many has a label of its own, one more new label is no surprise.
const USES_PER_UNIQUE_LABEL: usize = 8;
/// Among more labels than this that seldom repeat, such as translations, some are alike by chance.
const MOST_LABELS_IF_SMALL: usize = 20;
/// More twins than this that are not plainly misspelt are the column's way of naming things, as
/// where the game ignores letter case.
const MOST_TWINS: usize = 3;

/// A rare label, and the common one that it may be a slip for.
struct Twin<'a> {
    label: &'a str,
    rare: &'a LabelUses<'a>,
    common: &'a str,
    common_uses: usize,
    likeness: Likeness,
    /// `None` if they differ only in form, such as case or spacing.
    slip: Option<Slip>,
    /// Whether other common labels are a slip away too.
    has_rivals: bool,
}

pub(super) fn find(
    catalog: &LoadedCatalog,
    labels: &ColumnLabels<'_>,
    project: &ProjectLabels<'_>,
) -> Vec<Finding> {
    let twins = twins(labels, &catalog.schema.words);
    let unsure = twins.iter().filter(|twin| !twin.is_plainly_misspelt());
    let column = ColumnEvidence {
        is_closed: is_closed(labels),
        is_small: labels.uses.len() <= MOST_LABELS_IF_SMALL,
        has_many_twins: unsure
            .filter(|twin| twin.likeness > Likeness::Possible)
            .count()
            > MOST_TWINS,
    };
    let mut findings = Vec::new();
    for twin in &twins {
        let Some(mut confidence) = twin.confidence(&column) else {
            continue;
        };
        if confidence == Confidence::Sure && twin.may_be_meant(labels, project) {
            confidence = Confidence::Doubtful;
        }
        for place in &twin.rare.first {
            let Some(meant) = with_numbers_of(twin.common, place.typed()) else {
                continue;
            };
            let fact = NearTwin {
                rare: place.typed().to_owned(),
                common: labels.uses[twin.common].first[0].typed().to_owned(),
                common_rows: twin.common_uses,
                is_pattern: twin.common.contains(NUMBER),
            };
            let finding = place.finding(catalog, fact, &meant);
            findings.push(with_confidence(finding, confidence));
        }
    }
    findings
}

/// What the rest of a column says about a twin.
struct ColumnEvidence {
    /// Whether nearly all its labels repeat, so that a new one is unexpected.
    is_closed: bool,
    is_small: bool,
    has_many_twins: bool,
}

fn is_closed(labels: &ColumnLabels<'_>) -> bool {
    let unique = labels.uses.values().filter(|uses| uses.count == 1).count();
    // The slip itself is one of them.
    unique.saturating_sub(1) * USES_PER_UNIQUE_LABEL <= labels.total()
}

impl Twin<'_> {
    fn is_plainly_misspelt(&self) -> bool {
        self.slip.is_some() && self.likeness == Likeness::Plain
    }

    /// Whether the team's habits explain it as well as a slip does.
    fn may_be_meant(&self, labels: &ColumnLabels<'_>, project: &ProjectLabels<'_>) -> bool {
        if self.rare.first[0].is_in_prose() && !self.is_plainly_misspelt() {
            return true;
        }
        let Some(slip) = self.slip else {
            let differs_in_case = self.label.eq_ignore_ascii_case(self.common);
            return (differs_in_case && project.ignores_case())
                || likeness::are_spellings_of_a_display_name(self.label, self.common);
        };
        let is_code = self.label.is_ascii() && !likeness::spoils_a_word(self.label, self.common);
        is_code && self.may_be_another_code(slip, labels, project)
    }

    /// No dictionary speaks against a code, so the column and the project have to.
    fn may_be_another_code(
        &self,
        slip: Slip,
        labels: &ColumnLabels<'_>,
        project: &ProjectLabels<'_>,
    ) -> bool {
        if self.is_plainly_misspelt() {
            let is_outnumbered = self.common_uses >= self.rare.count * RATIO_IF_POSSIBLE;
            return self.has_rivals && !is_outnumbered;
        }
        let is_repeated = self.rare.count > 1 || project.is_in_several_columns(self.label);
        (is_repeated && !slip.is_mechanical()) || has_family(labels, self.label, self.common, slip)
    }

    fn confidence(&self, column: &ColumnEvidence) -> Option<Confidence> {
        let ratio = self.common_uses / self.rare.count;
        let is_unexpected = column.is_closed || ratio >= RATIO_IF_POSSIBLE;
        match self.likeness {
            _ if self.is_plainly_misspelt() => {
                (is_unexpected || column.is_small).then_some(Confidence::Sure)
            }
            _ if column.has_many_twins => None,
            Likeness::Plain | Likeness::Likely if is_unexpected && ratio >= RATIO_IF_LIKELY => {
                Some(Confidence::Sure)
            }
            Likeness::Plain | Likeness::Likely => is_unexpected.then_some(Confidence::Doubtful),
            Likeness::Possible => {
                (column.is_closed && ratio >= RATIO_IF_POSSIBLE).then_some(Confidence::Doubtful)
            }
        }
    }
}

/// The best twin of each rare label that has one. The `declared` words are right.
fn twins<'a>(labels: &'a ColumnLabels<'a>, declared: &[String]) -> Vec<Twin<'a>> {
    let all = labels.uses.iter();
    let rare = all.filter(|(_, uses)| uses.count <= MOST_RARE_USES);
    let rare: Vec<_> = rare.collect();
    if rare.is_empty() {
        return Vec::new();
    }
    let common = CommonLabels::of(labels);
    let mut twins = Vec::new();
    for (label, uses) in rare {
        let candidates = common.twins_of(label, uses).into_iter();
        let best = candidates
            .filter(|twin| twin.common_uses >= uses.count * RATIO_IF_PLAIN)
            .max_by_key(|twin| (twin.likeness, twin.common_uses));
        if let Some(twin) = best
            && !(twin.slip.is_some() && has_declared_word(label, twin.common, declared))
        {
            twins.push(twin);
        }
    }
    twins
}

fn has_declared_word(rare: &str, common: &str, declared: &[String]) -> bool {
    let shared = lower_case_words(common);
    let own = lower_case_words(rare);
    let mut declared = declared.iter().flat_map(|entry| lower_case_words(entry));
    declared.any(|word| own.contains(&word) && !shared.contains(&word))
}

/// The labels that repeat, ready to be searched.
struct CommonLabels<'a> {
    labels: &'a ColumnLabels<'a>,
    by_skeleton: HashMap<Vec<char>, Vec<&'a str>>,
    near: NearTexts<'a>,
}

impl<'a> CommonLabels<'a> {
    fn of(labels: &'a ColumnLabels<'a>) -> Self {
        let repeated = labels.uses.iter().filter(|(_, uses)| uses.count > 1);
        let common: Vec<&str> = repeated.map(|(label, _)| label.as_str()).collect();
        let mut by_skeleton: HashMap<_, Vec<_>> = HashMap::new();
        for label in &common {
            by_skeleton.entry(skeleton(label)).or_default().push(*label);
        }
        Self {
            labels,
            by_skeleton,
            near: NearTexts::new(common),
        }
    }

    fn twins_of(&self, label: &'a str, rare: &'a LabelUses<'a>) -> Vec<Twin<'a>> {
        let origins = self.near.origins(label);
        let neighbours: HashSet<&str> = origins.iter().map(|(common, _)| *common).collect();
        let mut twins = Vec::new();
        let mut add = |common: &'a str, likeness: Option<Likeness>, slip: Option<Slip>| {
            if let Some(likeness) = likeness {
                twins.push(Twin {
                    label,
                    rare,
                    common,
                    common_uses: self.labels.uses[common].count,
                    likeness,
                    slip,
                    has_rivals: neighbours.len() > 1,
                });
            }
        };
        for common in self.by_skeleton.get(&skeleton(label)).into_iter().flatten() {
            add(common, likeness::of_forms(label, common), None);
        }
        for (common, slip) in origins {
            add(common, likeness::of_slip(label, common, slip), Some(slip));
        }
        // Swapping two characters changes both ends, so no search by an end finds it.
        if let [first, second] = label.chars().collect::<Vec<_>>()[..]
            && let Some((common, _)) = self.labels.uses.get_key_value(&format!("{second}{first}"))
            && first != second
        {
            add(
                common,
                likeness::of_slip(label, common, Slip::Swapped),
                Some(Slip::Swapped),
            );
        }
        twins
    }
}
