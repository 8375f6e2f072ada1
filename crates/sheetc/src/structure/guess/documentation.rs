//! Tells a table from a page of notes.

use super::cell_kind::{is_id_header, is_identifier};
use super::comment_markers::usual_marker;
use super::gloss::is_glossed_name;
use crate::diagnostic::facts::skipped_row::NotATable;
use crate::sheet::{Cell, Row, may_be_plain_text};

/// A header with more words or characters than these is a sentence.
const MOST_WORDS_IN_A_HEADER: usize = 5;
const MOST_CHARS_IN_A_HEADER: usize = 60;

/// A cell with more words than this is prose.
const MOST_WORDS_IN_A_VALUE: usize = 3;

pub(super) fn check_is_table(headers: Row<'_>, data: &[Row<'_>]) -> Result<(), NotATable> {
    let has_one_header = headers.filled().count() == 1;
    if data.is_empty() && is_empty_table(headers) {
        return Ok(());
    }
    if has_many_sentences(headers) || headers.starts_plain_text(data) {
        return Err(NotATable::Documentation);
    }
    if has_one_header && (data.is_empty() || is_mostly_prose(data)) {
        return Err(NotATable::Documentation);
    }
    if has_one_header && is_mostly_headerless(headers, data) {
        return Err(NotATable::MostlyHeaderless);
    }
    Ok(())
}

/// Whether headers with nothing under them are plainly a table's. One word alone may be a tab's title.
fn is_empty_table(headers: Row<'_>) -> bool {
    let cells = || headers.filled().map(|(_, cell)| cell);
    let is_sheet_file = headers.grid.sheet.is_none() && !may_be_plain_text(&headers.grid.file);
    let has_id = cells().any(|cell| is_id_header(&cell.shown()));
    let has_tabs = headers.grid.delimiter == Some('\t') && cells().count() > 1;
    (has_tabs && !has_many_sentences(headers))
        || ((is_sheet_file || has_id) && cells().all(is_identifier))
}

/// Whether more than a third of the headers are sentences.
fn has_many_sentences(headers: Row<'_>) -> bool {
    let cells = headers.filled().map(|(_, cell)| cell);
    let sentences = cells.filter(|cell| is_sentence(*cell) && !is_glossed_name(&cell.shown()));
    sentences.count() * 3 > headers.filled().count()
}

pub(super) fn is_sentence(header: Cell<'_>) -> bool {
    count_words(header) > MOST_WORDS_IN_A_HEADER
        || header.shown().chars().count() > MOST_CHARS_IN_A_HEADER
}

fn is_mostly_prose(rows: &[Row<'_>]) -> bool {
    let has_prose = |row: &&Row<'_>| {
        row.filled()
            .any(|(_, cell)| count_words(cell) > MOST_WORDS_IN_A_VALUE)
    };
    let live = || rows.iter().filter(|row| usual_marker(**row).is_none());
    live().filter(has_prose).count() * 2 > live().count()
}

fn is_mostly_headerless(headers: Row<'_>, data: &[Row<'_>]) -> bool {
    let cols = || data.iter().flat_map(|row| row.filled()).map(|(col, _)| col);
    let under_a_header = cols().filter(|col| !headers.get(*col).is_blank());
    under_a_header.count() * 2 < cols().count()
}

fn count_words(cell: Cell<'_>) -> usize {
    cell.shown().split_whitespace().count()
}
