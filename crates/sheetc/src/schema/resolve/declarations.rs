//! Every enum, struct, union and table of the project, by name.

use std::ops::Range;
use std::sync::Arc;

use super::declaring_file::DeclaringFile;
use super::enum_source::enum_source;
use super::enums::{resolve_enum, resolve_listed_enum};
use super::findings::SchemaFindings;
use crate::diagnostic::Finding;
use crate::diagnostic::facts::schema::{DeclarationMistake, ReferenceMistake};
use crate::schema::declared_names::{Declared, DeclaredNames, StructId, UnionId};
use crate::schema::document::{
    At, WrittenColumn, WrittenColumns, WrittenEnum, WrittenStruct, WrittenTable, WrittenUnion,
};
use crate::schema::model::{Enum, EnumSource, Item, ListedEnums, TableId};

/// A struct or a table that has its name, and is otherwise as written.
pub(super) struct Declaration<'a, T> {
    pub(super) file: &'a DeclaringFile<'a>,
    pub(super) item: Item,
    pub(super) written: &'a T,
}

/// A column or a field as written. An inherited column may be from another file than its table.
#[derive(Clone, Copy)]
pub(super) struct DeclaredColumn<'a> {
    pub(super) file: &'a DeclaringFile<'a>,
    pub(super) name: &'a At<String>,
    pub(super) written: &'a At<WrittenColumn>,
}

impl<'a> DeclaredColumn<'a> {
    pub(super) fn all(
        columns: &'a WrittenColumns,
        file: &'a DeclaringFile<'a>,
    ) -> impl Iterator<Item = Self> {
        columns.0.iter().map(move |(name, written)| Self {
            file,
            name,
            written,
        })
    }
}

#[derive(Default)]
pub(super) struct Declarations<'a> {
    pub(super) names: DeclaredNames,
    /// An enum names nothing else, so it is resolved as soon as it is declared.
    pub(super) enums: Vec<Arc<Enum>>,
    pub(super) enum_sources: Vec<EnumSource>,
    pub(super) structs: Vec<Declaration<'a, WrittenStruct>>,
    pub(super) unions: Vec<Declaration<'a, WrittenUnion>>,
    pub(super) tables: Vec<Declaration<'a, WrittenTable>>,
}

impl<'a> Declarations<'a> {
    pub(super) fn collect(
        files: &'a [DeclaringFile<'a>],
        listed: &ListedEnums,
        findings: &mut SchemaFindings,
    ) -> Self {
        let mut declarations = Self::default();
        for file in files {
            declarations.add_file(file, listed, findings);
        }
        declarations
    }

    fn add_file(
        &mut self,
        file: &'a DeclaringFile<'a>,
        listed: &ListedEnums,
        findings: &mut SchemaFindings,
    ) {
        let module = &file.module;
        for (name, written) in &file.document.enums.0 {
            if let Some(item) = self.new_item(name, written.doc.as_deref(), file, findings) {
                let definition = self.add_enum(item, written, file, listed, findings);
                self.names.declare(module, name, Declared::Enum(definition));
            }
        }
        for (name, written) in &file.document.structs.0 {
            if let Some(item) = self.new_item(name, written.doc.as_deref(), file, findings) {
                let id = StructId(self.structs.len());
                self.structs.push(Declaration {
                    file,
                    item,
                    written,
                });
                self.names.declare(module, name, Declared::Struct(id));
            }
        }
        for (name, written) in &file.document.unions.0 {
            if let Some(item) = self.new_item(name, written.doc.as_deref(), file, findings) {
                let id = UnionId(self.unions.len());
                self.unions.push(Declaration {
                    file,
                    item,
                    written,
                });
                self.names.declare(module, name, Declared::Union(id));
            }
        }
        for (name, written) in &file.document.tables.0 {
            if let Some(item) = self.new_item(name, written.doc.as_deref(), file, findings) {
                let id = TableId(self.tables.len() as u32);
                self.tables.push(Declaration {
                    file,
                    item,
                    written,
                });
                self.names.declare(module, name, Declared::Table(id));
            }
        }
    }

    fn add_enum(
        &mut self,
        item: Item,
        written: &WrittenEnum,
        file: &DeclaringFile<'_>,
        listed: &ListedEnums,
        findings: &mut SchemaFindings,
    ) -> Arc<Enum> {
        self.enum_sources
            .extend(enum_source(&item, written, file, findings));
        let definition = if written.source.is_some() {
            let listed = listed.get(&item);
            resolve_listed_enum(item, written, listed, file.source, findings)
        } else {
            resolve_enum(item, written, file.source, findings)
        };
        let definition = Arc::new(definition);
        self.enums.push(definition.clone());
        definition
    }

    /// `None` if the module has the name already, which is then reported.
    fn new_item(
        &self,
        name: &At<String>,
        doc: Option<&str>,
        file: &DeclaringFile<'_>,
        findings: &mut SchemaFindings,
    ) -> Option<Item> {
        let at = file.source.locate(&name.span);
        if self.names.get(&file.module, name).is_some() {
            let fact = DeclarationMistake::NameTaken {
                name: name.value.clone(),
            };
            findings.push(Finding::new(fact, at).with_value(&name.value));
            return None;
        }
        Some(Item {
            module: file.module.clone(),
            name: name.as_str().into(),
            doc: doc.map(str::to_owned),
            at,
        })
    }

    /// The table that a path names; otherwise a finding with a suggestion. The path is written
    /// somewhere in `span`.
    pub(super) fn table_named(
        &self,
        path: &[String],
        file: &DeclaringFile<'_>,
        span: &Range<usize>,
        findings: &mut SchemaFindings,
    ) -> Option<TableId> {
        if let Some(Declared::Table(id)) = self.names.find(&file.module, path) {
            return Some(*id);
        }
        let is_table = |declared: &Declared| matches!(declared, Declared::Table(_));
        let suggestion = self.names.suggest(&file.module, path, is_table, &[]);
        let written = path.join("::");
        let at = file.source.locate_part(span, &written);
        let fact = ReferenceMistake::NoSuchTable {
            path: written.clone(),
        };
        findings.push(
            Finding::new(fact, at)
                .with_value(written)
                .suggesting(suggestion),
        );
        None
    }
}

/// The steps of a path such as `items::Weapon`.
pub(super) fn path_steps(path: &str) -> Vec<String> {
    let steps = path.split("::").map(str::trim);
    steps.map(str::to_owned).collect()
}
