//! One header of a numbered series that differs from the rest, as `lever3` does among `level1`,
//! `level2` and `level4`. It needs no dictionary, so it holds in any language.

use std::collections::{BTreeMap, HashMap};

use super::names::JudgedName;
use crate::spell::{Confidence, Correction, Slip, is_well_known, lower_case_words};

/// Fewer headers than this are no series.
const FEWEST_MEMBERS: usize = 2;
/// Names with fewer characters than this differ by one on purpose, as `x1` and `y2` do.
const SHORTEST_NAME: usize = 3;
/// Each lone header is compared with each series, so a table with more series is passed over.
const MOST_SERIES: usize = 200;
/// Stands for the number in the name of a series.
const NUMBER: char = '\0';

/// A header with a number in it.
struct Member<'a> {
    /// Its position among all the headers.
    at: usize,
    digits: &'a str,
    number: u32,
}

/// The corrections of such headers, by their positions. The `declared` words are right.
pub(super) fn odd_members(
    headers: &[JudgedName<'_>],
    declared: &[String],
) -> HashMap<usize, Correction> {
    let mut corrections = HashMap::new();
    let mut first = 0;
    for table in headers.chunk_by(|a, b| a.table.map(|t| t.id) == b.table.map(|t| t.id)) {
        let groups = by_series(table, first);
        first += table.len();
        let (lone, series): (Vec<_>, Vec<_>) = groups
            .iter()
            .partition(|(_, members)| members.len() < FEWEST_MEMBERS);
        if series.len() > MOST_SERIES {
            continue;
        }
        for (name, members) in lone {
            let member = &members[0];
            let correction = series
                .iter()
                .filter(|(_, others)| has_room_for(others, member))
                .find_map(|(meant, _)| correction(name, meant, member));
            if let Some(correction) = correction
                && !is_declared(&correction.misspelt, declared)
            {
                corrections.insert(member.at, correction);
            }
        }
    }
    corrections
}

/// The numbered headers, by their text with [`NUMBER`] in place of their last number.
fn by_series<'a>(headers: &'a [JudgedName<'_>], first: usize) -> BTreeMap<String, Vec<Member<'a>>> {
    let mut series: BTreeMap<String, Vec<Member<'a>>> = BTreeMap::new();
    for (offset, header) in headers.iter().enumerate() {
        let text = header.text.trim();
        let up_to_end = text.trim_end_matches(|c: char| !c.is_ascii_digit());
        let before = up_to_end.trim_end_matches(|c: char| c.is_ascii_digit());
        let digits = &up_to_end[before.len()..];
        if let Ok(number) = digits.parse() {
            let name = format!("{before}{NUMBER}{}", &text[up_to_end.len()..]);
            let at = first + offset;
            let members = series.entry(name).or_default();
            members.push(Member { at, digits, number });
        }
    }
    series
}

/// Whether a series lacks the number of a header, and has the one before or after it.
fn has_room_for(series: &[Member<'_>], header: &Member<'_>) -> bool {
    let distances = series
        .iter()
        .map(|other| other.number.abs_diff(header.number));
    distances.min() == Some(1)
}

fn correction(typed: &str, meant: &str, member: &Member<'_>) -> Option<Correction> {
    let slip = Slip::between(&typed.to_lowercase(), &meant.to_lowercase())?;
    let letters = meant.chars().filter(|c| c.is_alphabetic()).count();
    if letters < SHORTEST_NAME {
        return None;
    }
    let meant_words = lower_case_words(meant);
    let mut misspelt = lower_case_words(typed);
    misspelt.retain(|word| !meant_words.contains(word));
    let is_telling = match &misspelt[..] {
        // Only a separator differs.
        [] if typed.is_ascii() => return None,
        // One character of Chinese or Korean is a word, and may be meant.
        [] => slip.is_mechanical(),
        [word] if word.len() < SHORTEST_NAME => return None,
        [word] => slip.is_mechanical() || (slip == Slip::NearLetter && !is_well_known(word)),
        _ => slip.is_mechanical(),
    };
    if misspelt.is_empty() {
        misspelt.push(typed.replace(NUMBER, ""));
    }
    Some(Correction {
        name: meant.replace(NUMBER, member.digits),
        misspelt,
        confidence: if is_telling {
            Confidence::Sure
        } else {
            Confidence::Doubtful
        },
    })
}

pub(super) fn is_declared(words: &[String], declared: &[String]) -> bool {
    declared.iter().any(|entry| {
        words.contains(entry)
            || lower_case_words(entry)
                .iter()
                .any(|word| words.contains(word))
    })
}
