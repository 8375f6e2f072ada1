//! Finds the rows, in any table, that have the keys which references missed.
//!
//! All the keys are looked for together, so that the tables are gone through only once.

use std::collections::HashMap;
use std::mem::{Discriminant, discriminant};

use foldhash::fast::RandomState;

use crate::load::{Key, LoadedCatalog, RowId, Slot, Value};
use crate::schema::{FieldId, Table, Type};

/// A smaller number is the key of some row of nearly every table, so finding it there is no clue.
const LEAST_TELLING_NUMBER: i128 = 1000;

/// A key whose presence in another table is a clue.
#[derive(PartialEq, Eq, Hash)]
enum TellingKey<'a> {
    Number(i128),
    /// A text matches only one of the same kind of type.
    Text(Discriminant<Type>, &'a str),
}

impl<'a> TellingKey<'a> {
    fn of(slot: Slot<'a>) -> Option<Self> {
        match slot.get() {
            Value::Int(number @ LEAST_TELLING_NUMBER..) => Some(Self::Number(number)),
            Value::Text(text) => Some(Self::Text(discriminant(slot.ty), text)),
            _ => None,
        }
    }
}

struct SoughtKey<'a> {
    slot: Slot<'a>,
    rows: Vec<RowId>,
}

pub(super) struct KeyHolders<'a> {
    sought: HashMap<TellingKey<'a>, SoughtKey<'a>, RandomState>,
}

impl<'a> KeyHolders<'a> {
    pub(super) fn find(
        catalog: &'a LoadedCatalog,
        missing: impl Iterator<Item = Slot<'a>>,
    ) -> Self {
        let mut holders = Self {
            sought: HashMap::default(),
        };
        for slot in missing {
            if let Some(key) = TellingKey::of(slot) {
                let rows = Vec::new();
                holders.sought.insert(key, SoughtKey { slot, rows });
            }
        }
        if holders.sought.is_empty() {
            return holders;
        }
        for table in catalog.concrete() {
            let Some(column) = plain_key_column(table) else {
                continue;
            };
            // Whichever side has fewer keys is walked.
            if holders.sought.len() < catalog.data(table.id).len as usize {
                holders.look_up_in(catalog, table, column);
            } else {
                holders.walk(catalog, table, column);
            }
        }
        holders
    }

    /// The first row with this key in each table that has it, in the order of the tables.
    pub(super) fn of(&self, slot: Slot<'a>) -> &[RowId] {
        let sought = TellingKey::of(slot).and_then(|key| self.sought.get(&key));
        sought.map_or(&[], |sought| &sought.rows)
    }

    fn look_up_in(&mut self, catalog: &LoadedCatalog, table: &Table, column: FieldId) {
        let index = catalog.index(&table.lookup_columns(&table.key));
        let kind = discriminant(&table.column(column).ty);
        let mut key = Key::default();
        for sought in self.sought.values_mut() {
            if discriminant(sought.slot.ty) == kind
                && key.set([sought.slot]).is_ok()
                && let Some(group) = index.find(&key)
            {
                sought.rows.push(index.group(group)[0]);
            }
        }
    }

    fn walk(&mut self, catalog: &'a LoadedCatalog, table: &Table, column: FieldId) {
        for rows in catalog.index(&table.lookup_columns(&table.key)).groups() {
            if let Some(key) = TellingKey::of(catalog.slot(rows[0], column))
                && let Some(sought) = self.sought.get_mut(&key)
            {
                sought.rows.push(rows[0]);
            }
        }
    }
}

/// The column of a key that is one text or one integer.
fn plain_key_column(table: &Table) -> Option<FieldId> {
    let [column] = table.key[..] else {
        return None;
    };
    let ty = &table.column(column).ty;
    (ty.is_text() || matches!(ty, Type::Int(_))).then_some(column)
}

#[cfg(test)]
mod tests {
    use crate::pipeline::analyse;

    const SCHEMA: &str = "format = 1
        [tables]
        Item = { source = 'item.csv', key = 'id', columns = { id = 'u32', next = 'Ref<Item>' } }
        Long = { source = 'long.csv', key = 'id', columns = { id = 'u32' } }
        Short = { source = 'short.csv', key = 'id', columns = { id = 'u64' } }";

    #[test]
    fn a_large_number_is_traced_to_the_one_table_that_has_it_however_long_that_is() {
        let analysis = analyse(&[
            ("sheetc.toml", SCHEMA),
            ("item.csv", "id,next\n1,2000\n2,3000\n3,4000\n4,7\n"),
            ("long.csv", "id\n7\n8\n9\n2000\n4000\n"),
            ("short.csv", "id\n3000\n4000\n"),
        ]);
        let findings = analysis.findings.iter();
        let traced: Vec<Option<&str>> = findings
            .filter(|finding| finding.rule() == "dangling-ref")
            .map(|finding| Some(finding.related.first()?.location.file.as_str()))
            .collect();
        assert_eq!(traced, [Some("long.csv"), Some("short.csv"), None, None]);
    }
}
