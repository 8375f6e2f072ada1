//! Lets a header do without the bands above it, where no column asks for it by its path.

use super::binder::Matching;
use super::sheet_headers::{Respelling, bands_of, first_steps, step_count};
use crate::diagnostic::Col;
use crate::schema::Table;
use crate::structure::HeaderTree;
use crate::suggest::loose;

/// Matches a table to some headers, and also gives the paths that had to be shortened.
pub(super) fn match_shortened<'a>(
    table: &'a Table,
    tree: &'a HeaderTree,
    last_col: Col,
) -> (Matching<'a>, Vec<Respelling>) {
    let mut matching = Matching::new(table, tree, last_col, &[]);
    let shortenings = shortenings(&matching);
    if !shortenings.is_empty() {
        matching = Matching::new(table, tree, last_col, &shortenings);
    }
    (matching, shortenings)
}

/// They are in the order of the headers.
fn shortenings(matching: &Matching<'_>) -> Vec<Respelling> {
    let mut shortenings = Vec::new();
    for header in matching.headers.iter() {
        if matching.is_claimed(header) {
            continue;
        }
        let mut shorter = header.cell_starts().map(|step| header.path_from(step));
        let meant =
            shorter.find(|path| is_lacking(path, matching) || fits_a_pattern(path, matching));
        if let Some(meant) = meant {
            shortenings.push(Respelling {
                header: header.id,
                meant: meant.to_owned(),
                misspelt_step: None,
            });
        }
    }
    shortenings
}

/// Whether the table declares this path or one of its bands, and the sheet has no such header.
fn is_lacking(path: &str, matching: &Matching<'_>) -> bool {
    let declared = &matching.declared;
    let mut names = bands_of(path).chain([path]).map(loose);
    names.any(|name| declared.loosely(&name).next().is_some() && !matching.headers.has(&name))
}

fn fits_a_pattern(path: &str, matching: &Matching<'_>) -> bool {
    matching.patterns.iter().any(|sought| {
        let steps = step_count(&sought.pattern.filled(""));
        let label = sought.pattern.capture(first_steps(path, steps));
        label.is_some_and(|label| sought.placeholder.filling(label).is_some())
    })
}
