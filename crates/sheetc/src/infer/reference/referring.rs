//! The columns that may refer to a table.

use indexmap::IndexMap;

use crate::infer::hypothesis::{ColumnPosition, InferredColumn, InferredTable, TablePosition};
use crate::infer::id_value::IdValue;
use crate::infer::words::HeaderStem;

/// The columns of one table that share a stem and a kind of id. `option_id` and `option_2_id` refer
/// to the same table, so they are judged together.
pub(super) struct ReferringColumns<'a> {
    pub(super) table: &'a InferredTable,
    pub(super) table_position: TablePosition,
    pub(super) stem: &'a HeaderStem,
    pub(super) holds_integers: bool,
    /// There is at least one.
    pub(super) positions: Vec<ColumnPosition>,
}

impl<'a> ReferringColumns<'a> {
    pub(super) fn all_in(table: &'a InferredTable, table_position: TablePosition) -> Vec<Self> {
        let mut alike = IndexMap::new();
        for position in table.column_positions() {
            let column = table.column(position);
            if !column.may_hold_ids() {
                continue;
            }
            let stem = &column.stem;
            let holds_integers = column.holds_integers();
            // Fields with no header share the stem of their owner, and nothing else.
            let apart = (!column.role.may_hold_lists()).then_some(position);
            let referring = alike.entry((stem, holds_integers, apart)).or_insert(Self {
                table,
                table_position,
                stem,
                holds_integers,
                positions: Vec::new(),
            });
            referring.positions.push(position);
        }
        alike.into_values().collect()
    }

    pub(super) fn columns(&self) -> impl Iterator<Item = &'a InferredColumn> {
        self.positions.iter().map(|at| self.table.column(*at))
    }

    /// Every value, a column at a time.
    pub(super) fn ids(&self) -> impl Iterator<Item = IdValue<'a>> {
        self.positions.iter().flat_map(|at| self.table.ids(*at))
    }

    /// Whether the header or the table's name has a word.
    pub(super) fn mentions(&self, word: &String) -> bool {
        self.stem.words.contains(word) || self.table.words.contains(word)
    }
}
