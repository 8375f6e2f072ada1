//! Finds the unknown headers that plainly stand for one that the sheet lacks.

use std::borrow::Cow;
use std::collections::HashSet;

use super::binder::Matching;
use super::misspelt_step::LackingPaths;
use super::sheet_headers::{DOT, Respelling, SheetHeader};
use crate::suggest::{Suggester, closest, loose};

/// They are in the order of the headers.
pub(super) fn respellings(matching: &Matching<'_>) -> Vec<Respelling> {
    let headers = matching.headers.iter();
    let unknown: Vec<_> = headers
        .filter(|header| matching.is_unknown(header))
        .collect();
    let missing = Suggester::new(matching.missing_names().map(Cow::Borrowed), unknown.len());
    let paths = unknown.iter().filter(|header| header.name.contains(DOT));
    let lacking = LackingPaths::of(matching, paths.count());
    let mut respellings = Vec::new();
    let mut taken = HashSet::new();
    for header in unknown {
        let mut respelling = None;
        if header.name.contains(DOT) {
            respelling = lacking.respelling(header);
        }
        if respelling.is_none() && !header.is_under_band() {
            respelling = whole_respelling(header, &missing, matching, &taken);
        }
        if let Some(respelling) = respelling
            && taken.insert(respelling.meant.clone())
        {
            respellings.push(respelling);
        }
    }
    respellings
}

/// What all of a header was meant to be, of the names that are not `taken` yet.
fn whole_respelling(
    header: &SheetHeader<'_>,
    missing: &Suggester<'_>,
    matching: &Matching<'_>,
    taken: &HashSet<String>,
) -> Option<Respelling> {
    let mut candidates = possible_meanings(&header.name, missing, matching);
    candidates.retain(|name| {
        let is_in_sheet = matching.headers.loosely(&loose(name)).next().is_some();
        !is_in_sheet && !taken.contains(name)
    });
    let meant = closest(&header.name, candidates.iter().map(String::as_str))?;
    Some(Respelling {
        header: header.id,
        meant: meant.to_owned(),
        misspelt_step: Some(0),
    })
}

/// The `missing` headers that are near, and each pattern filled with its names or else with the
/// header's numbers.
fn possible_meanings(
    header: &str,
    missing: &Suggester<'_>,
    matching: &Matching<'_>,
) -> Vec<String> {
    let mut meanings: Vec<String> = missing.near(header).map(str::to_owned).collect();
    for sought in &matching.patterns {
        let mut labels = sought.placeholder.names();
        if labels.is_empty() {
            labels = numbers_in(header);
        }
        meanings.extend(labels.iter().map(|label| sought.pattern.filled(label)));
    }
    meanings
}

fn numbers_in(text: &str) -> Vec<&str> {
    text.split(|c: char| !c.is_ascii_digit())
        .filter(|digits| !digits.is_empty())
        .collect()
}
