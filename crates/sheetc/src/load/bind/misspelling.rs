//! Finds the unknown headers that plainly stand for one that the sheet lacks.

use super::binder::Matching;
use super::sheet_headers::Respelling;
use crate::suggest::{closest, loose};

pub(super) fn respellings(matching: &Matching<'_>) -> Vec<Respelling> {
    let mut respellings: Vec<Respelling> = Vec::new();
    for header in matching.headers.iter() {
        if !matching.is_unknown(header) {
            continue;
        }
        let mut candidates = possible_meanings(header.name, matching);
        candidates.retain(|name| {
            let is_in_sheet = matching.headers.loosely(&loose(name)).next().is_some();
            let is_taken = respellings.iter().any(|earlier| earlier.meant == *name);
            !is_in_sheet && !is_taken
        });
        if let Some(meant) = closest(header.name, candidates.iter().map(String::as_str)) {
            respellings.push(Respelling {
                header: header.id,
                meant: meant.to_owned(),
            });
        }
    }
    respellings
}

/// The missing headers, and each pattern filled with its names or else with the header's numbers.
fn possible_meanings(header: &str, matching: &Matching<'_>) -> Vec<String> {
    let mut meanings: Vec<String> = matching.missing_names().map(str::to_owned).collect();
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
