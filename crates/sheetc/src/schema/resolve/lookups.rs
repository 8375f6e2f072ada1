//! The ways to find a table's rows: its key, `unique`, `index`, `indexes`, and where `Rows` leads.

use super::findings::SchemaFindings;
use super::outline::{ProjectOutline, TableOutline};
use crate::diagnostic::facts::schema::TableMistake;
use crate::schema::model::{
    Field, FieldId, Lookup, LookupColumns, LookupKind, Schema, Table, TableId, Type,
};

pub(super) fn add_lookups(
    schema: &mut Schema,
    outline: &ProjectOutline<'_>,
    findings: &mut SchemaFindings,
) {
    for id in outline.parents_first() {
        inherit_lookups(schema, id);
        for lookup in declared_lookups(schema.table(id), outline.table(id), findings) {
            add_lookup(schema, id, lookup, findings);
        }
    }
    for group in groups(schema) {
        let lookup = own_lookup(LookupKind::Group, group.columns);
        add_lookup(schema, group.table, lookup, findings);
    }
}

fn own_lookup(kind: LookupKind, columns: Vec<FieldId>) -> Lookup {
    Lookup {
        columns,
        kind,
        inherited: false,
    }
}

fn inherit_lookups(schema: &mut Schema, id: TableId) {
    let Some(parent) = schema.table(id).parent else {
        return;
    };
    let mut lookups = schema.table(parent).lookups.clone();
    for lookup in &mut lookups {
        lookup.inherited = true;
    }
    schema.tables[id.index()].lookups = lookups;
}

fn declared_lookups(
    table: &Table,
    outlined: &TableOutline<'_>,
    findings: &mut SchemaFindings,
) -> Vec<Lookup> {
    let mut lookups = vec![own_lookup(LookupKind::Key, table.key.clone())];
    for (id, _) in table.own_fields().filter(|(_, field)| field.unique) {
        lookups.push(own_lookup(LookupKind::Unique, vec![id]));
    }
    for (id, _) in table
        .own_fields()
        .filter(|(_, field)| field.index && !field.unique)
    {
        lookups.push(own_lookup(LookupKind::Index, vec![id]));
    }
    for names in outlined.declaration.written.indexes.iter().flatten() {
        if let Some(columns) = outlined.columns_named(&names.0, findings) {
            lookups.push(own_lookup(LookupKind::Index, columns));
        }
    }
    lookups.retain(|lookup| !lookup.columns.is_empty());
    lookups
}

/// Where each `Rows` of the project leads.
fn groups(schema: &Schema) -> Vec<LookupColumns> {
    let columns = schema.tables.iter().flat_map(|table| &table.columns);
    let types = columns.map(|field| &field.ty).chain(&schema.types);
    types
        .flat_map(Type::references)
        .filter(|reference| reference.many)
        .flat_map(|reference| reference.destinations.clone())
        .collect()
}

fn add_lookup(schema: &mut Schema, id: TableId, lookup: Lookup, findings: &mut SchemaFindings) {
    let table = schema.table(id);
    if table.lookups.iter().any(|known| serves_as(known, &lookup)) {
        return;
    }
    let mut fields = lookup.columns.iter().map(|column| table.column(*column));
    if let Some(unfit) = fields.find(|field| !can_be_looked_up(field, lookup.kind)) {
        let fact = TableMistake::LookupCannotIdentify {
            column: unfit.name.to_string(),
            ty: schema.spell(&unfit.ty),
        };
        findings.report(fact, unfit.at.clone());
        return;
    }
    if lookup.kind != LookupKind::Index {
        mark_as_ids(&mut schema.tables, id, &lookup.columns);
    }
    schema.tables[id.index()].lookups.push(lookup);
}

fn serves_as(known: &Lookup, wanted: &Lookup) -> bool {
    let is_stricter = known.kind == LookupKind::Unique && wanted.kind == LookupKind::Index;
    known.columns == wanted.columns && (known.kind == wanted.kind || is_stricter)
}

/// Every row has a key, but the other lookups leave out the rows whose cell is empty.
fn can_be_looked_up(field: &Field, kind: LookupKind) -> bool {
    match kind {
        LookupKind::Key => field.ty.can_identify(),
        LookupKind::Unique | LookupKind::Index | LookupKind::Group => {
            field.ty.required().can_identify()
        }
    }
}

/// Has the text in some columns read as ids, in a table and in all that extend it.
fn mark_as_ids(tables: &mut [Table], id: TableId, columns: &[FieldId]) {
    let table = &mut tables[id.index()];
    for column in columns {
        match &mut table.columns[column.0].ty {
            ty @ Type::Text => *ty = Type::Id,
            Type::Option(ty) if ty.is_text() => **ty = Type::Id,
            _ => {}
        }
    }
    for child in table.children.clone() {
        mark_as_ids(tables, child, columns);
    }
}
