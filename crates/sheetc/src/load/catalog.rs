//! All the tables' data, with references linked to their rows.

use std::sync::Arc;

use rayon::prelude::*;

use super::enums::EnumSheet;
use super::link::link_references;
use super::part::Part;
use super::store::{Index, Indexes, Link, Origin, RecordId, RowId, Slot, Value};
use super::table::TableData;
use crate::diagnostic::{Col, Location};
use crate::schema::{FieldId, LookupColumns, Reference, Schema, Table, TableId};
use crate::sheet::{Cell, Row};
use crate::structure::{RowInRecord, RowSpan};

/// A schema with its data, which may still be wrong.
pub(crate) struct LoadedCatalog {
    pub(crate) schema: Arc<Schema>,
    tables: Vec<TableData>,
    /// The sheets from which enums were read, once for each enum.
    pub(crate) enum_sheets: Arc<Vec<EnumSheet>>,
    indexes: Indexes,
    /// For each table, whether every row that it stands for was read.
    complete: Vec<bool>,
}

impl LoadedCatalog {
    /// Indexes the tables, and links their references.
    pub(super) fn new(
        schema: Arc<Schema>,
        tables: Vec<TableData>,
        enum_sheets: Arc<Vec<EnumSheet>>,
    ) -> Self {
        let mut catalog = Self {
            complete: completeness(&schema, &tables),
            schema,
            tables,
            enum_sheets,
            indexes: Indexes::default(),
        };
        catalog.indexes = Indexes::build(&catalog.schema, |lookup| catalog.build_index(lookup));
        catalog.link();
        catalog
    }

    /// The same project with other data.
    pub(super) fn with_tables(&self, tables: Vec<TableData>) -> Self {
        Self::new(self.schema.clone(), tables, self.enum_sheets.clone())
    }

    fn build_index(&self, lookup: &LookupColumns) -> Index {
        Index::build(self.rows(lookup.table), |row, key| {
            key.set(lookup.columns.iter().map(|column| self.slot(row, *column)))
        })
    }

    fn link(&mut self) {
        let tables = self.tables.par_iter_mut().zip(&self.schema.tables);
        let columns =
            tables.flat_map(|(data, table)| data.columns.par_iter_mut().zip(&table.columns));
        columns.for_each(|(values, field)| link_references(&field.ty, values, &self.indexes));
    }

    /// Links the references in values that are in none of its columns.
    #[cfg(feature = "cli")]
    pub(super) fn link_values(&self, ty: &crate::schema::Type, values: &mut super::store::Values) {
        link_references(ty, values, &self.indexes);
    }

    /// Frees the sheets' cells. The values stay, but can no longer name their cells.
    #[cfg(feature = "cli")]
    pub(crate) fn forget_sheets(&mut self) {
        let tables = self.tables.iter_mut();
        let parts = Vec::from_iter(tables.map(|table| std::mem::take(&mut table.parts)));
        // Giving so much memory back takes a while, for which the caller need not wait.
        rayon::spawn(move || drop(parts));
    }

    pub(crate) fn data(&self, table: TableId) -> &TableData {
        &self.tables[table.0 as usize]
    }

    /// The tables that have sheets.
    pub(crate) fn concrete(&self) -> impl Iterator<Item = &Table> {
        self.schema.tables.iter().filter(|table| !table.is_abstract)
    }

    /// Each sheet that was read with the table that it was read as: the schema's, and then the enums'.
    pub(crate) fn all_parts(&self) -> impl Iterator<Item = (&Table, &Part)> {
        let of_tables = self
            .concrete()
            .map(|table| (table, &self.data(table.id).parts[..]));
        let of_enums = self
            .enum_sheets
            .iter()
            .map(|sheet| (sheet.table(), sheet.parts()));
        of_tables
            .chain(of_enums)
            .flat_map(|(table, parts)| parts.iter().map(move |part| (table, part)))
    }

    /// A table's rows or, if it is abstract, those of all its children.
    pub(crate) fn rows(&self, table: TableId) -> impl Iterator<Item = RowId> + Clone {
        self.schema
            .table(table)
            .members
            .iter()
            .flat_map(|table| (0..self.data(*table).len).map(|at| RowId { table: *table, at }))
    }

    /// Whether every row that a table stands for was read.
    pub(crate) fn is_complete(&self, table: TableId) -> bool {
        self.complete[table.0 as usize]
    }

    pub(crate) fn index(&self, target: &LookupColumns) -> &Index {
        self.indexes.get(target)
    }

    pub(crate) fn has_index(&self, target: &LookupColumns) -> bool {
        self.indexes.contains(target)
    }

    #[inline]
    pub(crate) fn slot(&self, row: RowId, column: FieldId) -> Slot<'_> {
        Slot {
            ty: &self.schema.table(row.table).column(column).ty,
            values: &self.data(row.table).columns[column.0],
            at: row.at,
        }
    }

    /// The rows that a linked reference names.
    pub(crate) fn linked<'a>(&'a self, reference: &Reference, link: &'a Link) -> &'a [RowId] {
        match link {
            Link::Row(row) => std::slice::from_ref(row),
            Link::Group(group) => self.index(&reference.destinations[0]).group(*group),
            Link::Nothing | Link::Both => &[],
        }
    }

    /// Visits every row that a row's column refers to.
    pub(crate) fn each_target(&self, row: RowId, column: FieldId, mut visit: impl FnMut(RowId)) {
        self.slot(row, column).walk(None, &mut |_, slot| {
            if let Value::Ref(reference, link, _) = slot.get() {
                for target in self.linked(reference, &link) {
                    visit(*target);
                }
            }
        });
    }

    /// The values of some of a row's columns, as a cell that refers to it would hold them.
    pub(crate) fn spell(&self, row: RowId, columns: &[FieldId]) -> String {
        match columns {
            [only] => self.slot(row, *only).to_string(),
            _ => columns
                .iter()
                .map(|column| format!("{:#}", self.slot(row, *column)))
                .collect::<Vec<_>>()
                .join(", "),
        }
    }

    /// Where a value of a row came from or, with no origin, the row's first cell.
    pub(crate) fn locate(&self, row: RowId, origin: Option<Origin>) -> Location {
        let Some(cells) = self.sheet_row(row, origin) else {
            return self.schema.table(row.table).item.at.clone();
        };
        let col = match origin {
            Some(origin) => origin.col,
            None => cells.filled().next().map_or(Col(0), |(col, _)| col),
        };
        cells.locate(col)
    }

    /// The cell from which a value of a row came.
    pub(crate) fn cell(&self, row: RowId, origin: Origin) -> Option<Cell<'_>> {
        Some(self.sheet_row(row, Some(origin))?.get(origin.col))
    }

    fn sheet_row(&self, row: RowId, origin: Option<Origin>) -> Option<Row<'_>> {
        let (part, record) = self.record(row, origin.and_then(|origin| origin.record))?;
        let in_record = origin.map_or(RowInRecord::FIRST, |origin| origin.row);
        Some(part.grid().row(record.row_at(in_record)))
    }

    /// A record of a row's table or, with none, the one that made the row.
    fn record(&self, row: RowId, record: Option<RecordId>) -> Option<(&Part, RowSpan)> {
        let data = self.data(row.table);
        data.sheet_record(record.or_else(|| data.made_by(row.at))?)
    }

    /// The sheet and the record in which a value of a row was typed. It may be an invalid one.
    pub(crate) fn record_of(&self, row: RowId, value: Slot<'_>) -> Option<(&Part, RowSpan)> {
        self.record(row, value.values.origin_at(value.at).record)
    }

    /// Whether a value of a row was typed in an overlay.
    pub(crate) fn is_from_overlay(&self, row: RowId, value: Slot<'_>) -> bool {
        let record = self.record_of(row, value);
        record.is_some_and(|(part, _)| part.is_in_overlay())
    }

    /// The cell at which a row's column starts.
    pub(crate) fn locate_column(&self, row: RowId, column: FieldId) -> Location {
        let slot = self.slot(row, column);
        let origin = slot.origin().or_else(|| {
            let (part, _) = self.record_of(row, slot)?;
            Some(Origin {
                col: part.bindings[column.0].first_col()?,
                row: RowInRecord::FIRST,
                ..slot.values.origin_at(slot.at)
            })
        });
        self.locate(row, origin)
    }

    /// The header over a row's column, if its sheet has that column.
    pub(crate) fn locate_header(&self, row: RowId, column: FieldId) -> Option<Location> {
        let (part, _) = self.data(row.table).row(row.at)?;
        Some(part.locate_header(part.bindings[column.0].first_col()?))
    }

    /// The row of a table that holds a cell.
    pub(crate) fn row_at(&self, table: TableId, location: &Location) -> Option<RowId> {
        let mut parts = self.data(table).parts.iter();
        let record = parts.find_map(|part| part.record_at(location))?;
        let at = self.data(table).row_of(record)?;
        Some(RowId { table, at })
    }
}

fn completeness(schema: &Schema, data: &[TableData]) -> Vec<bool> {
    // A table that could not find its parent may have been meant as a child of any abstract one.
    let is_orphan = |table: &Table| table.broken && table.parent.is_none();
    let has_orphan = schema.tables.iter().any(is_orphan);
    let mut complete = Vec::new();
    for table in &schema.tables {
        let may_lack_a_child = table.is_abstract && has_orphan;
        let mut members = table.members.iter();
        let has_all_rows = members.all(|member| data[member.0 as usize].complete);
        complete.push(!table.broken && !may_lack_a_child && has_all_rows);
    }
    complete
}
