//! A table with its columns and its key, and the schema that all the tables form.

use indexmap::IndexSet;

use super::column::InferredColumn;
use super::doubt::TableDoubt;
use super::position::ColumnPosition;
use crate::diagnostic::Finding;
use crate::infer::id_value::IdValue;
use crate::infer::sheet_name::table_words;
use crate::infer::sheet_table::SheetTable;
use crate::notation::number::Mark;

pub(in crate::infer) struct InferredSchema {
    pub(in crate::infer) tables: Vec<InferredTable>,
    pub(in crate::infer) enums: Vec<InferredEnum>,
}

pub(in crate::infer) struct InferredEnum {
    pub(in crate::infer) name: String,
    /// In the order in which they first occur.
    pub(in crate::infer) variants: IndexSet<String>,
}

/// A table, which each step of inference adds to.
pub(in crate::infer) struct InferredTable {
    pub(in crate::infer) name: String,
    /// The words that say what its rows are.
    pub(in crate::infer) words: Vec<String>,
    pub(in crate::infer) sheet: SheetTable,
    pub(in crate::infer) columns: Vec<InferredColumn>,
    /// The decimal mark, where some number needs it stated.
    pub(in crate::infer) decimal_mark: Option<Mark>,
    pub(in crate::infer) key: Option<InferredKey>,
    pub(in crate::infer) fields: Vec<InferredField>,
    pub(in crate::infer) doubts: Vec<TableDoubt>,
    pub(in crate::infer) findings: Vec<Finding>,
}

pub(in crate::infer) struct InferredKey {
    pub(in crate::infer) columns: Vec<ColumnPosition>,
    /// Whether the generated code can be left to name a constant after each key.
    pub(in crate::infer) allows_constants: bool,
}

/// What a row of the table offers under one name, and the columns that it is read from.
#[derive(Debug, PartialEq, Eq)]
pub(in crate::infer) enum InferredField {
    Plain(ColumnPosition),
    /// Numbered columns, of which each value keeps its place.
    Array(ColumnPosition),
    /// Numbered columns, of which the vacant ones are dropped.
    List(ColumnPosition),
    /// Several numbered columns, with a struct for each number.
    StructList(Vec<StructMember>),
}

#[derive(Debug, PartialEq, Eq)]
pub(in crate::infer) struct StructMember {
    pub(in crate::infer) column: ColumnPosition,
    pub(in crate::infer) is_optional: bool,
}

impl InferredTable {
    /// A table of which nothing is known but where it lies.
    pub(in crate::infer) fn new(name: String, sheet: SheetTable) -> Self {
        Self {
            name,
            words: table_words(sheet.grid()),
            columns: Vec::new(),
            decimal_mark: None,
            key: None,
            fields: Vec::new(),
            doubts: layout_doubts(&sheet),
            findings: sheet.notes(),
            sheet,
        }
    }

    pub(in crate::infer) fn column_positions(
        &self,
    ) -> impl Iterator<Item = ColumnPosition> + use<> {
        (0..self.columns.len()).map(ColumnPosition)
    }

    pub(in crate::infer) fn column(&self, position: ColumnPosition) -> &InferredColumn {
        &self.columns[position.0]
    }

    pub(in crate::infer) fn column_mut(&mut self, position: ColumnPosition) -> &mut InferredColumn {
        &mut self.columns[position.0]
    }

    /// A column's values in all the records.
    pub(in crate::infer) fn ids(
        &self,
        position: ColumnPosition,
    ) -> impl Iterator<Item = IdValue<'_>> {
        self.column(position).ids(self.sheet.records())
    }

    /// The columns of its key, which are none if it has no key.
    pub(in crate::infer) fn key_columns(&self) -> &[ColumnPosition] {
        self.key.as_ref().map_or(&[], |key| &key.columns)
    }
}

fn layout_doubts(sheet: &SheetTable) -> Vec<TableDoubt> {
    let mut doubts = Vec::new();
    for row in sheet.description_rows() {
        let number = row.number() + 1;
        doubts.push(TableDoubt::DescriptionRow { number });
    }
    for header in &sheet.headers.spanning {
        let header = header.clone();
        doubts.push(TableDoubt::SpanningHeader { header });
    }
    doubts
}
