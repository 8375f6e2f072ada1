//! Keys, references and types by sheet and column, so that two schemas can be compared whatever
//! they call their tables.

use std::collections::{BTreeMap, BTreeSet};

use crate::set::{ColumnId, Set, SheetId};

/// A type, as coarsely as cells can show it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TypeKind {
    Bool,
    Integer,
    Fraction,
    Text,
    Time,
    Enum,
    List,
    Map,
    Struct,
    Reference,
}

#[derive(Debug, Default)]
pub struct Schema {
    /// Has every sheet that is a table.
    pub header_rows: BTreeMap<SheetId, usize>,
    pub keys: BTreeMap<SheetId, BTreeSet<usize>>,
    /// The columns that each column refers to.
    pub references: BTreeMap<ColumnId, BTreeSet<ColumnId>>,
    pub types: BTreeMap<ColumnId, TypeKind>,
    /// Columns that count as neither right nor wrong when they are taken for references.
    pub unverified: BTreeSet<ColumnId>,
}

impl Schema {
    pub fn target_sheets(&self, column: ColumnId) -> BTreeSet<SheetId> {
        let targets = self.references.get(&column).into_iter().flatten();
        targets.map(|target| target.sheet).collect()
    }

    fn header<'a>(&self, set: &'a Set, column: ColumnId) -> &'a str {
        let row = self.header_rows.get(&column.sheet);
        row.map_or("?", |&row| set.sheet(column.sheet).text(row, column.index))
    }

    pub fn column_name(&self, set: &Set, column: ColumnId) -> String {
        let sheet = set.sheet_name(column.sheet);
        format!("{sheet} `{}`", self.header(set, column))
    }

    pub fn key_name(&self, set: &Set, sheet: SheetId) -> String {
        let columns = self.keys.get(&sheet).into_iter().flatten();
        listed(columns.map(|&index| format!("`{}`", self.header(set, sheet.column(index)))))
    }

    pub fn targets_name(&self, set: &Set, column: ColumnId) -> String {
        let sheets = self.target_sheets(column).into_iter();
        listed(sheets.map(|sheet| set.sheet_name(sheet)))
    }
}

fn listed(names: impl Iterator<Item = String>) -> String {
    let names: Vec<_> = names.collect();
    if names.is_empty() {
        return "nothing".to_owned();
    }
    names.join(", ")
}
