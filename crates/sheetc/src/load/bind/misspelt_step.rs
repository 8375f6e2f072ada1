//! Finds the one step of a header's path that keeps it from being a header that the sheet lacks.

use super::binder::Matching;
use super::sheet_headers::{DOT, Respelling, SheetHeader};
use crate::suggest::{closest, loose};

/// Each unknown path is compared with each lacking one, which past this takes too long.
const MOST_COMPARISONS: usize = 1_000_000;

/// The paths that the sheet lacks.
pub(super) struct LackingPaths(Vec<Vec<PathStep>>);

struct PathStep {
    text: String,
    loose: String,
}

impl LackingPaths {
    /// Prepares for so many `questions`.
    pub(super) fn of(matching: &Matching<'_>, questions: usize) -> Self {
        let optional = matching.optional_names.iter().map(String::as_str);
        let lacking = optional.filter(|path| !matching.headers.has(&loose(path)));
        // One element of a list may miss a path that the others have.
        let mut paths: Vec<&str> = matching.missing_names().chain(lacking).collect();
        if paths.len().saturating_mul(questions) > MOST_COMPARISONS {
            paths.clear();
        }
        Self(paths.into_iter().map(steps_of).collect())
    }

    /// What a header was meant to be, with or without the bands above it.
    pub(super) fn respelling(&self, header: &SheetHeader<'_>) -> Option<Respelling> {
        let mut starts = std::iter::once(0).chain(header.cell_starts());
        let (meant, step) = starts.find_map(|start| self.mended(header.path_from(start)))?;
        Some(Respelling {
            header: header.id,
            meant,
            misspelt_step: Some(step),
        })
    }

    /// A path that starts as a lacking one does once a step is put right, and that step.
    fn mended(&self, path: &str) -> Option<(String, usize)> {
        let typed = steps_of(path);
        let mut candidates = vec![Vec::new(); typed.len()];
        for lacking in &self.0 {
            if let Some(step) = only_difference(&typed, lacking) {
                candidates[step].push(lacking[step].text.as_str());
            }
        }
        candidates
            .into_iter()
            .enumerate()
            .find_map(|(step, names)| {
                let mut steps: Vec<&str> = path.split(DOT).collect();
                steps[step] = closest(&typed[step].text, names)?;
                Some((steps.join("."), step))
            })
    }
}

fn steps_of(path: &str) -> Vec<PathStep> {
    let steps = path.split(DOT).map(|text| PathStep {
        text: text.to_owned(),
        loose: loose(text),
    });
    steps.collect()
}

fn only_difference(typed: &[PathStep], lacking: &[PathStep]) -> Option<usize> {
    let typed = typed.get(..lacking.len())?;
    let mut different = (0..lacking.len()).filter(|at| typed[*at].loose != lacking[*at].loose);
    let first = different.next()?;
    different.next().is_none().then_some(first)
}
