//! Whether the only two rows that share a key are a slip, in a table too short to show it by length.
//!
//! The other account is that the rows belong together, as two effects of one card do. Every weight
//! is in bits, and speaks for the slip.

use super::repeats::neighbouring_twins;
use crate::infer::hypothesis::{ColumnPosition, InferredTable};
use crate::infer::id_value::IdValue;
use crate::infer::words::is_ordinal;
use crate::sheet::Row;

/// With fewer rows, there is no habit for a twin to break.
const FEWEST_ROWS: usize = 5;
/// Whether a column counts up shows in this many first rows.
const ROWS_THAT_SHOW_A_COUNT: usize = 200;
/// From these odds on, the columns are the key and the twin is a mistake.
const ENOUGH: f64 = 4.0;

/// For each row, since all but one have a key of their own.
const A_ROW: f64 = 0.2;
/// For a header that says ids, or the names of the table's rows. In a key of several, the last counts.
const HEADED_AS_A_KEY: f64 = 1.5;
/// For twins with different names. One thing that is listed twice has one name.
const NAMED_APART: f64 = 2.0;
/// For a numbering that skips just the number that one of the twins would have: `1, 2, 2, 4`.
const LEAVES_A_GAP: f64 = 3.0;
/// For twins that end a run of numbers, whose next no row has: `101, 102, 102, 201`.
const ENDS_A_RUN: f64 = 1.5;
/// For a key of several columns whose last is an id or a level, as in a recipe and its materials, or
/// counts up in most rows, as the number of a line does.
const PAIRS_ROWS: f64 = 1.5;

/// Two neighbouring rows with the same values in the columns of a possible key.
struct LoneTwin<'a> {
    table: &'a InferredTable,
    key: &'a [ColumnPosition],
    last_part: ColumnPosition,
    rows: Vec<Row<'a>>,
    /// The place of the upper twin among the rows.
    upper: usize,
}

/// The columns must have exactly one repeat. Twins that lie apart have no story of a copied row.
pub(super) fn is_a_slip(table: &InferredTable, key: &[ColumnPosition]) -> bool {
    table.records.len() >= FEWEST_ROWS
        && LoneTwin::find(table, key)
            .is_some_and(|twin| !twin.are_ranked_apart() && twin.bits() >= ENOUGH)
}

impl<'a> LoneTwin<'a> {
    fn find(table: &'a InferredTable, key: &'a [ColumnPosition]) -> Option<Self> {
        let rows: Vec<Row<'a>> = table.records.iter().collect();
        Some(Self {
            table,
            key,
            last_part: *key.last()?,
            upper: neighbouring_twins(&rows, table, key)?,
            rows,
        })
    }

    fn bits(&self) -> f64 {
        let stem = &self.table.column(self.last_part).stem;
        let is_headed_as_a_key = stem.is_id || stem.is_own_name(&self.table.words);
        let pairs_rows =
            self.key.len() > 1 && (stem.is_id || is_ordinal(&stem.words) || self.counts_up());
        let mut bits = A_ROW * self.rows.len() as f64;
        // Any two columns of a long table are nearly unique, so there length proves nothing.
        if self.key.len() > 1 && !pairs_rows {
            bits = 0.0;
        }
        for (holds, weight) in [
            (is_headed_as_a_key, HEADED_AS_A_KEY),
            (self.are_named_apart(), NAMED_APART),
            (self.leaves_a_gap(), LEAVES_A_GAP),
            (self.ends_a_run() && !self.leaves_a_gap(), ENDS_A_RUN),
            (pairs_rows, PAIRS_ROWS),
        ] {
            if holds {
                bits += weight;
            }
        }
        bits
    }

    fn value(&self, row: usize, position: ColumnPosition) -> Option<IdValue<'a>> {
        let col = *self.table.column(position).cols.first()?;
        Some(IdValue::of(self.rows.get(row)?.get(col)))
    }

    fn differ_in(&self, position: ColumnPosition) -> bool {
        self.value(self.upper, position) != self.value(self.upper + 1, position)
    }

    fn are_named_apart(&self) -> bool {
        self.table.column_positions().any(|position| {
            let column = self.table.column(position);
            let is_a_name = column.stem.words.iter().any(|word| word == "name")
                || column.stem.is_own_name(&self.table.words);
            is_a_name && column.holds_text() && self.differ_in(position)
        })
    }

    /// Whether the next column is one such as `level`, and tells the twins apart.
    fn are_ranked_apart(&self) -> bool {
        let mut positions = self.table.column_positions();
        let next = positions.find(|position| *position > self.last_part);
        next.is_some_and(|at| is_ordinal(&self.table.column(at).stem.words) && self.differ_in(at))
    }

    fn number_in(&self, row: usize) -> Option<i64> {
        serial_number(&self.value(row, self.last_part)?)
    }

    /// By how much the number in a row exceeds the twins'. The `offset` counts from the upper twin.
    fn step_to(&self, offset: isize) -> Option<i64> {
        let other = self.number_in(self.upper.checked_add_signed(offset)?)?;
        other.checked_sub(self.number_in(self.upper)?)
    }

    fn leaves_a_gap(&self) -> bool {
        self.step_to(2) == Some(2) || self.step_to(-1) == Some(-2)
    }

    fn ends_a_run(&self) -> bool {
        self.step_to(-1) == Some(-1) && self.step_to(2) != Some(1)
    }

    fn counts_up(&self) -> bool {
        let numbers = (0..self.rows.len().min(ROWS_THAT_SHOW_A_COUNT)).map(|at| self.number_in(at));
        let numbers: Vec<Option<i64>> = numbers.collect();
        let is_step = |pair: &&[Option<i64>]| match pair {
            [Some(number), Some(next)] => number.checked_add(1) == Some(*next),
            _ => false,
        };
        numbers.windows(2).filter(is_step).count() * 2 > numbers.len()
    }
}

/// A number itself, or the one that ends a code such as `FEAT-03`.
fn serial_number(id: &IdValue<'_>) -> Option<i64> {
    match id {
        IdValue::Number(number) => Some(*number),
        IdValue::Text(text) => text
            .rsplit(|c: char| !c.is_ascii_digit())
            .next()?
            .parse()
            .ok(),
    }
}
