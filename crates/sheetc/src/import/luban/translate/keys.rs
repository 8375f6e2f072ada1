//! What a table's `mode` and `index` say of how its rows are found.

use super::context::Context;
use crate::import::luban::definitions::{BeanField, LubanTable};

#[derive(Default)]
pub(super) struct TableKeys {
    pub(super) key: Vec<String>,
    /// The further columns that each identify a row alone.
    pub(super) unique: Vec<String>,
    pub(super) is_singleton: bool,
}

impl TableKeys {
    /// `a+b` is one key of two columns, and `a,b` is two keys. With no index, a map has its first field.
    pub(super) fn of(table: &LubanTable, fields: &[&BeanField], context: &Context<'_>) -> Self {
        let mut keys = Self::default();
        let conceded = context.conceded(&table.name);
        if conceded.is_some_and(|conceded| conceded.plain_list.is_some()) {
            return keys;
        }
        let pieces = table.index.split(['+', '&', ',', ';', '|']).map(str::trim);
        let mut columns: Vec<String> = pieces.filter(|c| !c.is_empty()).map(Into::into).collect();
        if matches!(table.mode.as_str(), "one" | "single" | "singleton") {
            keys.is_singleton = true;
        } else if columns.is_empty() && table.mode != "list" {
            keys.key.extend(fields.first().map(|f| f.name.clone()));
        } else if columns.is_empty() || table.index.contains(['+', '&']) {
            keys.key = columns;
        } else {
            keys.unique = columns.split_off(1);
            keys.key = columns;
        }
        keys
    }

    pub(super) fn all_columns(&self) -> Vec<String> {
        [&self.key[..], &self.unique[..]].concat()
    }
}
