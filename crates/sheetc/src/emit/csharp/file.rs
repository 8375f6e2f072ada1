//! One generated file as it is put together, and how it spells the types of other files.

use std::collections::HashSet;

use super::names::{Names, PLATFORM, TypeName};
use super::package::Source;
use super::syntax::{INDENT, block};
use crate::emit::model::{Model, ModelName, TableId};
use crate::emit::source_text::SourceWriter;

pub(super) struct CSharpFile<'a> {
    pub(super) model: &'a Model<'a>,
    pub(super) names: &'a Names,
    pub(super) code: SourceWriter,
    /// The members of the current type that would be taken for a type of the same name.
    pub(super) hiding: HashSet<String>,
    /// The type that the file is named after.
    main: &'a TypeName,
}

impl<'a> CSharpFile<'a> {
    pub(super) fn new(model: &'a Model<'a>, names: &'a Names, main: &'a TypeName) -> Self {
        let mut code = SourceWriter::new(INDENT);
        let mut namespace = vec![names.namespace.as_str()];
        namespace.extend(main.module.as_deref());
        block(&mut code, format!("namespace {}", namespace.join(".")));
        Self {
            model,
            names,
            code,
            hiding: HashSet::new(),
            main,
        }
    }

    /// The shortest name that means a type here.
    pub(super) fn spell(&self, name: &TypeName) -> String {
        let is_beside = name.module == self.main.module;
        if is_beside && !self.hiding.contains(&name.identifier) {
            return name.identifier.clone();
        }
        if self.is_hidden(name.module.as_ref().unwrap_or(&name.identifier)) {
            return format!("global::{}.{}", self.names.namespace, name.path());
        }
        name.path()
    }

    /// Whether a name of the output's own namespace means something else here.
    fn is_hidden(&self, identifier: &str) -> bool {
        let beside = TypeName {
            module: self.main.module.clone(),
            identifier: identifier.to_owned(),
        };
        let is_in_module = beside.module.is_some() && self.names.is_declared(&beside);
        is_in_module || self.hiding.contains(identifier)
    }

    pub(super) fn defined(&self, name: &ModelName) -> String {
        self.spell(&self.names.of(name).own)
    }

    pub(super) fn row_type(&self, table: TableId) -> String {
        self.defined(&self.model.table(table).name)
    }

    /// A type of the support code. That is not imported, since a game may have types of the same names.
    pub(super) fn builtin(&self, name: &str) -> String {
        self.spell(&TypeName::builtin(name))
    }

    pub(super) fn generic(&self, name: &str, arguments: &[&str]) -> String {
        format!("{}<{}>", self.builtin(name), arguments.join(", "))
    }

    /// A type of `System`. That is not imported either, since its types would hide the user's.
    pub(super) fn platform(&self, name: &str) -> String {
        if self.hiding.contains(PLATFORM) {
            format!("global::{PLATFORM}.{name}")
        } else {
            format!("{PLATFORM}.{name}")
        }
    }

    pub(super) fn finish(mut self) -> Source {
        self.code.close("}");
        // Modules are not folders, because Unity and MSBuild give a meaning to some folders' names.
        Source {
            stem: self.main.path(),
            code: self.code.finish(),
        }
    }
}
