//! One generated file as it is put together: its code, and the imports that the code needs.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::names::{ModuleNames, Names};
use super::syntax::{doc, source_file, string};
use crate::emit::model::{Model, ModelName, TableId};
use crate::emit::source_text::SourceWriter;
use crate::generated_file::GeneratedFile;

pub(super) const INDENT: &str = "  ";

/// Whether an import is needed when the program runs.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Use {
    Type,
    Value,
}

pub(super) struct TypeScriptFile<'a> {
    pub(super) model: &'a Model<'a>,
    pub(super) names: &'a Names,
    pub(super) code: SourceWriter,
    stem: &'a str,
    /// The module whose types the file declares, if it declares any.
    own: Option<&'a ModuleNames>,
    builtin_use: Option<Use>,
    modules: BTreeSet<Option<Arc<str>>>,
    module_use: Use,
}

impl<'a> TypeScriptFile<'a> {
    /// `stem` is its path without the extension.
    pub(super) fn new(model: &'a Model<'a>, names: &'a Names, stem: &'a str) -> Self {
        Self {
            model,
            names,
            code: SourceWriter::new(INDENT),
            stem,
            own: None,
            builtin_use: None,
            modules: BTreeSet::new(),
            module_use: Use::Type,
        }
    }

    pub(super) fn of_module(model: &'a Model<'a>, names: &'a Names, own: &'a ModuleNames) -> Self {
        Self {
            own: Some(own),
            ..Self::new(model, names, &own.stem)
        }
    }

    pub(super) fn doc(&mut self, text: Option<&str>) {
        doc(&mut self.code, text);
    }

    /// How this file spells a table or a type.
    pub(super) fn defined(&mut self, name: &ModelName, usage: Use) -> String {
        let module = self.names.module(name.module.as_ref());
        let identifier = self.names.of_type(name);
        if module.stem == self.stem {
            return identifier.to_owned();
        }
        self.modules.insert(name.module.clone());
        self.module_use = self.module_use.max(usage);
        format!("{}.{identifier}", module.identifier)
    }

    pub(super) fn row_type(&mut self, table: TableId) -> String {
        self.defined(&self.model.table(table).name, Use::Type)
    }

    pub(super) fn builtin(&mut self, name: &str, usage: Use) -> String {
        self.builtin_use = self.builtin_use.max(Some(usage));
        format!("builtin.{name}")
    }

    /// How this file spells a type of the language's own, which one of the user's may hide.
    pub(super) fn global(&self, name: &str) -> String {
        if self.own.is_some_and(|own| own.declares(name)) {
            format!("globalThis.{name}")
        } else {
            name.to_owned()
        }
    }

    /// `fixed_imports` are whole lines, which go among the others.
    pub(super) fn finish(self, fixed_imports: &str) -> GeneratedFile {
        let mut imports = String::new();
        if let Some(usage) = self.builtin_use {
            imports += &self.import(usage, "builtin", "builtin/index");
        }
        imports += fixed_imports;
        for name in &self.modules {
            let module = self.names.module(name.as_ref());
            imports += &self.import(self.module_use, &module.identifier, &module.stem);
        }
        let mut sections = vec![imports, self.code.finish()];
        sections.retain(|section| !section.is_empty());
        source_file(self.stem, &sections.join("\n"))
    }

    fn import(&self, usage: Use, namespace: &str, stem: &str) -> String {
        let keywords = match usage {
            Use::Type => "import type",
            Use::Value => "import",
        };
        let from = string(&format!("{}.js", relative(self.stem, stem)));
        format!("{keywords} * as {namespace} from {from};\n")
    }
}

/// The way from one file to another. Neither lies more than one folder deep.
fn relative(from: &str, to: &str) -> String {
    match (from.split_once('/'), to.split_once('/')) {
        (None, _) => format!("./{to}"),
        (Some((here, _)), Some((there, name))) if here == there => format!("./{name}"),
        (Some(_), _) => format!("../{to}"),
    }
}
