//! What speaks for a key: a column's name, its place, and how often its values repeat.

use super::repeats;
use crate::infer::hypothesis::{ColumnPosition, ColumnRole, InferredTable, TableDoubt};
use crate::infer::id_value::IdValue;

/// Keys stand at the left, so the parts of one are looked for among this many first columns.
const LEADING_COLUMNS: usize = 4;

/// A column that is named as the id is the key though one row in this many is blank or a repeat.
const ROWS_TO_A_FAULTY_KEY: usize = 20;
/// From this many rows on, such a column may have one repeat in any case.
const FEWEST_ROWS_WITH_A_REPEAT: usize = 4;
/// In this many rows, values that are unique or nearly so are not so by chance.
const LONG_TABLE_ROWS: usize = 20;

/// In fewer rows, almost any two columns are unique together.
const FEWEST_ROWS_FOR_A_COMPOSITE: usize = 3;
/// A column that repeats in more than one row in this many sorts rows into kinds, as a level does.
const ROWS_TO_A_REPEATED_KIND: usize = 10;

/// A text with more characters than this is prose, which is unique without being a key.
const LONGEST_KEY: usize = 60;
/// Only this many first values are looked at, so prose that comes later is knowingly missed.
const VALUES_SEARCHED_FOR_PROSE: usize = 50;

pub(super) struct KeyEvidence<'a> {
    table: &'a InferredTable,
    rows: usize,
    /// The column that is the key or its first part, if anything is.
    first: ColumnPosition,
    /// Whether its header says that it holds this table's ids. Otherwise it is the first column.
    is_named: bool,
    /// How many rows repeat an earlier value in it.
    repeats: usize,
    /// Where the counting of repeats stops.
    most_counted: usize,
}

#[derive(Debug, PartialEq)]
pub(super) struct KeyChoice {
    pub(super) columns: Vec<ColumnPosition>,
    pub(super) doubt: Option<TableDoubt>,
}

impl<'a> KeyEvidence<'a> {
    /// `None` if no column can even start a key.
    pub(super) fn gather(table: &'a InferredTable) -> Option<Self> {
        // This is past every number of repeats that a choice depends on.
        let most_counted = table.records.len() / ROWS_TO_A_REPEATED_KIND + 2;
        Self::gather_counting_up_to(table, most_counted)
    }

    fn gather_counting_up_to(table: &'a InferredTable, most_counted: usize) -> Option<Self> {
        if table.sheet().is_singleton || table.columns.is_empty() {
            return None;
        }
        let named = named_id(table).filter(|position| may_be_in_key(table, *position));
        let first = named.unwrap_or(ColumnPosition::FIRST);
        if named.is_none() && !may_be_in_key(table, first) {
            return None;
        }
        Some(Self {
            table,
            rows: table.records.len(),
            first,
            is_named: named.is_some(),
            repeats: repeats::count(table, &[first], most_counted),
            most_counted,
        })
    }

    pub(super) fn choose(&self) -> Option<KeyChoice> {
        let mut columns = vec![self.first];
        let mut doubt = None;
        if self.repeats == 0 {
            if !self.is_named && self.is_unique_by_chance() {
                return None;
            }
        } else if self.is_an_id_with_a_few_twins() {
            doubt = Some(TableDoubt::RepeatedKeys {
                repeats: self.repeats,
                rows: self.rows,
            });
        } else if !self.is_a_sequence_with_a_slip() {
            columns = self.composite()?;
        }
        Some(KeyChoice { columns, doubt })
    }

    fn is_unique_by_chance(&self) -> bool {
        let mut sample = self.table.ids(self.first).take(VALUES_SEARCHED_FOR_PROSE);
        self.rows <= 1 || sample.any(|id| is_prose(&id))
    }

    fn is_an_id_with_a_few_twins(&self) -> bool {
        let is_lone_repeat = self.repeats == 1 && self.rows >= FEWEST_ROWS_WITH_A_REPEAT;
        self.is_named && (is_lone_repeat || self.repeats <= self.rows / ROWS_TO_A_FAULTY_KEY)
    }

    /// Whether it is a long column of numbers, such as levels, with one of them typed twice.
    fn is_a_sequence_with_a_slip(&self) -> bool {
        let column = self.table.column(self.first);
        self.repeats == 1
            && self.rows >= LONG_TABLE_ROWS
            && column.holds_integers()
            && !column.stem.is_id
    }

    fn composite(&self) -> Option<Vec<ColumnPosition>> {
        if self.rows < FEWEST_ROWS_FOR_A_COMPOSITE {
            return None;
        }
        self.composites_to_try().into_iter().find(|key| {
            self.repeats_in(key) == 0 && key[1..].iter().all(|part| self.is_likely_part(*part))
        })
    }

    /// The first column with the next, with the one after it, and with both.
    fn composites_to_try(&self) -> Vec<Vec<ColumnPosition>> {
        let leading = self.table.column_positions().take(LEADING_COLUMNS);
        let mut others = leading.filter(|at| *at > self.first && may_be_in_key(self.table, *at));
        let Some(second) = others.next() else {
            return Vec::new();
        };
        let mut keys = vec![vec![self.first, second]];
        if let Some(third) = others.next() {
            if self.rows >= LONG_TABLE_ROWS {
                keys.push(vec![self.first, third]);
            }
            keys.push(vec![self.first, second, third]);
        }
        keys
    }

    /// A column such as a price is nearly unique by itself, and so would complete any key.
    fn is_likely_part(&self, position: ColumnPosition) -> bool {
        self.table.column(position).stem.is_id
            || self.repeats_in(&[position]) > self.rows / ROWS_TO_A_REPEATED_KIND
    }

    fn repeats_in(&self, columns: &[ColumnPosition]) -> usize {
        repeats::count(self.table, columns, self.most_counted)
    }
}

/// The column that is named as this table's id. In `Item`, a plain `id` wins over `item_id`, unless
/// that is the first column.
fn named_id(table: &InferredTable) -> Option<ColumnPosition> {
    let stem = |position| &table.column(position).stem;
    let named = || {
        let positions = table.column_positions();
        positions
            .filter(|position| table.column(*position).role == ColumnRole::OfRecord)
            .filter(|position| stem(*position).is_own_id(&table.words))
    };
    named()
        .find(|position| *position == ColumnPosition::FIRST || stem(*position).words.is_empty())
        .or_else(|| named().next())
}

fn may_be_in_key(table: &InferredTable, position: ColumnPosition) -> bool {
    let column = table.column(position);
    if !column.may_identify_rows() {
        return false;
    }
    if !column.is_optional {
        return true;
    }
    let rows = table.records.len();
    let blanks = rows - table.ids(position).count();
    blanks == 0 || (column.stem.is_own_id(&table.words) && blanks * ROWS_TO_A_FAULTY_KEY <= rows)
}

fn is_prose(id: &IdValue<'_>) -> bool {
    matches!(id, IdValue::Text(text) if text.chars().count() > LONGEST_KEY)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::infer::tests::{csv, infer};
    use crate::seeded::config;

    proptest! {
        #![proptest_config(config(200))]

        #[test]
        fn counting_every_repeat_chooses_the_same_key(
            header in prop::sample::select(&["id", "level", "stage_id"][..]),
            spread in 2..400_u32,
            rows in prop::collection::vec(any::<[u32; 3]>(), 1..45),
        ) {
            let text = csv(&format!("{header},wave,slot"), rows.len(), |at| {
                let [first, wave, slot] = rows[at];
                format!("{},{},{}", first % spread, wave % 60, slot % 9)
            });
            let schema = infer(&[("Spawn.csv", &text)]);
            let table = &schema.tables[0];
            let stopping = KeyEvidence::gather(table).unwrap();
            let counting_all = KeyEvidence::gather_counting_up_to(table, usize::MAX).unwrap();
            prop_assert_eq!(stopping.choose(), counting_all.choose());
        }
    }
}
