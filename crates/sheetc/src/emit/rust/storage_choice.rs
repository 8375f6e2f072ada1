//! Which tables are literal and which are packed, where the project does not say.
//!
//! Literals can be read and diffed, but rustc's time and memory grow with their number.

use crate::emit::model::{Model, Storage, TableModel};

/// A table with more rows is packed.
const MOST_LITERAL_ROWS: u32 = 2000;

/// If the smaller tables have more values than this together, they are packed too. rustc takes about
/// two seconds over so many.
const MOST_LITERAL_VALUES: usize = 250_000;

#[derive(Clone, Copy)]
pub(super) struct StorageChoice {
    for_small_tables: Storage,
}

impl StorageChoice {
    pub(super) fn new(model: &Model<'_>) -> Self {
        let values: usize = model
            .tables()
            .filter(|table| table.storage.is_none() && !table.is_abstract() && is_small(table))
            .map(|table| model.value_count(table))
            .sum();
        let for_small_tables = if values <= MOST_LITERAL_VALUES {
            Storage::Literal
        } else {
            Storage::Packed
        };
        Self { for_small_tables }
    }

    pub(super) fn of(self, table: &TableModel) -> Storage {
        let by_size = if is_small(table) {
            self.for_small_tables
        } else {
            Storage::Packed
        };
        if table.is_abstract() {
            // It stores only indexes, which nobody reads in either form.
            return by_size;
        }
        table.storage.unwrap_or(by_size)
    }
}

fn is_small(table: &TableModel) -> bool {
    table.row_count <= MOST_LITERAL_ROWS
}
