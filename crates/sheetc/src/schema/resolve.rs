//! Runs the steps that turn parsed documents into a schema, and holds what they share.

use std::{collections::hash_map::Entry, ops::Range, sync::Arc};

use super::document::At;
use super::document::{self, WrittenColumn};
use super::parse::{Parsed, ParsedProject, mistake};
use super::scope::{Declared, DeclaredNames, Module};
use super::{Enum, Item, Loaded, Schema, SourceText, TableId, Type};
use crate::diagnostic::{Finding, Location, Text, quoted, text};
use crate::suggest::closest;

/// The file in which something is written, and so its module.
#[derive(Clone)]
pub(super) struct DeclaringFile<'a> {
    pub(super) source: &'a SourceText,
    pub(super) module: Module,
    pub(super) file: usize,
}

pub(super) struct Declaration<'a, T> {
    pub(super) origin: DeclaringFile<'a>,
    pub(super) item: Item,
    pub(super) written: &'a T,
}

impl<T> Clone for Declaration<'_, T> {
    fn clone(&self) -> Self {
        Self {
            origin: self.origin.clone(),
            item: self.item.clone(),
            written: self.written,
        }
    }
}

/// A column as written, in the table that declares it or in one that inherits it.
#[derive(Clone)]
pub(super) struct DeclaredColumn<'a> {
    pub(super) origin: DeclaringFile<'a>,
    pub(super) name: &'a At<String>,
    pub(super) column: &'a At<WrittenColumn>,
}

/// How far a struct has been resolved.
#[derive(Clone)]
pub(super) enum StructState {
    Waiting,
    Underway,
    Done(Type),
}

#[derive(Default)]
pub(super) struct Resolver<'a> {
    pub(super) scope: DeclaredNames,
    pub(super) enums: Vec<Arc<Enum>>,
    pub(super) structs: Vec<(Declaration<'a, document::WrittenStruct>, StructState)>,
    pub(super) tables: Vec<Declaration<'a, document::WrittenTable>>,
    /// The columns of each table, inherited ones first.
    pub(super) columns: Vec<Vec<DeclaredColumn<'a>>>,
    /// How many structs and keys are being resolved inside one another.
    pub(super) depth: usize,
    /// Whether some `targets` was misspelt, so that it is not known what each target has.
    pub(super) targets_in_doubt: bool,
    pub(super) schema: Schema,
    pub(super) findings: Vec<Finding>,
}

pub(super) fn resolve(files: ParsedProject) -> Loaded {
    let mut resolver = Resolver {
        findings: files.findings,
        ..Resolver::default()
    };
    resolver.schema.files = files
        .parsed
        .iter()
        .map(|parsed| parsed.source.clone())
        .collect();
    resolver.schema.includes = files.includes;
    if !files.damaged && resolver.settings(&files.parsed) {
        resolver.declare(&files.parsed);
        resolver.outline_tables(&files.parsed);
        for at in 0..resolver.structs.len() {
            let ty = resolver.structure(at);
            resolver.schema.types.push(ty);
        }
        resolver.fill_tables();
        resolver.relate_tables();
        resolver.compile_rules();
    }
    let Resolver {
        schema,
        mut findings,
        ..
    } = resolver;
    // A key's type is resolved again for each reference to it, and would be reported each time.
    findings.sort_by(|a, b| (&a.location, a.message.text()).cmp(&(&b.location, b.message.text())));
    findings.dedup();
    Loaded { schema, findings }
}

impl<'a> Resolver<'a> {
    pub(super) fn wrong(&mut self, at: Location, message: Text) {
        self.findings.push(mistake(at, message));
    }

    pub(super) fn wrong_at(
        &mut self,
        origin: &DeclaringFile<'_>,
        span: &Range<usize>,
        message: Text,
    ) {
        self.wrong(origin.source.locate(span), message);
    }

    /// The position of `name` among `known`; otherwise a finding with a suggestion.
    pub(super) fn one_of(
        &mut self,
        source: &SourceText,
        name: &At<String>,
        known: &[&str],
        what: &Text,
    ) -> Option<usize> {
        let found = known.iter().position(|known| **known == name.value);
        if found.is_none() {
            let shown = quoted(name);
            let message = text!(
                "{shown} is not {what}",
                "{shown}: {what} 중에 이런 이름은 없습니다",
                what
            );
            self.findings.push(
                mistake(source.locate_part(&name.span, name), message)
                    .with_value(&name.value)
                    .suggesting(closest(name, known.iter().copied())),
            );
        }
        found
    }

    fn declare(&mut self, files: &'a [Parsed]) {
        for (file, Parsed { source, document }) in files.iter().enumerate() {
            let folder = source
                .file
                .as_str()
                .rsplit('/')
                .nth(1)
                .filter(|folder| file > 0 && *folder != "..");
            let origin = DeclaringFile {
                source,
                module: folder.map(Arc::from),
                file,
            };
            for (name, written) in &document.enums.0 {
                if let Some(item) = self.name(
                    &origin,
                    name,
                    &written.doc,
                    Declared::Enum(self.enums.len()),
                ) {
                    let definition = Arc::new(self.enumeration(&origin, item, written));
                    self.schema.types.push(Type::Enum(definition.clone()));
                    self.enums.push(definition);
                }
            }
            for (name, written) in &document.structs.0 {
                if let Some(item) = self.name(
                    &origin,
                    name,
                    &written.doc,
                    Declared::Struct(self.structs.len()),
                ) {
                    self.structs.push((
                        Declaration {
                            origin: origin.clone(),
                            item,
                            written,
                        },
                        StructState::Waiting,
                    ));
                }
            }
            for (name, written) in &document.tables.0 {
                if let Some(item) = self.name(
                    &origin,
                    name,
                    &written.doc,
                    Declared::Table(TableId(self.tables.len() as u32)),
                ) {
                    self.tables.push(Declaration {
                        origin: origin.clone(),
                        item,
                        written,
                    });
                }
            }
        }
    }

    fn name(
        &mut self,
        origin: &DeclaringFile<'_>,
        name: &At<String>,
        doc: &Option<String>,
        declared: Declared,
    ) -> Option<Item> {
        let at = origin.source.locate(&name.span);
        if let Entry::Vacant(entry) = self
            .scope
            .0
            .entry((origin.module.clone(), name.value.clone()))
        {
            entry.insert(declared);
            return Some(Item {
                module: origin.module.clone(),
                name: name.as_str().into(),
                doc: doc.clone(),
                at,
            });
        }
        let shown = quoted(name);
        let message = text!(
            "the module already has an enum, a struct or a table called {shown}",
            "이 모듈에 이미 {shown} 이름의 enum, struct 또는 테이블이 있습니다"
        );
        self.findings.push(
            Finding::legacy(crate::diagnostic::Rule::NameCollision, at, message)
                .with_value(&name.value),
        );
        None
    }

    /// The table that a path names; otherwise a finding with a suggestion.
    pub(super) fn table_named(
        &mut self,
        origin: &DeclaringFile<'_>,
        span: &Range<usize>,
        path: &[String],
    ) -> Option<TableId> {
        if let Some(Declared::Table(id)) = self.scope.find(&origin.module, path) {
            return Some(id);
        }
        let (written, suggestion) = (
            path.join("::"),
            self.scope.suggest(
                &origin.module,
                path,
                |declared| matches!(declared, Declared::Table(_)),
                &[],
            ),
        );
        let shown = quoted(&written);
        let finding = mistake(
            origin.source.locate_part(span, &written),
            text!(
                "there is no table called {shown}",
                "{shown} 테이블이 없습니다"
            ),
        );
        self.findings
            .push(finding.with_value(&written).suggesting(suggestion));
        None
    }
}
