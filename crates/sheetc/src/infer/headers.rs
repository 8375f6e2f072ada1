//! Which headers are read as columns.

use crate::diagnostic::Col;
use crate::structure::{GuessedOutline, HeaderCell};
use crate::suggest::loose;

/// Headers that mean "memo", in their [`loose`] form.
const MEMO_NAMES: &[&str] = &["memo", "메모", "비고", "주석", "备注", "メモ"];
/// The signs with which teams start the header of a memo.
const MEMO_SIGNS: [char; 3] = ['_', '*', '#'];

/// Stands for the number in the header of numbered columns, as in `item{}`.
pub(super) const NUMBER_PLACEHOLDER: &str = "{}";

/// The headers, less those of memos and of legends beside the table.
#[derive(Default)]
pub(super) struct HeaderChoice {
    pub(super) read: Vec<ReadHeader>,
    /// Those that repeat a column's, which are mistakes and not memos.
    pub(super) repeated: Vec<Col>,
    /// Those that stand for several columns, which cannot be read.
    pub(super) spanning: Vec<String>,
}

pub(super) struct ReadHeader {
    pub(super) col: Col,
    pub(super) name: String,
}

pub(super) fn choose_headers(guess: &GuessedOutline) -> HeaderChoice {
    let mut choice = HeaderChoice::default();
    for header in guess.outline.headers.leaves() {
        let in_legend = guess
            .legends
            .iter()
            .any(|legend| legend.contains(header.col()));
        if in_legend || header.name.starts_with("##") {
            continue;
        }
        if header.spans_columns() || header.name.contains(NUMBER_PLACEHOLDER) {
            choice.spanning.push(header.name.clone());
        } else if !choice.is_memo(header) {
            choice.add(header);
        }
    }
    choice
}

impl HeaderChoice {
    fn is_memo(&self, header: &HeaderCell) -> bool {
        let name = &header.name;
        if name.starts_with("//") {
            return true;
        }
        // Some teams call their key `_id`.
        let is_key = self.read.is_empty() && loose(name).ends_with("id");
        !is_key && (name.starts_with(MEMO_SIGNS) || MEMO_NAMES.contains(&loose(name).as_str()))
    }

    fn add(&mut self, header: &HeaderCell) {
        if self.read.iter().any(|earlier| earlier.name == header.name) {
            self.repeated.push(header.col());
        } else {
            self.read.push(ReadHeader {
                col: header.col(),
                name: header.name.clone(),
            });
        }
    }
}
