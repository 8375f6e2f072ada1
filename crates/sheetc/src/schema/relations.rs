//! What can only be settled once every table is resolved: groups, `referenced_by` and targets.

use super::resolve::Resolver;
use super::table::steps;
use super::{Field, LookupColumns, LookupKind, Output, Referrer, Schema, Table, TableId};
use crate::diagnostic::{Text, quoted, text};

impl Resolver<'_> {
    pub(super) fn relate_tables(&mut self) {
        let types = self
            .schema
            .tables
            .iter()
            .flat_map(|table| &table.columns)
            .map(|field| &field.ty)
            .chain(&self.schema.types);
        let groups: Vec<LookupColumns> = types
            .flat_map(|ty| ty.references())
            .filter(|reference| reference.many)
            .flat_map(|reference| reference.destinations.clone())
            .collect();
        for group in groups {
            self.add_lookup(group.table, group.columns, LookupKind::Group);
        }
        for at in 0..self.tables.len() {
            self.referenced_by(TableId(at as u32));
        }
        let schema = &self.schema;
        let mut mistakes = Vec::new();
        for output in schema.outputs.iter().filter(|_| !self.targets_in_doubt) {
            for table in schema
                .tables
                .iter()
                .filter(|table| schema.is_in(table.id, output))
            {
                for (id, field) in table.own_fields() {
                    let why = if field.target_filter.includes(output) {
                        left_out(schema, field, output)
                    } else {
                        table.key.contains(&id).then(|| {
                            text!(
                                "a key cannot be left out of a target",
                                "키는 타깃에서 뺄 수 없습니다"
                            )
                        })
                    };
                    mistakes.extend(why.map(|why| (field.at.clone(), why)));
                }
            }
        }
        mistakes
            .into_iter()
            .for_each(|(at, why)| self.wrong(at, why));
    }

    fn referenced_by(&mut self, id: TableId) {
        let declaration = self.tables[id.0 as usize].clone();
        let (mut referrers, mut whole) = (Vec::new(), true);
        for name in declaration
            .written
            .referenced_by
            .iter()
            .flat_map(|names| &names.0)
        {
            // Findings and exports write `Table.column`, so that is understood too.
            let Some((table, column)) = self.table_and_column(
                &declaration.origin,
                &name.span,
                &steps(&name.replace('.', "::")),
            ) else {
                whole = false;
                continue;
            };
            let schema = &self.schema;
            let named: Vec<_> = schema
                .table(table)
                .fields()
                .filter(|(own, _)| column.is_none_or(|column| column == *own))
                .collect();
            let related = |other: TableId| {
                schema
                    .table(other)
                    .members
                    .iter()
                    .any(|member| schema.table(id).members.contains(member))
            };
            let refers = |field: &Field| {
                field
                    .ty
                    .references()
                    .iter()
                    .flat_map(|reference| &reference.destinations)
                    .any(|target| related(target.table))
            };
            let found: Vec<Referrer> = named
                .iter()
                .filter(|(_, field)| refers(field))
                .map(|(column, _)| Referrer {
                    table,
                    column: *column,
                })
                .collect();
            let unknown = named
                .iter()
                .flat_map(|(_, field)| field.ty.all())
                .any(|ty| matches!(ty, super::Type::Unknown));
            whole &= !found.is_empty();
            if found.is_empty() && !unknown {
                let (shown, own) = (quoted(name), &declaration.item.name);
                self.wrong_at(
                    &declaration.origin,
                    &name.span,
                    text!(
                        "{shown} does not refer to `{own}`",
                        "{shown}에는 `{own}` 테이블에 대한 참조가 없습니다"
                    ),
                );
            }
            referrers.extend(found);
        }
        if whole {
            self.schema.tables[id.0 as usize].referenced_by = referrers;
        }
    }
}

/// Why a column cannot be in an output: it refers to something that is not.
fn left_out(schema: &Schema, field: &Field, output: &Output) -> Option<Text> {
    let hidden = |target: &LookupColumns| {
        let table: &Table = schema.table(target.table);
        let member = [table.id]
            .into_iter()
            .chain(table.members.iter().copied())
            .find(|member| !schema.is_in(*member, output));
        let column = target
            .columns
            .iter()
            .map(|id| table.column(*id))
            .find(|field| !field.target_filter.includes(output));
        member
            .map(|member| schema.table(member).item.name.to_string())
            .or(column.map(|field| format!("{}::{}", table.item.name, field.name)))
    };
    let (hidden, target) = (
        field
            .ty
            .references()
            .iter()
            .flat_map(|reference| &reference.destinations)
            .find_map(hidden)?,
        output.target.as_ref()?,
    );
    let shown = quoted(&field.name);
    Some(text!(
        "{shown} refers to `{hidden}`, which the target `{target}` leaves out; give this column `targets` too",
        "{shown} 열이 참조하는 `{hidden}` 항목은 `{target}` 타깃에 없습니다. 이 열에도 `targets`를 지정하세요"
    ))
}
