//! The columns that may refer to a table, with a sample of their values.

use indexmap::IndexMap;

use super::markers::is_common_marker;
use crate::diagnostic::Col;
use crate::infer::hypothesis::{
    ColumnPlace, ColumnPosition, InferredColumn, InferredTable, TablePosition,
};
use crate::infer::id_value::{IdSet, IdValue};
use crate::infer::words::HeaderStem;
use crate::sheet::Row;

/// The sample is drawn from this many first values. That spares looking every value up in every
/// table, and knowingly misses a table that only later values name.
const VALUES_READ_FOR_A_SAMPLE: usize = 2000;
/// More distinct values than this would hardly change the odds.
const SAMPLE_SIZE: usize = 48;

/// A marker for none and a slip.
const MOST_TEXTS_AMONG_NUMBERS: usize = 2;

/// What a row of types calls plain values. A table of such a name is not meant.
const PLAIN_TYPES: &[&str] = &["string", "text", "int", "number", "list", "array", "map"];

/// The columns of one table that share a stem and a kind of id. `option_id` and `option_2_id` refer
/// to the same table, so they are judged together.
#[derive(Clone)]
pub(super) struct ReferringColumns<'a> {
    pub(super) table: &'a InferredTable,
    pub(super) table_position: TablePosition,
    /// There is at least one.
    pub(super) positions: Vec<ColumnPosition>,
    /// Whether the values are integers, but for a marker or a slip.
    pub(super) holds_integers: bool,
    /// What the header says. Under a `tag`, it is what the tag says.
    pub(super) stem: HeaderStem,
    pub(super) description: Option<HeaderStem>,
    /// The table that the row of types may name, as in `int#ref=TbItem`.
    pub(super) stated_table: Option<HeaderStem>,
    pub(super) tag: Option<RowTag<'a>>,
    /// Some of the distinct values, in ascending order, without the common markers for "no row".
    pub(super) sample: Vec<IdValue<'a>>,
    /// How many distinct values the sample was drawn from.
    pub(super) values_seen: usize,
}

/// Keeps only the cells beside which a column such as `reward_type` has one value.
#[derive(Clone)]
pub(super) struct RowTag<'a> {
    pub(super) column: &'a InferredColumn,
    pub(super) value: IdValue<'a>,
}

/// A value, and the cell that holds it.
pub(super) struct PlacedId<'a> {
    pub(super) id: IdValue<'a>,
    pub(super) column: &'a InferredColumn,
    pub(super) row: Row<'a>,
    pub(super) col: Col,
}

impl<'a> ReferringColumns<'a> {
    pub(super) fn all_in(table: &'a InferredTable, table_position: TablePosition) -> Vec<Self> {
        let mut alike: IndexMap<_, Vec<ColumnPosition>> = IndexMap::new();
        for position in table.column_positions() {
            let column = table.column(position);
            if !column.may_hold_ids() {
                continue;
            }
            // Fields with no header share the stem of their owner, and nothing else.
            let stands_apart = !column.role.may_hold_lists() || table.is_keyed_by(position);
            let apart = stands_apart.then_some(position);
            let kind = (&column.stem, column.holds_integers(), apart);
            alike.entry(kind).or_default().push(position);
        }
        alike
            .into_values()
            .map(|positions| Self::new(table, table_position, positions))
            .filter(|referring| !referring.sample.is_empty())
            .collect()
    }

    fn new(
        table: &'a InferredTable,
        table_position: TablePosition,
        positions: Vec<ColumnPosition>,
    ) -> Self {
        let first = table.column(positions[0]);
        let mut referring = Self {
            table,
            table_position,
            positions,
            holds_integers: first.holds_integers(),
            stem: first.stem.clone(),
            description: None,
            stated_table: None,
            tag: None,
            sample: Vec::new(),
            values_seen: 0,
        };
        if first.role.may_hold_lists() {
            let description = table.sheet().description(first.cols[0]);
            let stated_type = table.sheet().stated_type(first.cols[0]);
            referring.description = description.as_deref().map(HeaderStem::of_description);
            referring.stated_table = stated_type.as_deref().and_then(table_in_type);
        }
        referring.draw_sample();
        referring.holds_integers |= referring.is_nearly_all_numbers();
        referring
    }

    /// The same columns in only the rows that have a tag.
    pub(super) fn under(&self, tag: RowTag<'a>) -> Self {
        let mut part = self.clone();
        part.stem.words = HeaderStem::of(&tag.value.to_string()).words;
        part.description = None;
        part.tag = Some(tag);
        part.draw_sample();
        part.holds_integers = part.is_nearly_all_numbers();
        part
    }

    fn draw_sample(&mut self) {
        let values = self.ids().filter(|id| !is_common_marker(id));
        let distinct: IdSet<'a> = values.take(VALUES_READ_FOR_A_SAMPLE).collect();
        self.values_seen = distinct.len();
        let step = distinct.len().div_ceil(SAMPLE_SIZE).max(1);
        let mut sample: Vec<_> = distinct.into_iter().step_by(step).collect();
        sample.sort_unstable();
        self.sample = sample;
    }

    pub(super) fn columns(&self) -> impl Iterator<Item = &'a InferredColumn> {
        self.positions.iter().map(|at| self.table.column(*at))
    }

    pub(super) fn first_column(&self) -> &'a InferredColumn {
        self.table.column(self.positions[0])
    }

    pub(super) fn places(&self) -> impl Iterator<Item = ColumnPlace> {
        self.positions.iter().map(|column| ColumnPlace {
            table: self.table_position,
            column: *column,
        })
    }

    /// Whether they are numbered, as `enemy1, enemy2` are.
    pub(super) fn is_series(&self) -> bool {
        self.positions.len() > 1 || self.first_column().is_numbered()
    }

    /// Every value, a column at a time.
    pub(super) fn ids(&self) -> impl Iterator<Item = IdValue<'a>> {
        self.placed_ids().map(|placed| placed.id)
    }

    pub(super) fn placed_ids(&self) -> impl Iterator<Item = PlacedId<'a>> {
        self.columns().flat_map(move |column| {
            let rows = column.rows.iter();
            rows.flat_map(move |row| self.ids_in_row(column, row))
        })
    }

    #[inline]
    fn ids_in_row(
        &self,
        column: &'a InferredColumn,
        row: Row<'a>,
    ) -> impl Iterator<Item = PlacedId<'a>> {
        let cols = column.cols.iter().copied().enumerate();
        cols.filter(move |(number, _)| self.tag.as_ref().is_none_or(|tag| tag.is_in(row, *number)))
            .flat_map(move |(_, col)| {
                column.ids_in(row.get(col)).map(move |id| PlacedId {
                    id,
                    column,
                    row,
                    col,
                })
            })
    }

    /// Whether the sample is numbers, but for a marker or a slip.
    fn is_nearly_all_numbers(&self) -> bool {
        let numbers = self.sample.partition_point(|id| id.number().is_some());
        let texts = self.sample.len() - numbers;
        numbers > texts && texts <= MOST_TEXTS_AMONG_NUMBERS
    }

    /// Whether the header or the table's name has a word.
    pub(super) fn mentions(&self, word: &String) -> bool {
        self.stem.words.contains(word) || self.table.words.contains(word)
    }
}

impl RowTag<'_> {
    /// `number` says which of several numbered columns is asked about.
    fn is_in(&self, row: Row<'_>, number: usize) -> bool {
        IdValue::of(row.get(self.column.cols[number])) == self.value
    }
}

fn table_in_type(stated: &str) -> Option<HeaderStem> {
    let stem = HeaderStem::of(stated.rsplit('=').next()?);
    let last = stem.words.last()?;
    (!PLAIN_TYPES.contains(&last.as_str())).then_some(stem)
}
