//! Gives each row below the headers its role, and gathers the records.

use super::merged_down::MergedDown;
use super::non_record;
use super::outline::Outline;
use super::role::RowRole;
use super::side_remark::ends_in_remark;
use super::span::RowSpan;
use super::type_row::{has_text, names_types_of};
use crate::diagnostic::Col;
use crate::diagnostic::facts::non_record_rows::NonRecord;
use crate::sheet::{Row, RowAt};

/// How many rows of types and descriptions may follow the headers.
const MOST_PREAMBLE_ROWS: usize = 3;

/// What a table does with a sheet's columns.
#[derive(Default)]
pub(crate) struct ColumnUse {
    pub(crate) read: Vec<Col>,
    /// Those of them that are known to hold numbers.
    pub(crate) numeric: Vec<Col>,
    /// Those of them that have a value in each row of a record. The rest have one for all of it.
    pub(crate) row_wise: Vec<Col>,
    /// The further columns under the header of a single value, which are not read.
    pub(crate) surplus: Vec<Col>,
    /// Whether the table has a single record, which is then never taken for a row of types.
    pub(crate) one_record: bool,
}

/// The rows that may hold data, sorted by what they turned out to be.
#[derive(Default)]
pub(super) struct Body {
    pub(super) records: Vec<RowSpan>,
    /// The records that are not the table's own. Their rows are among `other_rows`.
    pub(super) left_to_others: Vec<RowSpan>,
    /// The rows that are in no record, top to bottom.
    pub(super) other_rows: Vec<(RowAt, RowRole)>,
    /// The rows of records whose cells are not under their headers.
    pub(super) shifted: Vec<RowAt>,
    /// The first records, where they look like descriptions of the columns.
    pub(super) like_descriptions: Vec<RowAt>,
    /// It is empty unless a record may have several rows.
    pub(super) merged_down: MergedDown,
}

impl Body {
    /// `columns.read` must be sorted.
    pub(super) fn read(outline: &Outline, columns: &ColumnUse) -> Self {
        let mut body = Self::default();
        let headers = outline.grid.row(outline.headers.rows.first);
        let widest = outline.widest_header_row();
        // A type is named once for a header, however many columns that covers.
        let mut headed: Vec<Col> = outline.headers.leaves().iter().map(|it| it.col()).collect();
        headed.retain(|col| columns.read.binary_search(col).is_ok());
        let has_headers = !outline.headers.are_letters();
        let may_have_preamble = has_headers && outline.data_row.is_none() && !columns.one_record;
        for (position, row) in outline.body().enumerate() {
            let in_preamble =
                may_have_preamble && position < MOST_PREAMBLE_ROWS && body.has_no_sure_record();
            if outline.comment_marker(row).is_some() {
                body.other_rows.push((row.at, RowRole::Comment));
            } else if has_shifted(row, widest, &columns.read)
                && !(body.records.is_empty() && has_side_remark(row, widest, outline))
            {
                body.shifted.push(row.at);
                body.records.push(RowSpan::one(row.at));
            } else if first_read_col(row, &columns.read).is_none() {
                body.other_rows.push((row.at, RowRole::Unread));
            } else if in_preamble && names_types_of(row, &headed, &columns.numeric) {
                body.other_rows.push((row.at, RowRole::Types));
            } else if let Some(kind) = skipped_kind(row, outline, &columns.read) {
                body.other_rows.push((row.at, RowRole::Skipped(kind)));
            } else if (has_headers && repeats_headers(row, headers, &columns.read))
                || body.repeats_lower_headers(row, outline, &columns.read)
            {
                body.other_rows.push((row.at, RowRole::RepeatedHeaders));
            } else {
                if in_preamble && describes_columns(row, columns) {
                    body.like_descriptions.push(row.at);
                }
                body.records.push(RowSpan::one(row.at));
            }
        }
        if !columns.row_wise.is_empty() {
            body.merged_down = MergedDown::of(&outline.grid, &columns.read);
            body.join_continuations(outline, columns);
        }
        body
    }

    /// Adds each row that has no single value of its own to the record above it.
    fn join_continuations(&mut self, outline: &Outline, columns: &ColumnUse) {
        let mut single = columns.read.clone();
        single.retain(|col| !columns.row_wise.contains(col));
        let mut records: Vec<RowSpan> = Vec::new();
        for next in &self.records {
            let row = outline.grid.row(next.first);
            match records.last_mut() {
                Some(record) if !self.merged_down.has_own_value(row, &single) => {
                    record.last = row.at;
                }
                _ => records.push(*next),
            }
        }
        self.records = records;
    }

    /// Whether a row follows a repeat of the top row of headers, and repeats one of the others.
    #[inline]
    fn repeats_lower_headers(&self, row: Row<'_>, outline: &Outline, read: &[Col]) -> bool {
        let follows_repeat = |(at, role): &(RowAt, RowRole)| {
            *role == RowRole::RepeatedHeaders && at.down(1) == row.at
        };
        self.other_rows.last().is_some_and(follows_repeat)
            && outline
                .header_rows()
                .any(|headers| repeats_headers(row, headers, read))
    }

    fn has_no_sure_record(&self) -> bool {
        self.records.len() == self.like_descriptions.len()
    }
}

/// The first of the `read` columns, which are sorted, in which a row has something.
pub(super) fn first_read_col(row: Row<'_>, read: &[Col]) -> Option<Col> {
    let (first, _) = row.first_filled()?;
    if read.first() == Some(&first) {
        return Some(first);
    }
    let mut filled = row.filled().map(|(col, _)| col);
    filled.find(|col| read.binary_search(col).is_ok())
}

/// What a row is, if it is of a kind that the table skips.
#[inline]
fn skipped_kind(row: Row<'_>, outline: &Outline, read: &[Col]) -> Option<NonRecord> {
    if outline.skip_rows.is_empty() {
        return None;
    }
    non_record::kind_of(row, read).filter(|kind| outline.skip_rows.contains(kind))
}

/// Whether a row of a text file runs past its headers, into a column that no `span` reads.
#[inline]
fn has_shifted(row: Row<'_>, headers: Row<'_>, read: &[Col]) -> bool {
    row.overflow(headers)
        .is_some_and(|col| read.binary_search(&col).is_err())
}

fn has_side_remark(first: Row<'_>, headers: Row<'_>, outline: &Outline) -> bool {
    let next = outline.body().find(|row| row.at > first.at);
    let beyond = first.overflow(headers);
    beyond.is_some_and(|col| ends_in_remark(first, col, next))
}

/// In a table of one column, a value may well be the same as its header.
fn repeats_headers(row: Row<'_>, headers: Row<'_>, read: &[Col]) -> bool {
    read.len() > 1 && read.iter().all(|col| row.get(*col) == headers.get(*col))
}

/// Whether a row has words wherever numbers belong. One such cell may be a typo, so it then takes
/// prose in every column.
fn describes_columns(row: Row<'_>, columns: &ColumnUse) -> bool {
    let is_words = |col: &Col| has_text(row, *col, |text| !text.contains(char::is_numeric));
    let is_the_only_record = row.grid.rows().len() <= 2;
    !is_the_only_record
        && !columns.numeric.is_empty()
        && columns.numeric.iter().all(is_words)
        && (columns.numeric.len() > 1
            || columns.read.iter().all(|col| has_text(row, *col, is_prose)))
}

fn is_prose(text: &str) -> bool {
    !text.is_ascii() || text.contains(' ') || text.starts_with(char::is_uppercase)
}
