//! What shows that a value that no row has, or the key that it was to find, is a slip of the hand.

use super::chance::FIRST_TELLING_NUMBER;
use super::keystroke::{is_slip_of, keys_near};
use super::misses::{ValueUses, is_like_a_key, is_meant_by_misplaced_key};
use super::spread::is_far_slip;
use super::target::ReferenceTarget;
use crate::infer::id_value::IdValue;

/// In bytes. A shorter code is one key-stroke from some key by chance.
const SHORTEST_DISTINCTIVE: usize = 5;
/// Among fewer keys, it means little that all but one are used.
const FEWEST_USED_KEYS: usize = 4;

/// In bits, for a long text that is one key-stroke from a key.
const A_MISSPELT_WORD: f64 = 3.0;
/// For a key that breaks its table's order just where the value would keep it.
const A_MISPLACED_KEY: f64 = 5.0;
/// For a number that is one key-stroke from a key, and longer or shorter than all of them.
const A_MISSHAPEN_NUMBER: f64 = 4.0;
/// For one that has as many digits as a key may, but lies well past the last, and is used once.
const A_FAR_NUMBER: f64 = 3.0;
/// With any of those, if the key is the only one that the column does not use.
const THE_ONLY_UNUSED_KEY: f64 = 7.0;

#[derive(Clone, Copy, Default)]
pub(super) struct SlipSigns {
    /// The value may be a slip of some key.
    pub(super) is_near_a_key: bool,
    /// A key that the column does not use may be a slip of the value.
    pub(super) is_near_an_unused_key: bool,
    pub(super) is_misspelt_word: bool,
    pub(super) has_misplaced_key: bool,
    is_misshapen_number: bool,
    is_far_number: bool,
    leaves_one_key_unused: bool,
}

impl SlipSigns {
    pub(super) fn of<'a>(
        id: &IdValue<'a>,
        uses: &ValueUses<'a>,
        targets: &[&ReferenceTarget<'a>],
    ) -> Self {
        let mut signs = Self::default();
        // Between them, several tables have a key near any small number.
        let is_near_by_chance = targets.len() > 1
            && id
                .number()
                .is_some_and(|number| number < FIRST_TELLING_NUMBER);
        for target in targets {
            for key in keys_near(id, &target.ids) {
                let is_unused = !uses.contains_key(key);
                let is_value_wrong = is_slip_of(id, key);
                let is_key_wrong = is_unused && !is_near_by_chance && is_slip_of(key, id);
                signs.is_near_a_key |= is_value_wrong;
                signs.is_near_an_unused_key |= is_key_wrong;
                signs.is_misspelt_word |= (is_value_wrong || is_key_wrong)
                    && (is_distinctive(id) || is_distinctive(key))
                    && !is_kin(id, key);
                // The value itself is one of the uses, and stands for the key.
                signs.leaves_one_key_unused |=
                    is_unused && uses.len() == target.ids.len() && uses.len() > FEWEST_USED_KEYS;
            }
        }
        signs.has_misplaced_key = is_meant_by_misplaced_key(id, uses, targets);
        signs.is_misshapen_number =
            signs.is_near_a_key && id.number().is_some() && !is_like_a_key(id, targets);
        signs.is_far_number =
            uses.get(id) == Some(&1) && targets.iter().all(|target| is_far_slip(id, target));
        signs
    }

    /// What they say for the reference, if the value is the only one that is not found.
    pub(super) fn bits(self) -> f64 {
        let slip = if self.has_misplaced_key {
            A_MISPLACED_KEY
        } else if self.is_misshapen_number {
            A_MISSHAPEN_NUMBER
        } else if self.is_misspelt_word {
            A_MISSPELT_WORD
        } else if self.is_far_number {
            A_FAR_NUMBER
        } else {
            return 0.0;
        };
        if self.leaves_one_key_unused {
            slip + THE_ONLY_UNUSED_KEY
        } else {
            slip
        }
    }
}

/// Whether a text is too long to be near a key by chance.
pub(super) fn is_distinctive(id: &IdValue<'_>) -> bool {
    id.text()
        .is_some_and(|text| text.len() >= SHORTEST_DISTINCTIVE)
}

/// `Very Hard` is a label for `VeryHard`, and `boss_24` is the one after `boss_23`. But
/// `boss_` is cut short.
fn is_kin(id: &IdValue<'_>, key: &IdValue<'_>) -> bool {
    let is_cut_short = |id: &IdValue<'_>| id.text().is_some_and(|text| text.ends_with(['_', '-']));
    letters(id) == letters(key) && is_cut_short(id) == is_cut_short(key)
}

fn letters(id: &IdValue<'_>) -> String {
    let mut letters = id.to_string().to_lowercase();
    letters.retain(char::is_alphabetic);
    letters
}
