//! One header that differs from the header in the same place of another table, as `damage/secon`
//! does where a second sheet of weapons has `damage/second` between the same neighbours.

use std::collections::HashMap;

use super::names::JudgedName;
use super::series::is_declared;
use crate::spell::{Confidence, Correction, Slip, is_listed, lower_case_words};

/// Shorter words are abbreviations, which differ by a letter on purpose.
const SHORTEST_WORD: usize = 5;
/// Each header in a place is compared with the others there, so a place with more is passed over.
const MOST_RIVALS: usize = 50;

/// A place in a row of headers.
#[derive(PartialEq, Eq, Hash)]
struct Neighbours<'a> {
    before: Option<&'a str>,
    after: Option<&'a str>,
}

/// The corrections of such headers, by their positions. The `declared` words are right.
pub(super) fn odd_siblings(
    headers: &[JudgedName<'_>],
    declared: &[String],
) -> HashMap<usize, Correction> {
    let mut uses: HashMap<&str, usize> = HashMap::new();
    let mut places: HashMap<Neighbours<'_>, Vec<usize>> = HashMap::new();
    for (at, header) in headers.iter().enumerate() {
        *uses.entry(&header.text).or_default() += 1;
        places.entry(neighbours(headers, at)).or_default().push(at);
    }
    let mut corrections = HashMap::new();
    for rivals in places.values().filter(|it| it.len() <= MOST_RIVALS) {
        for &at in rivals {
            let typed = &*headers[at].text;
            let mut others = rivals.iter().map(|other| &*headers[*other].text);
            if uses[typed] == 1
                && let Some(correction) = others.find_map(|it| correction(typed, it, uses[it]))
                && !is_declared(&correction.misspelt, declared)
            {
                corrections.insert(at, correction);
            }
        }
    }
    corrections
}

fn neighbours<'a>(headers: &'a [JudgedName<'_>], at: usize) -> Neighbours<'a> {
    let table_of = |header: &JudgedName<'_>| header.table.map(|table| table.id);
    let text_at = |offset: isize| {
        let other = headers.get(at.checked_add_signed(offset)?)?;
        (table_of(other) == table_of(&headers[at])).then_some(&*other.text)
    };
    Neighbours {
        before: text_at(-1),
        after: text_at(1),
    }
}

/// Of two headers that are a slip apart, the right one is in the dictionary or in several tables.
fn correction(typed: &str, meant: &str, meant_uses: usize) -> Option<Correction> {
    Slip::between(&typed.to_lowercase(), &meant.to_lowercase())?;
    let mut pairs = lower_case_words(typed)
        .into_iter()
        .zip(lower_case_words(meant));
    let (typed_word, meant_word) = pairs.find(|(typed, meant)| typed != meant)?;
    let slip = Slip::between(&typed_word, &meant_word)?;
    let is_likely = if is_listed(&meant_word) {
        slip != Slip::AddedAtAnEnd
    } else {
        slip.is_mechanical() && meant_uses > 1
    };
    let is_slip = is_likely && meant_word.len() >= SHORTEST_WORD && !is_listed(&typed_word);
    is_slip.then(|| Correction {
        name: meant.to_owned(),
        misspelt: vec![typed_word],
        confidence: Confidence::Sure,
    })
}
