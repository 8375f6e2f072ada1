//! Finds a lone slip in a word of three letters, such as one `Nn` among hundreds of `Non`.
//!
//! Words so short are often alike on purpose, so the check for near twins leaves them alone. Here the
//! word fills most of its column, or is a part of a longer name that is otherwise the same.

use super::lone_texts::FolderTexts;
use super::short_column::ShortColumn;
use crate::diagnostic::facts::suspicious_value::NearTwin;
use crate::spell::{Slip, is_well_known, lower_case_words};

const WORD_LENGTH: usize = 3;
/// A word that stands alone must fill most of its column, and this many cells.
const FEWEST_USES_OF_A_WORD: usize = 30;
/// A name of several words is seldom near another by chance, once it is this long.
const SHORTEST_NAME: usize = 7;
const FEWEST_USES_OF_A_NAME: usize = 4;
/// With more values than this that are used once, a new one is no surprise.
const MOST_LONE_VALUES: usize = 40;

#[derive(Clone, Copy)]
struct CountedText<'t> {
    text: &'t str,
    uses: usize,
}

pub(super) fn find(
    column: &ShortColumn<'_, '_>,
    folder: &FolderTexts<'_, '_, '_>,
) -> Option<NearTwin> {
    if column.is_reference {
        return None;
    }
    let counted = column.uses.iter().filter_map(|(id, &uses)| {
        let text = id.text().filter(|text| text.is_ascii())?;
        Some(CountedText { text, uses })
    });
    let (lone, repeated): (Vec<_>, Vec<_>) = counted.partition(|it| it.uses == 1);
    if lone.len() > MOST_LONE_VALUES {
        return None;
    }
    let all_uses = column.uses.values().sum();
    let mut usual = repeated.iter().filter(|it| it.is_usual(all_uses));
    usual.find_map(|usual| {
        let is_near = |other: &&CountedText<'_>| Slip::between(other.text, usual.text).is_some();
        // Two values near the same one are a family of codes.
        let near: Vec<_> = lone.iter().chain(&repeated).filter(is_near).collect();
        let [odd] = near[..] else {
            return None;
        };
        let is_slip =
            odd.uses == 1 && folder.is_in_one_column(odd.text) && spoils(odd.text, usual.text);
        is_slip.then(|| NearTwin {
            rare: odd.text.to_owned(),
            common: usual.text.to_owned(),
            common_rows: usual.uses,
            is_pattern: false,
        })
    })
}

impl CountedText<'_> {
    /// Capitals alone are grades and acronyms, such as `SSR` beside `SR`.
    fn is_usual(self, all_uses: usize) -> bool {
        let is_often_used = match self.text.len() {
            WORD_LENGTH => self.uses >= FEWEST_USES_OF_A_WORD && self.uses * 2 > all_uses,
            SHORTEST_NAME.. => self.uses >= FEWEST_USES_OF_A_NAME,
            _ => false,
        };
        is_often_used && self.text.contains(char::is_lowercase)
    }
}

/// Whether two texts differ in one short word, and in a way that fingers explain.
fn spoils(typed: &str, meant: &str) -> bool {
    let typed_words = lower_case_words(typed);
    let meant_words = lower_case_words(meant);
    let mut pairs = typed_words.iter().zip(&meant_words);
    let Some((typed_word, meant_word)) = pairs.find(|(typed, meant)| typed != meant) else {
        return false;
    };
    let is_likely = match Slip::between(typed_word, meant_word) {
        Some(Slip::NearLetter) => {
            typed_word.starts_with(&meant_word[..1])
                && typed_word.chars().last() == meant_word.chars().last()
        }
        Some(Slip::DroppedFirst | Slip::DroppedLast) => true,
        slip => slip.is_some_and(Slip::is_mechanical),
    };
    let stands_alone = meant.len() == WORD_LENGTH;
    is_likely
        && meant_word.len() == WORD_LENGTH
        && typed_words.len() == meant_words.len()
        && (stands_alone || (is_well_known(meant_word) && !is_well_known(typed_word)))
}
