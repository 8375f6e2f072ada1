//! Stray rows: a half-typed record, a record with no key, or a note in the key's column.
//!
//! Such a row says nothing about its table, so the other steps do not see it. It is still loaded,
//! and is one finding: a warning if it looks like a slip, and otherwise a note.

mod keyless;

use std::collections::HashSet;

use self::keyless::KeylessRow;
use super::headers::{ROWS_SIGN, ReadHeader, cols_of};
use super::words::HeaderStem;
use crate::diagnostic::facts::stray_row::StrayRow;
use crate::diagnostic::{Col, Finding, Severity};
use crate::sheet::{Row, RowAt};
use crate::structure::{KeyStyles, Region, is_placeholder};

/// Fewer rows do not show what a record looks like.
const FEWEST_ROWS: usize = 4;
/// Among fewer rows, a short one may be a record with values that are optional.
const FEWEST_ROWS_AROUND_A_SHORT_ONE: usize = 8;
/// So many rows show which columns are usually filled.
const SAMPLED_ROWS: usize = 200;
/// A usual column is empty in at most one row in so many.
const ROWS_TO_A_GAP: usize = 4;
/// A table may have one stray row of a kind for each so many rows. More are a habit.
const ROWS_TO_A_STRAY: usize = 50;
const MOST_STRAYS_OF_A_KIND: usize = 3;
/// One empty cell at the end of a row is an optional value.
const FEWEST_LACKING_CELLS: usize = 2;
/// A row with more values than its key and one other is a record that needs no more.
const MOST_CELLS_OF_AN_ABANDONED_ROW: usize = 2;

pub(super) struct Stray {
    pub(super) row: RowAt,
    pub(super) finding: Finding,
}

/// `headers` are those that the region reads.
pub(super) fn find(region: &Region, headers: &[ReadHeader]) -> Vec<Stray> {
    let Some(records) = Records::of(region, headers) else {
        return Vec::new();
    };
    let keyless = records.matching(|row| row.get(records.key).is_blank());
    // Where records take several rows, the later rows are short and have no key.
    if keyless.len() > records.most_strays() || keyless.iter().any(|row| records.continues(*row)) {
        return Vec::new();
    }
    let mut strays = Vec::new();
    if records.has_keys() {
        strays.extend(keyless.iter().map(|row| records.without_key(*row)));
    }
    strays.extend(records.short_strays());
    strays
}

/// A table's rows, with what most of them have.
struct Records<'a> {
    region: &'a Region,
    headers: &'a [ReadHeader],
    key: Col,
    sample: Vec<Row<'a>>,
    /// The columns that most rows fill, in order.
    usual: Vec<Col>,
}

impl<'a> Records<'a> {
    fn of(region: &'a Region, headers: &'a [ReadHeader]) -> Option<Self> {
        if region.records().len() < FEWEST_ROWS || region.grid().is_transposed() {
            return None;
        }
        let is_id = |header: &&ReadHeader| HeaderStem::of(&header.name).is_own_id(&[]);
        let key = headers.iter().find(is_id).or(headers.first())?.cols[0];
        let step = region.records().len().div_ceil(SAMPLED_ROWS);
        let sample: Vec<Row<'a>> = region.record_rows().step_by(step).collect();
        let mut usual = cols_of(headers);
        usual.sort_unstable();
        usual.retain(|col| {
            let gaps = sample.iter().filter(|row| row.get(*col).is_blank());
            gaps.count() * ROWS_TO_A_GAP <= sample.len()
        });
        Some(Self {
            region,
            headers,
            key,
            sample,
            usual,
        })
    }

    fn most_strays(&self) -> usize {
        (self.region.records().len() / ROWS_TO_A_STRAY).clamp(1, MOST_STRAYS_OF_A_KIND)
    }

    /// The first rows that pass a test: one more than may be strays, if there are so many.
    fn matching(&self, test: impl Fn(Row<'a>) -> bool) -> Vec<Row<'a>> {
        let records = self.region.records().iter();
        let passing = records.filter_map(|record| {
            let row = self.region.grid().row(record.first);
            (test(row) && !self.region.is_shifted(*record)).then_some(row)
        });
        passing.take(self.most_strays() + 1).collect()
    }

    /// Whether the sheet says that a row belongs to the record above, by a merged key or by a `*`.
    fn continues(&self, row: Row<'_>) -> bool {
        let mut merges = row.grid.merges.iter();
        merges.any(|merge| merge.hides(row.address(self.key))) || has_rows_sign(&self.headers[1..])
    }

    /// Whether the key's column is named as one, or its values differ.
    fn has_keys(&self) -> bool {
        let distinct: HashSet<_> = self
            .sample
            .iter()
            .map(|row| row.get(self.key).shown())
            .collect();
        HeaderStem::of(&self.header_over(self.key)).is_id
            || (self.sample.len() - distinct.len()) * ROWS_TO_A_GAP < self.sample.len()
    }

    fn header_over(&self, col: Col) -> String {
        let header = self.region.outline.headers.over(col).last();
        header.map_or_else(|| col.to_string(), |header| header.name.clone())
    }

    fn without_key(&self, row: Row<'a>) -> Stray {
        let header = self.header_over(self.key);
        let keyless = KeylessRow {
            region: self.region,
            row,
            first: self.headers[0].cols[0],
            key: self.key,
            sample: &self.sample,
        };
        stray(
            row,
            self.key,
            StrayRow::NoKey { header },
            keyless.reason().severity(),
        )
    }

    /// The usual columns after the last that a row fills.
    fn lacking(&self, row: Row<'_>) -> &[Col] {
        let mut filled = row.filled().rev().map(|(col, _)| col);
        let last = filled.find(|col| self.region.reads(*col));
        &self.usual[self.usual.partition_point(|col| Some(*col) <= last)..]
    }

    /// The rows that have a key, and stop before half of the other usual columns.
    fn short_strays(&self) -> Vec<Stray> {
        let [_, .., last] = self.usual[..] else {
            return Vec::new();
        };
        let is_short = |row: Row<'_>| {
            row.get(last).is_blank()
                && !row.get(self.key).is_blank()
                && self.lacking(row).len() * 2 >= self.usual.len() - 1
                && !is_placeholder(&row.get(self.key).shown())
        };
        let short = self.matching(is_short);
        if short.len() > self.most_strays() {
            return Vec::new();
        }
        let strays = short.iter().filter_map(|row| {
            self.as_note(*row)
                .or_else(|| self.as_half_typed(*row, &short))
        });
        strays.collect()
    }

    fn as_note(&self, row: Row<'_>) -> Option<Stray> {
        let others = self.sample.iter().filter(|other| other.at != row.at);
        let styles = KeyStyles::of(others.map(|other| other.get(self.key)));
        let key = row.get(self.key);
        let mut read = row.filled().filter(|(col, _)| self.region.reads(*col));
        if !read.all(|(col, _)| col == self.key) || styles.is_usual(key) {
            return None;
        }
        let text = key.shown().into_owned();
        // One word right below the headers is more often a mark for the team's own tool.
        let may_be_mark = self.sample[0].at == row.at && !text.trim().contains(' ');
        let severity = if may_be_mark {
            Severity::Note
        } else {
            Severity::Warning
        };
        Some(stray(row, self.key, StrayRow::Note { text }, severity))
    }

    /// The cells that it lacks must be in every record but the `short` ones.
    fn as_half_typed(&self, row: Row<'_>, short: &[Row<'_>]) -> Option<Stray> {
        // A table's first record often stands for nothing, whatever it is called.
        let is_first = self.sample[0].at == row.at;
        if is_first || self.region.records().len() < FEWEST_ROWS_AROUND_A_SHORT_ONE {
            return None;
        }
        let is_whole = |other: &Row<'_>| {
            !other.get(self.key).is_blank() && short.iter().all(|it| it.at != other.at)
        };
        let is_always_filled = |col: &&Col| {
            let mut whole = self.region.record_rows().filter(is_whole);
            whole.all(|other| !other.get(**col).is_blank())
        };
        let lacking = self.lacking(row);
        let required = lacking.iter().filter(is_always_filled);
        if required.take(FEWEST_LACKING_CELLS).count() < FEWEST_LACKING_CELLS {
            return None;
        }
        let header = self.header_over(lacking[0]);
        // Rows that stop at the same place are a kind of record that needs no more.
        let is_alike = |other: &Row<'_>| other.at != row.at && self.lacking(*other) == lacking;
        let read = row.filled().filter(|(col, _)| self.region.reads(*col));
        let is_barely_begun = read.count() <= MOST_CELLS_OF_AN_ABANDONED_ROW;
        let severity = if !is_barely_begun || short.iter().any(is_alike) {
            Severity::Note
        } else {
            Severity::Warning
        };
        Some(stray(
            row,
            lacking[0],
            StrayRow::HalfTyped { header },
            severity,
        ))
    }
}

fn stray(row: Row<'_>, col: Col, fact: StrayRow, severity: Severity) -> Stray {
    Stray {
        row: row.at,
        finding: Finding::new(fact, row.locate(col)).with_severity(severity),
    }
}

fn has_rows_sign(headers: &[ReadHeader]) -> bool {
    headers
        .iter()
        .any(|header| header.name.starts_with(ROWS_SIGN) || has_rows_sign(&header.children))
}
