//! What a table's keys look like, which tells a broken reference from an id of another game.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use crate::infer::id_value::{IdSet, IdValue};

/// The form is that of this many keys, spread over the table.
const KEYS_LOOKED_AT: usize = 200;
/// A few keys may start alike by chance.
const FEWEST_KEYS_WITH_A_PREFIX: usize = 5;
/// So many first characters make a prefix, such as a mod's.
const PREFIX_LENGTH: usize = 3;
/// Keys have a prefix though one in this many lacks it.
const KEYS_TO_AN_EXCEPTION: usize = 6;

/// Any id may have this between its words, though no key happens to.
const WORD_JOINER: char = '_';

pub(super) struct KeyForm {
    /// In characters, of all but the shortest few.
    shortest_text: Option<usize>,
    prefix: Option<String>,
    /// The characters in its texts that are neither letters nor digits.
    signs: BTreeSet<char>,
    /// Those of the signs with which a text starts.
    first_signs: BTreeSet<char>,
    is_all_ascii: bool,
    /// How many digits the numbers have.
    digits: Option<RangeInclusive<u32>>,
}

impl KeyForm {
    pub(super) fn of(ids: &IdSet<'_>, sorted_numbers: &[i64]) -> Self {
        let step = ids.len().div_ceil(KEYS_LOOKED_AT).max(1);
        let spread = (0..ids.len()).step_by(step).map(|at| &ids[at]);
        let texts: Vec<&str> = spread.filter_map(IdValue::text).collect();
        let mut lengths: Vec<usize> = texts.iter().map(|text| text.chars().count()).collect();
        lengths.sort_unstable();
        let ends = sorted_numbers.first().zip(sorted_numbers.last());
        Self {
            shortest_text: lengths.get(lengths.len() / KEYS_TO_AN_EXCEPTION).copied(),
            prefix: common_prefix(&texts),
            signs: texts.iter().flat_map(|text| signs_in(text)).collect(),
            first_signs: texts.iter().filter_map(|text| first_sign(text)).collect(),
            is_all_ascii: texts.iter().all(|text| text.is_ascii()),
            // The numbering may go on, from 99 to 100.
            digits: ends.map(|(least, most)| digits(*least)..=digits(most.saturating_mul(2))),
        }
    }

    pub(super) fn fits(&self, id: &IdValue<'_>) -> bool {
        match id {
            IdValue::Number(number) => {
                let known = self.digits.as_ref();
                known.is_some_and(|known| known.contains(&digits(*number)))
            }
            IdValue::Text(text) => {
                let length = text.chars().count();
                self.shortest_text.is_some_and(|least| length >= least)
                    && self.prefix.as_ref().is_none_or(|it| text.starts_with(it))
            }
        }
    }

    /// Whether an id starts with a sign that no key starts with, as one that is commented out does.
    pub(super) fn lacks_first_sign_of(&self, id: &IdValue<'_>) -> bool {
        let sign = id.text().and_then(first_sign);
        sign.is_some_and(|sign| !self.first_signs.contains(&sign))
    }

    /// Whether an id has a sign or a script that no key has.
    pub(super) fn lacks_notation_of(&self, id: &IdValue<'_>) -> bool {
        let Some(text) = id.text() else {
            return false;
        };
        let is_foreign = |sign| sign != WORD_JOINER && !self.signs.contains(&sign);
        signs_in(text).any(is_foreign) || (self.is_all_ascii && !text.is_ascii())
    }
}

fn signs_in(text: &str) -> impl Iterator<Item = char> {
    text.chars().filter(|c| !c.is_alphanumeric())
}

fn first_sign(text: &str) -> Option<char> {
    text.chars().next().filter(|c| !c.is_alphanumeric())
}

pub(super) fn digits(number: i64) -> u32 {
    number.max(1).ilog10() + 1
}

fn common_prefix(texts: &[&str]) -> Option<String> {
    if texts.len() < FEWEST_KEYS_WITH_A_PREFIX {
        return None;
    }
    // What most of them start with, the middle one starts with too.
    let mut sorted = texts.to_vec();
    sorted.sort_unstable();
    let middle = sorted[sorted.len() / 2];
    let prefix: String = middle.chars().take(PREFIX_LENGTH).collect();
    let others = texts.iter().filter(|text| !text.starts_with(&prefix));
    (others.count() * KEYS_TO_AN_EXCEPTION <= texts.len()).then_some(prefix)
}
