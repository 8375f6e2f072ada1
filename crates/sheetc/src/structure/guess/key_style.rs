//! How the cells of a table's first column are written, so that a word which is no key stands out.

use std::collections::HashMap;

use crate::sheet::Cell;
use crate::structure::type_row::is_figure;

/// So many keys show how they are written.
const SAMPLED_KEYS: usize = 1000;

/// A style is usual if at least one key in so many has it.
const KEYS_TO_A_USUAL_ONE: usize = 20;

/// What people type to remind themselves of something.
const REMINDERS: &[&str] = &[
    "todo",
    "tbd",
    "fixme",
    "wip",
    "note",
    "memo",
    "test",
    "temp",
    "tmp",
    "check",
    "delete",
    "메모",
    "임시",
    "테스트",
    "확인",
    "수정",
    "待定",
    "测试",
    "备注",
    "メモ",
    "テスト",
];

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum KeyStyle {
    Figure,
    Text {
        start: Start,
        has_space: bool,
        /// Whether it has a digit or an underscore, as codes do.
        is_code: bool,
    },
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Start {
    Capital,
    SmallLetter,
    /// A digit, or a letter of a script that has no capitals.
    Uncased,
    Sign,
}

impl KeyStyle {
    fn of(cell: Cell<'_>) -> Self {
        if is_figure(cell) {
            return Self::Figure;
        }
        let shown = cell.shown();
        let text = shown.trim();
        let start = match text.chars().next() {
            Some(c) if c.is_uppercase() => Start::Capital,
            Some(c) if c.is_lowercase() => Start::SmallLetter,
            Some(c) if c.is_alphanumeric() => Start::Uncased,
            _ => Start::Sign,
        };
        Self::Text {
            start,
            has_space: text.contains(' '),
            is_code: text.contains(|c: char| c.is_ascii_digit() || c == '_'),
        }
    }
}

/// How many keys are written in each style.
pub(crate) struct KeyStyles(HashMap<KeyStyle, usize>);

impl KeyStyles {
    pub(crate) fn of<'a>(keys: impl Iterator<Item = Cell<'a>>) -> Self {
        let mut counts = HashMap::new();
        for key in keys.filter(|key| !key.is_blank()).take(SAMPLED_KEYS) {
            *counts.entry(KeyStyle::of(key)).or_default() += 1;
        }
        Self(counts)
    }

    pub(crate) fn is_usual(&self, cell: Cell<'_>) -> bool {
        let alike = self.0.get(&KeyStyle::of(cell));
        alike.is_some_and(|alike| alike * KEYS_TO_A_USUAL_ONE >= self.0.values().sum())
    }
}

/// Whether a text is a question, or has a word such as `TODO` in it.
pub(super) fn is_reminder(text: &str) -> bool {
    let mut words = text.split(|c: char| !c.is_alphanumeric());
    text.contains(['?', '？', '!'])
        || words.any(|word| REMINDERS.iter().any(|it| word.eq_ignore_ascii_case(it)))
}
