//! The index of each lookup of each table.

use std::collections::HashMap;

use foldhash::fast::RandomState;
use rayon::prelude::*;

use super::index::Index;
use crate::schema::{LookupColumns, Schema};

#[derive(Default)]
pub(in crate::load) struct Indexes {
    by_columns: HashMap<LookupColumns, Index, RandomState>,
    /// Stands in for an index that does not exist.
    empty: Index,
}

impl Indexes {
    pub(in crate::load) fn build(
        schema: &Schema,
        index_of: impl Fn(&LookupColumns) -> Index + Sync,
    ) -> Self {
        let mut lookups = Vec::new();
        for table in &schema.tables {
            for lookup in &table.lookups {
                lookups.push(table.lookup_columns(&lookup.columns));
            }
        }
        lookups.dedup();
        let by_columns = lookups
            .par_iter()
            .map(|columns| (columns.clone(), index_of(columns)))
            .collect();
        Self {
            by_columns,
            empty: Index::default(),
        }
    }

    pub(in crate::load) fn get(&self, columns: &LookupColumns) -> &Index {
        self.by_columns.get(columns).unwrap_or(&self.empty)
    }

    pub(in crate::load) fn contains(&self, columns: &LookupColumns) -> bool {
        self.by_columns.contains_key(columns)
    }
}
