//! The named things of an output, grouped by module.

use std::{collections::BTreeMap, sync::Arc};

use super::tables::TableModel;
use super::types::{ChoiceModel, EnumModel, ModelName, RowUnionModel, StructModel, UnionModel};

/// Something for which a language declares a type.
#[derive(Clone, Debug)]
pub(crate) enum DefinitionModel {
    Table(Arc<TableModel>),
    Enum(Arc<EnumModel>),
    Struct(Arc<StructModel>),
    Union(Arc<UnionModel>),
    Choice(Arc<ChoiceModel>),
    RowUnion(Arc<RowUnionModel>),
}

impl DefinitionModel {
    pub(crate) fn name(&self) -> &ModelName {
        match self {
            Self::Table(table) => &table.name,
            Self::Enum(enumeration) => &enumeration.name,
            Self::Struct(structure) => &structure.name,
            Self::Union(union) => &union.name,
            Self::Choice(choice) => &choice.name,
            Self::RowUnion(union) => &union.name,
        }
    }
}

#[derive(Debug)]
pub(crate) struct ModuleModel {
    /// `None` for the project's root.
    pub(crate) name: Option<Arc<str>>,
    /// In the order of their names.
    pub(crate) definitions: Vec<DefinitionModel>,
}

/// The root, even if it is empty, and then the other modules in the order of their names.
pub(super) fn by_module(mut definitions: Vec<DefinitionModel>) -> Vec<ModuleModel> {
    definitions.sort_by(|a, b| a.name().cmp(b.name()));
    let mut modules = BTreeMap::from([(None, Vec::new())]);
    for definition in definitions {
        let module = definition.name().module.clone();
        modules.entry(module).or_default().push(definition);
    }
    modules
        .into_iter()
        .map(|(name, definitions)| ModuleModel { name, definitions })
        .collect()
}
