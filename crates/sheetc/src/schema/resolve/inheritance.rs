//! Outlines the tables: which extends which, and so which columns and key each has.

use std::collections::HashSet;

use super::declarations::{Declaration, Declarations, DeclaredColumn, path_steps};
use super::findings::SchemaFindings;
use super::outline::{ProjectOutline, TableOutline};
use crate::diagnostic::facts::schema::TableMistake;
use crate::schema::document::WrittenTable;
use crate::schema::model::TableId;

/// A table with this many ancestors is taken to be in a circle.
const TOO_MANY_ANCESTORS: usize = 16;

pub(super) fn outline_tables<'a>(
    declarations: &'a Declarations<'a>,
    findings: &mut SchemaFindings,
) -> ProjectOutline<'a> {
    let tables = (0..)
        .map(TableId)
        .zip(&declarations.tables)
        .map(|(id, declaration)| outline_alone(id, declaration, declarations, findings))
        .collect();
    let mut outline = ProjectOutline {
        declarations,
        tables,
    };
    break_circles(&mut outline, findings);
    for id in outline.parents_first() {
        inherit(&mut outline, id);
        let table = &mut outline.tables[id.index()];
        add_own_columns(table, findings);
        set_own_key(table, findings);
    }
    outline
}

/// A table with its parent, and with no columns yet.
fn outline_alone<'a>(
    id: TableId,
    declaration: &'a Declaration<'a, WrittenTable>,
    declarations: &Declarations<'_>,
    findings: &mut SchemaFindings,
) -> TableOutline<'a> {
    let parent = parent_of(declaration, declarations, findings);
    let mut broken = declaration.written.extends.is_some() && parent.is_none();
    if let Some(mistake) = missing_or_conflicting_key(declaration.written) {
        findings.report(mistake, declaration.item.at.clone());
        broken = true;
    }
    TableOutline {
        id,
        declaration,
        parent,
        broken,
        columns: Vec::new(),
        key: Vec::new(),
    }
}

fn parent_of(
    child: &Declaration<'_, WrittenTable>,
    declarations: &Declarations<'_>,
    findings: &mut SchemaFindings,
) -> Option<TableId> {
    let name = child.written.extends.as_ref()?;
    let parent = declarations.table_named(&path_steps(name), child.file, &name.span, findings)?;
    if !declarations.tables[parent.index()].written.is_abstract() {
        let fact = TableMistake::ParentNotAbstract {
            parent: name.value.clone(),
        };
        findings.report(fact, child.file.source.locate(&name.span));
        return None;
    }
    Some(parent)
}

/// The first reason for which a table's keys, taken together, make no table.
fn missing_or_conflicting_key(table: &WrittenTable) -> Option<TableMistake> {
    let has_source = table.source.as_ref().is_some_and(|list| !list.0.is_empty());
    let is_in_family = table.is_abstract() || table.extends.is_some();
    if table.is_abstract() && has_source {
        Some(TableMistake::AbstractWithSource)
    } else if !table.is_abstract() && !has_source {
        Some(TableMistake::NoSource)
    } else if table.is_singleton() && (is_in_family || table.key.is_some()) {
        Some(TableMistake::SingletonWithKeyOrFamily)
    } else if !is_in_family && table.columns.is_empty() {
        Some(TableMistake::NoColumns)
    } else {
        None
    }
}

/// Cuts each circle of `extends`, so that every lineage ends.
fn break_circles(outline: &mut ProjectOutline<'_>, findings: &mut SchemaFindings) {
    for at in 0..outline.tables.len() {
        let id = outline.tables[at].id;
        if outline.lineage(id).nth(TOO_MANY_ANCESTORS).is_some() {
            let table = &mut outline.tables[at];
            findings.report(
                TableMistake::ExtendsInCircle,
                table.declaration.item.at.clone(),
            );
            table.parent = None;
            table.broken = true;
        }
    }
}

fn inherit(outline: &mut ProjectOutline<'_>, id: TableId) {
    let Some(parent) = outline.table(id).parent else {
        return;
    };
    let parent = outline.table(parent);
    let columns = parent.columns.clone();
    let key = parent.key.clone();
    let broken = parent.broken;

    let table = &mut outline.tables[id.index()];
    table.columns = columns;
    table.key = key;
    table.broken |= broken;
}

fn add_own_columns(table: &mut TableOutline<'_>, findings: &mut SchemaFindings) {
    let Declaration { file, written, .. } = *table.declaration;
    let mut taken: HashSet<&str> = table
        .columns
        .iter()
        .map(|column| column.name.as_str())
        .collect();
    for column in DeclaredColumn::all(&written.columns, file) {
        if taken.insert(column.name) {
            table.columns.push(column);
        } else {
            let fact = TableMistake::ColumnInherited {
                column: column.name.value.clone(),
            };
            findings.report(fact, file.source.locate(&column.name.span));
        }
    }
}

/// A child may state the key that it inherits, but no other.
fn set_own_key(table: &mut TableOutline<'_>, findings: &mut SchemaFindings) {
    let Some(written) = &table.declaration.written.key else {
        return;
    };
    let Some(key) = table.columns_named(&written.0, findings) else {
        table.broken = true;
        return;
    };
    if table.key.is_empty() {
        table.key = key;
    } else if table.key != key {
        let at = table.declaration.file.source.locate(&written.span);
        findings.report(TableMistake::KeyInherited, at);
    }
}
