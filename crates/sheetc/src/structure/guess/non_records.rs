//! Which kinds of rows that are no records a sheet has.
//!
//! A lone word may also be a half-typed record, and `Average` a difficulty. So a kind is skipped only
//! where the rest of the sheet bears it out.

use super::cell_kind::is_id_header;
use super::key_style::{KeyStyles, is_reminder};
use crate::diagnostic::Col;
use crate::diagnostic::facts::non_record_rows::NonRecord;
use crate::sheet::{Cell, Row};
use crate::structure::non_record::{filled_in, is_total_label, kind_of};
use crate::structure::outline::Outline;

/// A heading with more words is a remark.
const MOST_WORDS_IN_A_HEADING: usize = 6;
/// A heading that is the only one in its sheet must be shorter still, to be told from a note.
const MOST_WORDS_IN_A_SOLE_HEADING: usize = 2;
/// Where records fill so many columns, a row with nothing but a name is no record.
const FEWEST_COLUMNS_OF_A_WIDE_RECORD: usize = 6;
/// Fewer records do not show what a record looks like.
const FEWEST_RECORDS: usize = 2;
/// One row with no key is a slip. A dragged formula fills several.
const FEWEST_FILLER_ROWS: usize = 2;
/// A sum or an average may be shown rounded by so much of its value.
const ROUNDING: f64 = 0.001;

/// `read` are the table's columns, in order.
pub(crate) fn guess_non_records(outline: &Outline, read: &[Col]) -> Vec<NonRecord> {
    let Some(rows) = SortedRows::of(outline, read) else {
        return Vec::new();
    };
    let mut kinds = NonRecord::ALL.to_vec();
    kinds.retain(|kind| match kind {
        NonRecord::Heading => rows.has_headings(),
        NonRecord::Total => rows.has_totals(),
        NonRecord::End => rows.has_end(),
        NonRecord::Filler => rows.has_filler(),
    });
    kinds
}

struct SortedRows<'a> {
    read: &'a [Col],
    records: Vec<Row<'a>>,
    others: Vec<(NonRecord, Row<'a>)>,
    has_id_header: bool,
}

impl<'a> SortedRows<'a> {
    /// `None` if every row is a record, or too few are.
    fn of(outline: &'a Outline, read: &'a [Col]) -> Option<Self> {
        let live = outline
            .body()
            .filter(|row| outline.comment_marker(*row).is_none());
        let others: Vec<_> = live
            .clone()
            .filter_map(|row| Some((kind_of(row, read)?, row)))
            .collect();
        if others.is_empty() || outline.grid.is_transposed() {
            return None;
        }
        let records: Vec<Row<'a>> = live
            .filter(|row| filled_in(*row, read).next().is_some() && kind_of(*row, read).is_none())
            .collect();
        let first_header = outline.headers.over(read[0]).last()?;
        (records.len() >= FEWEST_RECORDS).then(|| Self {
            read,
            records,
            others,
            has_id_header: is_id_header(&first_header.name),
        })
    }

    fn of_kind(&self, kind: NonRecord) -> impl Iterator<Item = Row<'a>> {
        let own = self.others.iter().filter(move |(own, _)| *own == kind);
        own.map(|(_, row)| *row)
    }

    fn key(&self, row: Row<'a>) -> Cell<'a> {
        row.get(self.read[0])
    }

    fn key_styles(&self) -> KeyStyles {
        KeyStyles::of(self.records.iter().map(|row| self.key(*row)))
    }

    /// One record may follow, so that a stray row at the very end changes nothing.
    fn is_at_the_end(&self, row: Row<'_>) -> bool {
        self.records[self.records.len() - FEWEST_RECORDS].at < row.at
    }

    fn has_records_below(&self, row: Row<'_>) -> bool {
        self.records.last().is_some_and(|last| row.at < last.at)
    }

    fn has_headings(&self) -> bool {
        let styles = self.key_styles();
        let (like_keys, unlike_keys): (Vec<Row<'a>>, Vec<Row<'a>>) = self
            .of_kind(NonRecord::Heading)
            .partition(|row| self.may_be_a_record(*row, &styles));
        let headings: Vec<_> = unlike_keys
            .iter()
            .filter(|row| self.has_records_below(**row))
            .map(|row| self.key(*row).shown())
            .filter(|text| count_words(text) <= MOST_WORDS_IN_A_HEADING && !is_reminder(text))
            .collect();
        // The rows that hold only a key would be skipped too. One of them may be a slip.
        match headings.as_slice() {
            [] => false,
            [only] => like_keys.is_empty() && is_title(only),
            _ => like_keys.len() <= 1,
        }
    }

    fn may_be_a_record(&self, lone: Row<'a>, styles: &KeyStyles) -> bool {
        let key = self.key(lone);
        let is_wide =
            filled_in(self.records[0], self.read).count() >= FEWEST_COLUMNS_OF_A_WIDE_RECORD;
        let is_name_of_nothing = is_wide && !self.has_id_header && is_plain_words(&key.shown());
        styles.is_usual(key) && !is_name_of_nothing
    }

    fn has_end(&self) -> bool {
        let mut markers = self.of_kind(NonRecord::End);
        markers.any(|row| self.is_at_the_end(row))
    }

    /// Where records take several rows, a row with no key is an element of a list.
    fn has_filler(&self) -> bool {
        let keyless = self.records.iter().filter(|row| self.key(**row).is_blank());
        let (trailing, inner): (Vec<Row<'a>>, Vec<Row<'a>>) = self
            .of_kind(NonRecord::Filler)
            .partition(|row| self.is_at_the_end(*row));
        let has_an_error = |row: &Row<'a>| {
            filled_in(*row, self.read)
                .any(|cell| matches!(cell, Cell::Error(_) | Cell::Uncalculated))
        };
        let are_formulas = trailing.iter().chain(&inner).any(has_an_error);
        keyless.count() <= 1
            && (are_formulas
                || (trailing.len() >= FEWEST_FILLER_ROWS && trailing.len() > inner.len()))
    }

    fn has_totals(&self) -> bool {
        let styles = self.key_styles();
        self.of_kind(NonRecord::Total).any(|row| {
            let has_label = filled_in(row, self.read).any(is_total_label);
            let key = self.key(row);
            let is_no_key = key.is_blank() || !styles.is_usual(key);
            let leaves_gaps = self.is_at_the_end(row) && self.lacks_a_usual_cell(row);
            (has_label && (is_no_key || leaves_gaps)) || self.adds_up(row)
        })
    }

    fn lacks_a_usual_cell(&self, row: Row<'a>) -> bool {
        let is_usual = |col: &&Col| self.records.iter().all(|it| !it.get(**col).is_blank());
        let mut blank = self.read.iter().filter(|col| row.get(**col).is_blank());
        blank.any(|col| is_usual(&col))
    }

    /// Whether most of a last row's figures are the sums of their columns or, under a label, their averages.
    fn adds_up(&self, row: Row<'a>) -> bool {
        if !self.is_at_the_end(row) {
            return false;
        }
        let has_label = filled_in(row, self.read).any(is_total_label);
        let mut figures = 0;
        let mut matches = 0;
        for col in self.read {
            let Some(stated) = number_in(row.get(*col)) else {
                continue;
            };
            let values = self.records.iter().filter_map(|it| number_in(it.get(*col)));
            let sum: f64 = values.clone().sum();
            let average = sum / values.count() as f64;
            let is_near =
                |value: f64| stated != 0.0 && ((value - stated) / stated).abs() <= ROUNDING;
            figures += 1;
            matches += usize::from(is_near(sum) || (has_label && is_near(average)));
        }
        matches * 2 > figures
    }
}

fn number_in(cell: Cell<'_>) -> Option<f64> {
    match cell {
        Cell::Number(number, _) => Some(number),
        Cell::Text(text) => text.trim().replace(',', "").parse().ok(),
        _ => None,
    }
}

fn count_words(text: &str) -> usize {
    let parts = text.split_whitespace();
    parts
        .filter(|part| part.contains(char::is_alphanumeric))
        .count()
}

/// Whether a text is like `Expansion` or `== Swords ==`, and not like `ask Kim`, `1O5` or `왜 없음`.
fn is_title(text: &str) -> bool {
    let text = text.trim();
    let bare = text.trim_matches(|c: char| !c.is_alphanumeric());
    let is_framed =
        !text.starts_with(char::is_alphanumeric) && !text.ends_with(char::is_alphanumeric);
    let is_one_foreign_word = !bare.is_ascii() && bare.chars().all(char::is_alphabetic);
    let is_short = count_words(text) <= MOST_WORDS_IN_A_SOLE_HEADING;
    is_framed || is_one_foreign_word || (is_short && is_plain_words(text))
}

/// Whether each word is a capital and small letters, as no programmer's name of several words is.
fn is_plain_words(text: &str) -> bool {
    text.split_whitespace().all(|word| {
        word.starts_with(char::is_uppercase) && word.chars().skip(1).all(char::is_lowercase)
    })
}
