//! A remark that is typed past the last header, beside a text file's first record.

use super::type_row::is_figure;
use crate::diagnostic::Col;
use crate::sheet::Row;

/// No value starts with these.
const REMARK_SIGNS: [&str; 4] = ["//", "<-", "←", "※"];

/// Whether the `first` row's cell in `beyond` is a remark, and not a value that was pushed there.
pub(super) fn ends_in_remark(first: Row<'_>, beyond: Col, next: Option<Row<'_>>) -> bool {
    let text = first.get(beyond).shown();
    let text = text.trim();
    if first.filled().any(|(col, _)| col > beyond) {
        return false;
    }
    if REMARK_SIGNS.iter().any(|sign| text.starts_with(sign)) {
        return true;
    }
    // Words cannot have been pushed out of a column of figures that still has its figure.
    let last = Col(beyond.0.saturating_sub(1));
    let is_sentence = !text.starts_with(char::is_numeric) && text.split_whitespace().count() > 1;
    is_sentence && is_figure(first.get(last)) && next.is_some_and(|it| is_figure(it.get(last)))
}
