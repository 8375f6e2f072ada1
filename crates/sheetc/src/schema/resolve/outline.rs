//! The tables before any type is resolved: their parents, keys and column names.
//!
//! That is all that a reference to a table needs, so tables may refer to each other in any order.

use std::ops::Range;

use super::declarations::{Declaration, Declarations, DeclaredColumn};
use super::declaring_file::DeclaringFile;
use super::findings::SchemaFindings;
use crate::diagnostic::facts::schema::{NameList, TableMistake};
use crate::schema::declared_names::ModuleName;
use crate::schema::document::{At, WrittenTable};
use crate::schema::model::{FieldId, TableId};
use crate::schema::source_text::SourceText;

pub(super) struct ProjectOutline<'a> {
    pub(super) declarations: &'a Declarations<'a>,
    pub(super) tables: Vec<TableOutline<'a>>,
}

pub(super) struct TableOutline<'a> {
    pub(super) id: TableId,
    pub(super) declaration: &'a Declaration<'a, WrittenTable>,
    pub(super) parent: Option<TableId>,
    /// Whether it could not be understood well enough to read its sheets.
    pub(super) broken: bool,
    /// Inherited ones first.
    pub(super) columns: Vec<DeclaredColumn<'a>>,
    pub(super) key: Vec<FieldId>,
}

/// What `Table` or `Table::column` names.
pub(super) struct TableOrColumn {
    pub(super) table: TableId,
    pub(super) column: Option<FieldId>,
}

impl<'a> ProjectOutline<'a> {
    pub(super) fn table(&self, id: TableId) -> &TableOutline<'a> {
        &self.tables[id.index()]
    }

    /// A table and then its ancestors.
    pub(super) fn lineage(&self, id: TableId) -> impl Iterator<Item = &TableOutline<'a>> {
        std::iter::successors(Some(self.table(id)), |table| {
            table.parent.map(|parent| self.table(parent))
        })
    }

    /// Every table, each after its parent.
    pub(super) fn parents_first(&self) -> Vec<TableId> {
        let mut ids: Vec<TableId> = self.tables.iter().map(|table| table.id).collect();
        ids.sort_by_cached_key(|id| self.lineage(*id).count());
        ids
    }

    /// Resolves `Table`, `module::Table`, or either with `::column`, written somewhere in `span`.
    pub(super) fn table_or_column(
        &self,
        path: &[String],
        file: &DeclaringFile<'_>,
        span: &Range<usize>,
        findings: &mut SchemaFindings,
    ) -> Option<TableOrColumn> {
        if !self.ends_with_column(path, &file.module) {
            let table = self.declarations.table_named(path, file, span, findings)?;
            return Some(TableOrColumn {
                table,
                column: None,
            });
        }
        let (name, owner) = path.split_last()?;
        let table = self.declarations.table_named(owner, file, span, findings)?;
        let name = At {
            value: name.clone(),
            span: span.clone(),
        };
        let column = Some(
            self.table(table)
                .column_named(&name, file.source, findings)?,
        );
        Some(TableOrColumn { table, column })
    }

    /// Tells `Table::column` from `module::Table`, even where the last step is misspelt.
    fn ends_with_column(&self, path: &[String], from: &ModuleName) -> bool {
        let names = &self.declarations.names;
        if path.len() < 2 || names.find(from, path).is_some() {
            return false;
        }
        let starts_with_module =
            names.is_module(&path[0]) && names.find(from, &path[..1]).is_none();
        path.len() > 2 || !starts_with_module
    }
}

impl TableOutline<'_> {
    pub(super) fn name(&self) -> &str {
        &self.declaration.item.name
    }

    /// A column by its name; otherwise a finding with a suggestion.
    fn column_named(
        &self,
        name: &At<String>,
        source: &SourceText,
        findings: &mut SchemaFindings,
    ) -> Option<FieldId> {
        let names = self.columns.iter().map(|column| column.name.as_str());
        let position = names.clone().position(|known| known == name.value);
        // A broken table may lack the column only because its parent was not found.
        if position.is_none() && !self.broken {
            let table = self.name().to_owned();
            findings.report_unknown(NameList::ColumnsOf { table }, names, name, source);
        }
        position.map(FieldId)
    }

    /// The columns that a key of this table lists. `None` if one is unknown or is listed twice.
    pub(super) fn columns_named(
        &self,
        names: &[At<String>],
        findings: &mut SchemaFindings,
    ) -> Option<Vec<FieldId>> {
        let source = self.declaration.file.source;
        let found: Vec<Option<FieldId>> = names
            .iter()
            .map(|name| self.column_named(name, source, findings))
            .collect();
        for (at, column) in found.iter().enumerate() {
            if column.is_some() && found[..at].contains(column) {
                findings.report(
                    TableMistake::ColumnListedTwice,
                    source.locate(&names[at].span),
                );
                return None;
            }
        }
        found.into_iter().collect()
    }
}
