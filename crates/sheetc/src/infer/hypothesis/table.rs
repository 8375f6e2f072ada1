//! A table with its columns and its key, and the schema that all the tables form.

use indexmap::IndexSet;
use rayon::prelude::*;

use super::cells::CellRows;
use super::column::InferredColumn;
use super::doubt::TableDoubt;
use super::field::InferredField;
use super::position::ColumnPosition;
use crate::diagnostic::Finding;
use crate::infer::id_value::IdValue;
use crate::infer::sheet_group::SheetGroup;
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
    /// The sheet whose rows are its variants, if one defines it.
    pub(in crate::infer) sheet: Option<EnumSheet>,
}

/// A sheet that defines enums, with the headers of its columns.
#[derive(Clone)]
pub(in crate::infer) struct EnumSheet {
    pub(in crate::infer) source: String,
    pub(in crate::infer) owner: String,
    pub(in crate::infer) name: String,
    pub(in crate::infer) number: Option<String>,
    pub(in crate::infer) alias: Option<String>,
}

/// A table, which each step of inference adds to.
pub(in crate::infer) struct InferredTable {
    pub(in crate::infer) name: String,
    /// The words that say what its rows are.
    pub(in crate::infer) words: Vec<String>,
    pub(in crate::infer) sheets: SheetGroup,
    /// The first row of each record.
    pub(in crate::infer) records: CellRows,
    pub(in crate::infer) columns: Vec<InferredColumn>,
    /// The decimal mark, where some number needs it stated.
    pub(in crate::infer) decimal_mark: Option<Mark>,
    pub(in crate::infer) key: Option<InferredKey>,
    pub(in crate::infer) fields: Vec<InferredField>,
    /// The columns that hold one text in several languages, with the source first.
    pub(in crate::infer) languages: Vec<ColumnPosition>,
    pub(in crate::infer) doubts: Vec<TableDoubt>,
    pub(in crate::infer) findings: Vec<Finding>,
}

pub(in crate::infer) struct InferredKey {
    pub(in crate::infer) columns: Vec<ColumnPosition>,
    /// Whether the columns identify a row only together with the name of its sheet.
    pub(in crate::infer) is_within_sheet: bool,
    /// Whether the generated code can be left to name a constant after each key.
    pub(in crate::infer) allows_constants: bool,
}

impl InferredTable {
    /// A table of which nothing is known but how it lies in its sheets.
    pub(in crate::infer) fn new(
        name: String,
        sheets: SheetGroup,
        records: CellRows,
        fields: Vec<InferredField>,
    ) -> Self {
        Self {
            name,
            words: sheets.title.words(),
            records,
            columns: Vec::new(),
            decimal_mark: None,
            key: None,
            fields,
            languages: Vec::new(),
            doubts: layout_doubts(&sheets),
            findings: sheets.all().flat_map(SheetTable::notes).collect(),
            sheets,
        }
    }

    /// Its first sheet. Any others have the same headers in the same places.
    pub(in crate::infer) fn sheet(&self) -> &SheetTable {
        &self.sheets.first
    }

    pub(in crate::infer) fn column_positions(
        &self,
    ) -> impl Iterator<Item = ColumnPosition> + use<> {
        (0..self.columns.len()).map(ColumnPosition)
    }

    /// The same, for work that takes a pass down a column, so that one long table uses every core.
    pub(in crate::infer) fn par_column_positions(
        &self,
    ) -> impl ParallelIterator<Item = ColumnPosition> + use<> {
        let positions = (0..self.columns.len()).into_par_iter();
        positions.with_max_len(1).map(ColumnPosition)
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
        let column = self.column(position);
        column.ids(column.rows.iter())
    }

    /// Whether one column alone identifies a row.
    pub(in crate::infer) fn is_keyed_by(&self, position: ColumnPosition) -> bool {
        let key = self.key.as_ref();
        key.is_some_and(|key| key.columns == [position] && !key.is_within_sheet)
    }

    /// The columns of its key, which are none if it has no key.
    pub(in crate::infer) fn key_columns(&self) -> &[ColumnPosition] {
        self.key.as_ref().map_or(&[], |key| &key.columns)
    }
}

fn layout_doubts(sheets: &SheetGroup) -> Vec<TableDoubt> {
    let sheet = &sheets.first;
    let mut doubts = Vec::new();
    if !sheets.others.is_empty() {
        let sheets = sheets.all().count();
        doubts.push(TableDoubt::JoinedSheets { sheets });
    }
    if sheet.is_guessed_part_of_sheet() {
        doubts.push(TableDoubt::SharesItsSheet);
    }
    if let Some(rows) = sheet.guessed_header_rows() {
        doubts.push(TableDoubt::HeaderRows {
            first: rows.start() + 1,
            last: rows.end() + 1,
        });
    }
    for row in sheet.description_rows() {
        let number = row.number() + 1;
        doubts.push(TableDoubt::DescriptionRow { number });
    }
    if sheet.is_headerless() {
        doubts.push(TableDoubt::NoHeaders);
    }
    for row in sheet.stray_rows() {
        let number = row.number() + 1;
        doubts.push(TableDoubt::StrayRow { number });
    }
    for header in &sheet.headers.unnameable {
        let header = header.clone();
        doubts.push(TableDoubt::UnnameableHeader { header });
    }
    doubts
}
