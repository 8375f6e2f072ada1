//! Tables from their outlines: their sources, layouts, columns, and what they inherit.

use super::fields::{FieldOwner, resolve_fields};
use super::findings::SchemaFindings;
use super::layout::{apply_layout_keys, trimmed_texts};
use super::lints::allowed_rules;
use super::outline::{ProjectOutline, TableOutline};
use super::row_enums::add_row_enum;
use super::sheet_source::{row_conditions, sheet_source, table_range};
use super::targets::target_filter;
use super::type_site::{DeclarationDepth, ResolveType};
use crate::diagnostic::facts::schema::{SourceKeyMistake, TableMistake};
use crate::schema::document::Storage;
use crate::schema::model::{Header, Layout, Output, Table, TableId};

/// Every table, with no lookups, referrers or rules yet.
pub(super) fn resolve_tables(
    outline: &ProjectOutline<'_>,
    outputs: &[Output],
    types: &mut impl ResolveType,
    findings: &mut SchemaFindings,
) -> Vec<Table> {
    let mut tables = Vec::new();
    for outlined in &outline.tables {
        let layout = layout_of(outlined.id, outline, findings);
        let mut table = table_alone(outlined, layout, outputs, findings);
        add_range_and_conditions(&mut table, outlined, findings);
        tables.push(table);
        check_retired(outlined, findings);
        check_storage(outlined, findings);
    }
    let parents_first = outline.parents_first();
    for id in &parents_first {
        let outlined = outline.table(*id);
        if let Some(parent) = outlined.parent
            && let Ok([table, parent]) = tables.get_disjoint_mut([id.index(), parent.index()])
        {
            inherit(table, parent);
        }
        add_own_columns(&mut tables[id.index()], outlined, outputs, types, findings);
        add_row_enum(&mut tables[id.index()], outlined, findings);
    }
    link_families(&mut tables, &parents_first);
    tables
}

/// The layout of the table's file, then each ancestor's keys, and last its own.
fn layout_of(id: TableId, outline: &ProjectOutline<'_>, findings: &mut SchemaFindings) -> Layout {
    let mut layout = outline.table(id).declaration.file.layout.clone();
    let lineage: Vec<_> = outline.lineage(id).map(|table| table.declaration).collect();
    for declaration in lineage.into_iter().rev() {
        let keys = declaration.written.layout_keys();
        apply_layout_keys(&mut layout, &keys, declaration.file.source, findings);
    }
    layout
}

/// A table with what it states itself, apart from its columns.
fn table_alone(
    outlined: &TableOutline<'_>,
    layout: Layout,
    outputs: &[Output],
    findings: &mut SchemaFindings,
) -> Table {
    let item = &outlined.declaration.item;
    let written = outlined.declaration.written;
    let source = outlined.declaration.file.source;
    let sheets = written.source.iter().flat_map(|list| &list.0);
    let retired = written.retired.as_deref().map(trimmed_texts);
    Table {
        id: outlined.id,
        parent: outlined.parent,
        is_abstract: written.is_abstract(),
        singleton: written.is_singleton(),
        broken: outlined.broken,
        sources: sheets.map(|text| sheet_source(text, source)).collect(),
        key: outlined.key.clone(),
        retired: retired.unwrap_or_default(),
        target_filter: target_filter(written.targets.as_deref(), outputs, source, findings),
        storage: written.storage.as_deref().copied(),
        constants: written.constants,
        allow: allowed_rules(written.allow.as_ref(), source, findings),
        ..Table::unlisted(item.clone(), layout, Vec::new())
    }
}

/// If either is wrong, the table would read cells that are not its own, and so it reads none.
fn add_range_and_conditions(
    table: &mut Table,
    outlined: &TableOutline<'_>,
    findings: &mut SchemaFindings,
) {
    let written = outlined.declaration.written;
    let source = outlined.declaration.file.source;
    if let Some(range) = &written.range {
        table.range = table_range(range, source, findings);
        table.broken |= table.range.is_none();
    }
    if let Some(filter) = &written.row_filter {
        match row_conditions(filter, source, findings) {
            Some(conditions) => table.conditions = conditions,
            None => table.broken = true,
        }
    }
}

fn check_retired(table: &TableOutline<'_>, findings: &mut SchemaFindings) {
    if let Some(retired) = &table.declaration.written.retired
        && table.key.is_empty()
        && !table.broken
    {
        let at = table.declaration.file.source.locate(&retired.span);
        findings.report(TableMistake::RetiredWithoutKey, at);
    }
}

/// References and handles cross tables, so a crate is live as a whole or not at all.
fn check_storage(table: &TableOutline<'_>, findings: &mut SchemaFindings) {
    if let Some(storage) = &table.declaration.written.storage
        && storage.value == Storage::Live
    {
        let at = table.declaration.file.source.locate(&storage.span);
        findings.report(TableMistake::LiveAlone, at);
    }
}

fn inherit(table: &mut Table, parent: &Table) {
    table.columns.clone_from(&parent.columns);
    table.inherited = parent.columns.len();
    table.retired.extend_from_slice(&parent.retired);
    table.allow.extend_from_slice(&parent.allow);
    table.broken |= parent.broken;
    table.conditions.extend_from_slice(&parent.conditions);
    if table.range.is_none() {
        table.range.clone_from(&parent.range);
    }
    table.storage = table.storage.or(parent.storage);
    table.constants = table.constants.or(parent.constants);
}

fn add_own_columns(
    table: &mut Table,
    outlined: &TableOutline<'_>,
    outputs: &[Output],
    types: &mut impl ResolveType,
    findings: &mut SchemaFindings,
) {
    let owner = FieldOwner {
        item: &table.item,
        depth: DeclarationDepth::default(),
        outputs,
    };
    let inherited = std::mem::take(&mut table.columns);
    table.columns = resolve_fields(&owner, &outlined.columns, inherited, types, findings);

    let in_cells: Vec<_> = table.columns_in_cells().collect();
    let has_only_names = in_cells.is_empty() && !table.columns.is_empty();
    let has_one_header = matches!(in_cells[..], [only] if matches!(only.header, Header::One(_)));
    let shares_sheets = table.range.is_some() || !table.conditions.is_empty();
    let may_be_wide = table.has_span() || table.layout.headers.may_have_bands();
    table.layout.text.one_column =
        has_one_header && !may_be_wide && !table.layout.transposed && !shares_sheets;
    if has_only_names && !table.is_abstract && !table.broken {
        findings.report(SourceKeyMistake::OnlyFromColumns, table.item.at.clone());
        table.broken = true;
    }
}

/// Gives each table its children, and the tables with sheets that it stands for.
fn link_families(tables: &mut [Table], parents_first: &[TableId]) {
    // Siblings are equally deep, so they are in the order declared.
    for id in parents_first {
        if let Some(parent) = tables[id.index()].parent {
            tables[parent.index()].children.push(*id);
        }
    }
    for id in parents_first.iter().rev() {
        let table = &tables[id.index()];
        let members = if table.is_abstract {
            let children = table.children.iter().map(|child| &tables[child.index()]);
            children.flat_map(|child| child.members.clone()).collect()
        } else {
            vec![*id]
        };
        tables[id.index()].members = members;
    }
}
