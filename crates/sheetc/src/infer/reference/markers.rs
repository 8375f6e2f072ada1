//! The values with which a reference says "no row", such as 0, -1 and a team's own `xx`.

use crate::infer::id_value::IdValue;
use crate::infer::words::words;
use crate::notation::hexadecimal;

/// These mean "no row" in any case of letters, and at the end of a name such as `SFX_NONE`.
const WORDS_FOR_NONE: &[&str] = &[
    "none", "null", "nul", "nil", "n/a", "empty", "invalid", "nothing", "없음", "无", "無", "空",
    "なし", "無し",
];

/// The greatest values of the small integer types, which stand for -1.
const ALL_BITS_SET: [i64; 3] = [255, 65_535, 4_294_967_295];

/// A value that is used less often than this is a wrong id, however it looks.
const FEWEST_USES: usize = 3;
/// A team's own word for none fills at least one cell in this many.
const CELLS_TO_AN_OWN_MARKER: usize = 20;
/// A word that looks like a key must fill most of its column, and this many cells. A missing row that
/// so many refer to would not have gone unnoticed.
const FEWEST_USES_OF_A_LOOK_ALIKE: usize = 10;
/// A marker is typed often, so it is short.
const LONGEST_OWN_MARKER: usize = 4;

/// Whether a value means "no row" in any team's sheets, unless a row has it for a key.
#[inline]
pub(super) fn is_common_marker(id: &IdValue<'_>) -> bool {
    match id {
        IdValue::Number(number) => matches!(number, -1 | 0),
        IdValue::Text(text) => {
            text.is_empty()
                || WORDS_FOR_NONE
                    .iter()
                    .any(|it| it.eq_ignore_ascii_case(text))
        }
    }
}

/// How a value that no row has is used in its columns.
pub(super) struct MarkerEvidence {
    pub(super) uses: usize,
    /// How many values the columns hold, repeats included.
    pub(super) all_uses: usize,
    /// Whether it has the form of the target's keys.
    pub(super) is_like_a_key: bool,
}

impl MarkerEvidence {
    pub(super) fn makes_a_marker_of(&self, id: &IdValue<'_>) -> bool {
        if is_common_marker(id) {
            return true;
        }
        let is_used_again = self.uses >= FEWEST_USES;
        let is_habit = is_used_again && self.uses * CELLS_TO_AN_OWN_MARKER >= self.all_uses;
        match id {
            IdValue::Number(number) if is_a_limit(*number) => is_used_again,
            IdValue::Number(_) => is_habit && !self.is_like_a_key && is_short(id),
            IdValue::Text(text) => {
                ends_in_none(text)
                    || is_hexadecimal_none(text)
                    || !text.contains(char::is_alphanumeric)
                    || (is_habit && !self.is_like_a_key && is_short(id))
                    || (self.fills_most_cells() && is_short(id))
            }
        }
    }

    fn fills_most_cells(&self) -> bool {
        self.uses >= FEWEST_USES_OF_A_LOOK_ALIKE && self.uses * 2 > self.all_uses
    }
}

/// Whether a number is like -2, 999 or 255.
fn is_a_limit(number: i64) -> bool {
    let is_nines = number > 9 && number.to_string().bytes().all(|digit| digit == b'9');
    number < 0 || is_nines || ALL_BITS_SET.contains(&number)
}

/// Whether a text is like `0x0` or `0xFFFF`. The second also ends a list, so once is enough.
fn is_hexadecimal_none(text: &str) -> bool {
    hexadecimal(text).is_some_and(|number| number == 0 || ALL_BITS_SET.contains(&number))
}

fn is_short(id: &IdValue<'_>) -> bool {
    id.to_string().chars().count() <= LONGEST_OWN_MARKER
}

fn ends_in_none(text: &str) -> bool {
    let last = words(text).pop();
    last.is_some_and(|word| WORDS_FOR_NONE.contains(&word.as_str()))
}
