//! The `use` lines of one file, and how that file spells the names that they cannot bring in.

use std::collections::BTreeMap;

use proc_macro2::{Ident, TokenStream};
use quote::quote;

use super::syntax::{ident, path};

/// Names that generated code uses without importing them, which an import would hide.
const RESERVED: &[&str] = &[
    "Option",
    "Result",
    "Row",
    "RowData",
    "S",
    "D",
    "From",
    "Some",
    "None",
    "Ok",
    "Err",
    "Clone",
    "Copy",
    "Debug",
    "Eq",
    "Hash",
    "Ord",
    "PartialEq",
    "PartialOrd",
];

pub(super) struct Imports {
    /// The name of the type that the file defines.
    own_name: String,
    /// The path of the module from which each imported name comes.
    modules: BTreeMap<String, String>,
}

impl Imports {
    pub(super) fn new(own_name: String) -> Self {
        Self {
            own_name,
            modules: BTreeMap::new(),
        }
    }

    /// How the file spells a name of `module`: bare if it can be imported, else in full.
    pub(super) fn spell(&mut self, module: &str, name: &str) -> String {
        if name != self.own_name && !RESERVED.contains(&name) {
            let imported_from = self
                .modules
                .entry(name.to_owned())
                .or_insert_with(|| module.to_owned());
            if imported_from == module {
                return name.to_owned();
            }
        }
        format!("{module}::{name}")
    }

    /// A `use` for each module.
    pub(super) fn declarations(&self) -> TokenStream {
        let mut by_module: BTreeMap<&str, Vec<Ident>> = BTreeMap::new();
        for (name, module) in &self.modules {
            by_module.entry(module).or_default().push(ident(name));
        }
        let mut declarations = TokenStream::new();
        for (module, names) in by_module {
            let module = path(module);
            declarations.extend(quote!(use #module::{#(#names),*};));
        }
        declarations
    }
}
