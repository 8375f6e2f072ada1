//! Rows above the data that give each column a setting: its export flag, its unit or its default.

use super::cell_kind::{EMPTY_MARKERS, is_identifier, is_word};
use crate::diagnostic::Col;
use crate::sheet::{Cell, Row};
use crate::structure::type_row::{is_figure, is_plainly_types};

/// Who gets a column, or what it is to its table.
const FLAGS: &[&str] = &[
    "c",
    "s",
    "cs",
    "sc",
    "client",
    "server",
    "both",
    "all",
    "common",
    "key",
    "pk",
    "primary",
    "클라",
    "클라이언트",
    "서버",
    "공용",
    "공통",
    "客户端",
    "服务器",
    "服务端",
    "前端",
    "后端",
    "前后端",
    "主键",
];

/// These are flags only beside those above.
const WEAK_FLAGS: &[&str] = &[
    "a", "b", "e", "n", "x", "no", "none", "skip", "ignore", "design", "editor", "index", "unique",
];

/// A row may start with a label of its own, such as `export`, if it has so many flags.
const FEWEST_FLAGS_AFTER_A_LABEL: usize = 3;

const UNIT_LABELS: &[&str] = &["unit", "units", "단위", "单位", "単位"];
const DEFAULT_LABELS: &[&str] = &[
    "default",
    "defaults",
    "기본값",
    "默认",
    "默认值",
    "デフォルト",
];

/// How far below a row of figures the names or the types may still come.
const MOST_ROWS_TO_NAMES: usize = 2;

fn is_one_of(text: &str, words: &[&str]) -> bool {
    words.iter().any(|it| text.trim().eq_ignore_ascii_case(it))
}

/// Whether a text is like `cs`, `client` or `c,s`.
pub(super) fn is_flag(text: &str) -> bool {
    let mut parts = text.split([',', '/', '|', '+', '&', ';']);
    parts.all(|part| is_one_of(part, FLAGS))
}

fn says_nothing(cell: Cell<'_>) -> bool {
    cell.is_blank() || EMPTY_MARKERS.contains(&cell.shown().trim())
}

/// Whether a row holds export flags as words, such as `c`, `s` and `cs`.
pub(super) fn is_flags(row: Row<'_>) -> bool {
    let cells = || row.filled().map(|(_, cell)| cell);
    let may_be_flag = |cell: Cell<'_>| {
        let text = cell.shown();
        is_flag(&text) || is_one_of(&text, WEAK_FLAGS) || says_nothing(cell)
    };
    let flags = cells().filter(|cell| is_flag(&cell.shown())).count();
    let may_have_label = flags >= FEWEST_FLAGS_AFTER_A_LABEL;
    let is_key_mark = cells().all(|cell| is_one_of(&cell.shown(), &["key", "pk"]));
    (flags > 1 || (flags == 1 && is_key_mark))
        && cells().skip(usize::from(may_have_label)).all(may_be_flag)
}

/// Whether a row has no key, and something other than figures over numeric columns alone.
pub(super) fn is_units(row: Row<'_>, key: Col, numeric: &[Col]) -> bool {
    let label = row.get(key);
    let units = || {
        let cells = row.filled();
        cells.filter(|(col, cell)| *col != key && !says_nothing(*cell))
    };
    (says_nothing(label) || is_one_of(&label.shown(), UNIT_LABELS))
        && units().next().is_some()
        && units().all(|(col, cell)| {
            numeric.binary_search(&col).is_ok() && matches!(cell, Cell::Text(_)) && !is_figure(cell)
        })
}

/// Whether a row is like `2,2,2` or `0,,FALSE`, or numbers the columns. A record may be so too.
pub(super) fn is_digits(row: Row<'_>) -> bool {
    let is_digit = |cell: Cell<'_>| {
        let text = cell.shown();
        (is_figure(cell) && text.trim().len() == 1)
            || says_nothing(cell)
            || is_one_of(&text, &["false"])
    };
    let mut numbered = row.filled().zip(1_usize..);
    row.filled().count() > 1
        && (row.filled().all(|(_, cell)| is_digit(cell))
            || numbered.all(|((_, cell), number)| cell.shown() == number.to_string()))
}

/// Whether the row at a position holds flags or defaults as figures, and so is no record.
pub(super) fn is_figure_settings(top: &[Row<'_>], at: usize, numeric: &[Col]) -> bool {
    let row = top[at];
    let above = &top[..at];
    let below = &top[at + 1..];
    let is_labelled = row.filled().next().is_some_and(|(col, cell)| {
        numeric.contains(&col) && is_one_of(&cell.shown(), DEFAULT_LABELS)
    });
    if is_labelled && at > 0 {
        return true;
    }
    if !is_digits(row) {
        return false;
    }
    let mut next = below.iter().take(MOST_ROWS_TO_NAMES);
    if next.any(|next| is_plainly_types(*next) || are_names_over(*next, numeric, above)) {
        return true;
    }
    let types = above.iter().find(|row| is_plainly_types(**row));
    let lacks_key = types
        .and_then(|types| types.filled().next())
        .is_some_and(|(key, _)| row.get(key).is_blank());
    lacks_key || (at > 0 && has_figure_over_words(row, below))
}

/// Whether a row names every numeric column, and is no repeat of the headers `above`.
fn are_names_over(row: Row<'_>, numeric: &[Col], above: &[Row<'_>]) -> bool {
    let names = row.filled().filter(|(_, cell)| is_identifier(*cell));
    let is_repeat = above.iter().any(|other| other.filled().eq(row.filled()));
    let has_names_above = above.iter().any(|other| {
        !is_plainly_types(*other) && other.filled().all(|(_, cell)| is_identifier(cell))
    });
    !numeric.is_empty()
        && !is_repeat
        && !has_names_above
        && numeric.iter().all(|col| is_word(row.get(*col)))
        && names.count() * 2 >= row.filled().count()
}

/// A record that stands for nothing has zeros where others have words, so those do not count.
fn has_figure_over_words(row: Row<'_>, below: &[Row<'_>]) -> bool {
    let holds_words = |col: Col| {
        let mut cells = below.iter().map(|row| row.get(col));
        below.len() > 1 && cells.all(is_word)
    };
    row.filled()
        .any(|(col, cell)| is_figure(cell) && cell.shown() != "0" && holds_words(col))
}
