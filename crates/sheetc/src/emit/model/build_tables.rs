//! Decides which tables, columns, lookups and types an output receives.

use std::collections::HashSet;

use super::build_types::{TypeModelBuilder, model_name};
use super::definitions::DefinitionModel;
use super::languages::{LanguageModel, LanguagesModel};
use super::tables::{BackrefModel, LookupModel, TableKind, TableModel};
use super::types::FieldModel;
use crate::load::LoadedCatalog;
use crate::schema::{Backref, FieldId, Item, LanguageColumn, Output, Table, TableId, Type};

pub(super) struct ModelBuilder<'a> {
    catalog: &'a LoadedCatalog,
    output: &'a Output,
    types: TypeModelBuilder<'a>,
}

impl<'a> ModelBuilder<'a> {
    pub(super) fn new(catalog: &'a LoadedCatalog, output: &'a Output) -> Self {
        Self {
            catalog,
            output,
            types: TypeModelBuilder::new(&catalog.schema),
        }
    }

    /// The table as the output receives it, if it does.
    pub(super) fn table(&mut self, table: &'a Table) -> Option<TableModel> {
        if !self.has_table(table.id) {
            return None;
        }
        let members = self.received(&table.members);
        let row_count = members.iter().map(|id| self.catalog.data(*id).len).sum();
        let fields = table
            .fields()
            .filter_map(|(id, _)| self.field(table, id))
            .collect();
        Some(TableModel {
            id: table.id,
            name: model_name(&table.item),
            path: table.path.clone(),
            doc: table.item.doc.clone(),
            kind: self.kind(table),
            parent: table.parent,
            members,
            row_count,
            fields,
            // The schema lets no target leave out a column of a key.
            key: self.all_fields(table, &table.key).unwrap_or_default(),
            has_constants: table.constant_key().is_some(),
            row_enum: table.row_enum.as_ref().map(model_name),
            lookups: self.lookups(table),
            backrefs: self.backrefs(table),
            languages: self.languages(table),
            storage: table.storage.or(self.output.storage),
        })
    }

    /// The types of the tables built so far, and the declared types that no column uses.
    ///
    /// A type that only left-out columns use is left out too, as it would give their design away.
    pub(super) fn into_type_definitions(mut self) -> Vec<DefinitionModel> {
        let schema = &self.catalog.schema;
        let used: HashSet<&Item> = schema
            .tables
            .iter()
            .flat_map(|table| &table.columns)
            .flat_map(|field| field.ty.all())
            .filter_map(Type::item)
            .collect();
        for ty in &schema.types {
            let is_unused = ty.item().is_some_and(|item| !used.contains(item));
            if is_unused && self.has_tables_of(ty) {
                self.types.ty(ty);
            }
        }
        self.types.into_definitions()
    }

    fn has_table(&self, id: TableId) -> bool {
        self.catalog.schema.is_in(id, self.output)
    }

    /// Whether the output has every table that a type refers to.
    fn has_tables_of(&self, ty: &Type) -> bool {
        ty.references()
            .iter()
            .flat_map(|reference| &reference.destinations)
            .all(|destination| self.has_table(destination.table))
    }

    /// Those of the tables that the output has.
    fn received(&self, tables: &[TableId]) -> Vec<TableId> {
        let tables = tables.iter().copied();
        tables.filter(|id| self.has_table(*id)).collect()
    }

    fn kind(&self, table: &Table) -> TableKind {
        if table.is_abstract {
            TableKind::Abstract {
                children: self.received(&table.children),
            }
        } else if table.singleton {
            TableKind::Singleton
        } else {
            TableKind::Concrete
        }
    }

    /// A column, if the output has it.
    fn field(&mut self, table: &'a Table, id: FieldId) -> Option<FieldModel> {
        let column = table.column(id);
        if !column.target_filter.includes(self.output) {
            return None;
        }
        Some(self.types.field(id, column))
    }

    /// Some columns, if the output has them all.
    fn all_fields(&mut self, table: &'a Table, ids: &[FieldId]) -> Option<Vec<FieldModel>> {
        ids.iter().map(|id| self.field(table, *id)).collect()
    }

    fn lookups(&mut self, table: &'a Table) -> Vec<LookupModel> {
        let mut lookups = Vec::new();
        for lookup in &table.lookups {
            if let Some(fields) = self.all_fields(table, &lookup.columns) {
                lookups.push(LookupModel {
                    kind: lookup.kind,
                    fields,
                });
            }
        }
        lookups
    }

    fn languages(&mut self, table: &'a Table) -> Option<LanguagesModel> {
        let languages = table.languages.as_ref()?;
        let translations = languages.translations.iter();
        Some(LanguagesModel {
            // The schema lets no target leave out the source.
            source: self.language(table, &languages.source)?,
            translations: translations
                .filter_map(|it| self.language(table, it))
                .collect(),
        })
    }

    fn language(&mut self, table: &'a Table, language: &LanguageColumn) -> Option<LanguageModel> {
        Some(LanguageModel {
            code: language.code.clone(),
            field: self.field(table, language.column)?,
        })
    }

    fn backrefs(&mut self, table: &Table) -> Vec<BackrefModel> {
        let schema = &self.catalog.schema;
        let mut backrefs = Vec::new();
        for Backref { name, referrer } in schema.backrefs(table.id) {
            if !self.has_table(referrer.table) {
                continue;
            }
            if let Some(field) = self.field(schema.table(referrer.table), referrer.column) {
                backrefs.push(BackrefModel {
                    name: name.text.clone(),
                    referring_table: referrer.table,
                    referring_field: field,
                });
            }
        }
        backrefs
    }
}
