//! Tells what a player reads from the names that a program does.

use super::evidence::ColumnEvidence;
use crate::sheet::Cell;

/// A name has at most this many words.
const MOST_WORDS_IN_A_NAME: usize = 3;
/// A name has at most this many characters.
const LONGEST_NAME: usize = 40;
/// Chinese and Japanese sentences have no spaces, but are longer than this.
const MOST_IDEOGRAPHS_IN_A_NAME: usize = 10;
const SENTENCE_SIGNS: [char; 9] = ['!', '?', '。', '！', '？', '…', '，', '「', '（'];

/// So many cells are enough to tell what a column holds.
const SAMPLED_CELLS: usize = 200;
/// A column of sentences has short texts too, but one cell in this many is a sentence.
const CELLS_TO_A_SENTENCE: usize = 5;

pub(in crate::infer) fn is_sentence(text: &str) -> bool {
    text.split_whitespace().count() > MOST_WORDS_IN_A_NAME
        || (text.contains(' ') && text.ends_with('.'))
        || text.contains(SENTENCE_SIGNS)
        || text.chars().count() > LONGEST_NAME
        || text.chars().filter(|c| !c.is_ascii()).count() > MOST_IDEOGRAPHS_IN_A_NAME
}

pub(super) fn holds_prose(column: &ColumnEvidence<'_>) -> bool {
    let sample: Vec<Cell<'_>> = column.filled_cells().take(SAMPLED_CELLS).collect();
    let sentences = sample.iter().filter(|cell| is_prose(&cell.shown())).count();
    let has_many = sentences * CELLS_TO_A_SENTENCE >= sample.len();
    !sample.is_empty() && (has_many || column.hint.names_prose())
}

/// A long path or identifier is no prose.
fn is_prose(text: &str) -> bool {
    is_sentence(text) && (text.contains(' ') || !text.is_ascii())
}
