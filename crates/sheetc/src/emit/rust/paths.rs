//! Which folder, file and private module each definition has in the crate.

use std::collections::{HashMap, HashSet};

use super::names::{bare, is_keyword, module_name, type_name};
use crate::emit::model::{DefinitionModel, Model, ModelName, ModuleModel};
use crate::portable::is_device;

/// In characters. Even at four bytes each, a name stays within the 255 that file systems allow.
const LONGEST_STEM: usize = 60;

/// Names that Cargo, Rust or the crate itself gives a meaning.
const RESERVED_STEMS: [&str; 7] = ["lib", "main", "mod", "bin", "builtin", "core", "alloc"];

pub(super) struct CratePaths {
    stems: HashMap<ModelName, String>,
}

impl CratePaths {
    pub(super) fn new(model: &Model<'_>) -> Self {
        let mut stems = HashMap::new();
        for module in &model.modules {
            let mut taken = public_names(model, module);
            for name in types_of(module) {
                stems.insert(name.clone(), claim_stem(&name.name, &mut taken));
            }
        }
        Self { stems }
    }

    /// The name of a definition's private module, and of its files without their extensions.
    pub(super) fn stem(&self, name: &ModelName) -> &str {
        &self.stems[name]
    }

    /// One of a definition's files, from the crate's folder.
    pub(super) fn file(&self, name: &ModelName, extension: &str) -> String {
        let folder = folder(name.module.as_deref());
        format!("{folder}/{}.{extension}", self.stem(name))
    }

    /// The Rust path of a definition's private module.
    pub(super) fn private_module(&self, name: &ModelName) -> String {
        format!("{}::{}", public_module(name), self.stem(name))
    }
}

/// The types that a module exports: its definitions, and then the enums of its tables' rows.
pub(super) fn types_of(module: &ModuleModel) -> impl Iterator<Item = &ModelName> {
    let definitions = module.definitions.iter();
    let row_enums = definitions
        .clone()
        .filter_map(|definition| match definition {
            DefinitionModel::Table(table) => table.row_enum.as_ref(),
            _ => None,
        });
    definitions.map(DefinitionModel::name).chain(row_enums)
}

/// The Rust path of the module that exports a definition.
pub(super) fn public_module(name: &ModelName) -> String {
    match &name.module {
        None => "crate".to_owned(),
        Some(module) => format!("crate::{}", module_name(module)),
    }
}

/// The folder of a module's files, from the crate's folder.
pub(super) fn folder(module: Option<&str>) -> String {
    match module {
        None => "src".to_owned(),
        Some(module) => format!("src/{}", folder_name(module)),
    }
}

/// The name of a module's folder within `src`.
pub(super) fn folder_name(module: &str) -> String {
    let name = bare(&module_name(module)).to_owned();
    if is_reserved(&name) {
        format!("{name}-module")
    } else {
        name
    }
}

/// The names that a module exports. In a script with no capitals, a private module's could be one.
fn public_names(model: &Model<'_>, module: &ModuleModel) -> HashSet<String> {
    let mut names = HashSet::new();
    for ty in types_of(module) {
        names.insert(type_name(&ty.name));
    }
    if module.name.is_none() {
        for child in model.modules.iter().flat_map(|child| &child.name) {
            names.insert(bare(&module_name(child)).to_owned());
        }
    }
    names
}

/// A stem for `name` that is not yet taken.
fn claim_stem(name: &str, taken: &mut HashSet<String>) -> String {
    let whole = module_name(name);
    let mut stem: String = bare(&whole).chars().take(LONGEST_STEM).collect();
    while is_reserved(&stem) || taken.contains(&stem) {
        stem.push('_');
    }
    taken.insert(stem.clone());
    stem
}

fn is_reserved(stem: &str) -> bool {
    is_device(stem) || RESERVED_STEMS.contains(&stem) || is_keyword(stem)
}
