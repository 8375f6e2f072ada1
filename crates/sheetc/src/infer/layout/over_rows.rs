//! Records that take several rows: a row with no key adds elements to the record above.

use std::collections::HashSet;
use std::ops::Range;

use crate::diagnostic::Col;
use crate::infer::headers::{ROWS_SIGN, ReadHeader};
use crate::infer::hypothesis::{CellRows, fills_any};
use crate::infer::id_value::IdValue;
use crate::infer::words::HeaderStem;
use crate::sheet::Row;

/// One row with no key is more likely a slip, or a line of totals.
const FEWEST_CONTINUATIONS: usize = 2;
/// Where one record alone goes on, or no column shows that a row is not a whole record, at least one
/// row in this many must be without a key.
const ROWS_TO_A_CONTINUATION: usize = 4;

/// The headers that hold a list with an element in each row.
pub(super) struct ListOverRows {
    /// Their positions among their siblings.
    pub(super) headers: Range<usize>,
    /// The first row of each record.
    pub(super) starts: CellRows,
}

pub(super) struct RowsEvidence {
    list: ListOverRows,
    rows: usize,
    /// How many records have a row after their first.
    continued_records: usize,
    /// Whether some column besides the key is filled, and only in the first rows of records.
    has_single_values: bool,
    /// Whether the sheet says so outright, by a key that is merged downwards or by a `*`.
    is_marked: bool,
    /// Whether a column of the list is called `id` and the first is not. The first is then a heading
    /// that is typed once for each group of records.
    has_id_in_list: bool,
    key: Col,
}

impl RowsEvidence {
    /// `None` unless some rows leave the first header's cell empty, and each follows one that fills it.
    pub(super) fn gather(headers: &[ReadHeader], rows: &CellRows) -> Option<Self> {
        let (first, others) = headers.split_first()?;
        let key = first.cols[0];
        let continues = |row: Row<'_>| row.get(key).is_blank();
        let has_sign = |header: &ReadHeader| header.name.starts_with(ROWS_SIGN);
        let is_signed = others.iter().any(has_sign);
        if !first.is_plain() || !(is_signed || rows.iter().any(continues)) {
            return None;
        }
        if rows
            .by_sheet()
            .any(|mut sheet| sheet.next().is_some_and(continues))
        {
            return None;
        }
        let continuations = rows.only(continues);
        let is_filled_in = |rows: &CellRows, header: &ReadHeader| {
            rows.iter().any(|row| fills_any(row, &header.cols))
        };
        let is_in_list =
            |header: &ReadHeader| has_sign(header) || is_filled_in(&continuations, header);
        let start = 1 + others.iter().position(is_in_list)?;
        let end = 2 + others.iter().rposition(is_in_list)?;

        let mut outside = headers[1..start].iter().chain(&headers[end..]);
        let steps = rows.iter().zip(rows.iter().skip(1));
        let continued = steps.filter(|(row, next)| !continues(*row) && continues(*next));
        Some(Self {
            rows: rows.len(),
            continued_records: continued.count(),
            has_single_values: outside.any(|header| is_filled_in(rows, header)),
            is_marked: is_signed || are_merged_into_keys(&continuations, key),
            has_id_in_list: !is_plain_id(first) && headers[start..end].iter().any(is_plain_id),
            key,
            list: ListOverRows {
                headers: start..end,
                starts: rows.only(|row| !continues(row)),
            },
        })
    }

    /// The list of a table's records, whose keys must then differ.
    pub(super) fn into_list(self) -> Option<ListOverRows> {
        let has_keys = !self.has_id_in_list && self.has_distinct_keys();
        (has_keys && self.is_enough()).then_some(self.list)
    }

    /// The list inside the elements of another, which need no keys.
    pub(super) fn into_nested_list(self) -> Option<ListOverRows> {
        self.is_enough().then_some(self.list)
    }

    fn is_enough(&self) -> bool {
        let continuations = self.rows - self.list.starts.len();
        let is_common = continuations * ROWS_TO_A_CONTINUATION >= self.rows;
        let is_habit = self.has_single_values && self.continued_records >= FEWEST_CONTINUATIONS;
        self.is_marked || is_habit || (is_common && continuations >= FEWEST_CONTINUATIONS)
    }

    fn has_distinct_keys(&self) -> bool {
        self.list.starts.by_sheet().all(|mut starts| {
            let mut seen = HashSet::new();
            starts.all(|row| seen.insert(IdValue::of(row.get(self.key))))
        })
    }
}

fn is_plain_id(header: &ReadHeader) -> bool {
    HeaderStem::of(&header.name).is_own_id(&[])
}

/// Whether the first of the rows with no key lies under a merged cell of the key's column.
fn are_merged_into_keys(continuations: &CellRows, key: Col) -> bool {
    continuations.iter().next().is_some_and(|row| {
        let mut merges = row.grid.merges.iter();
        merges.any(|merge| merge.cols == (key.0..=key.0) && merge.rows.contains(&row.number()))
    })
}
