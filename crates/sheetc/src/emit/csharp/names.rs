//! The names of an output's namespaces, types and rows' properties, settled once for all files.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use super::identifiers::{RECORD_MEMBERS, class_scope, member_name, type_name};
use super::row_names::{ROW_METHODS, RowNames};
use crate::emit::identifiers::Scope;
use crate::emit::model::{DefinitionModel, Model, ModelName, ModuleModel, TableId, TableModel};

pub(super) const CATALOG: &str = "Catalog";
pub(super) const BUILTIN: &str = "Builtin";
pub(super) const PLATFORM: &str = "System";

pub(super) struct Names {
    pub(super) namespace: String,
    pub(super) catalog: TypeName,
    /// For each module but the root, the class that holds its tables.
    holders: HashMap<Arc<str>, TypeName>,
    definitions: HashMap<ModelName, DefinitionNames>,
    declared: HashSet<TypeName>,
    rows: HashMap<TableId, RowNames>,
    unions: HashMap<TableId, Vec<ModelName>>,
}

/// A type that lies directly in a namespace.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct TypeName {
    /// Its namespace within the output's. `None` is the output's own.
    pub(super) module: Option<String>,
    pub(super) identifier: String,
}

pub(super) struct DefinitionNames {
    pub(super) own: TypeName,
    /// The class of a table's lookups, or that of an enum's names.
    pub(super) companion: TypeName,
    /// The class of a table's constants.
    pub(super) keys: TypeName,
    /// A word that no other definition has, for the members of the loader.
    pub(super) unique: String,
}

impl Names {
    pub(super) fn new(model: &Model<'_>, namespace: &str) -> Self {
        let mut names = Self {
            namespace: namespace.to_owned(),
            catalog: TypeName::in_root(CATALOG),
            holders: HashMap::new(),
            definitions: HashMap::new(),
            declared: HashSet::new(),
            rows: HashMap::new(),
            unions: unions_by_table(model),
        };
        names.name_modules(&model.modules);
        for table in model.tables() {
            names.name_rows(model, table);
        }
        names
    }

    pub(super) fn of(&self, name: &ModelName) -> &DefinitionNames {
        &self.definitions[name]
    }

    pub(super) fn holder(&self, module: &Arc<str>) -> &TypeName {
        &self.holders[module]
    }

    pub(super) fn of_rows(&self, table: TableId) -> &RowNames {
        &self.rows[&table]
    }

    /// The `Ref<A, B>` types that name a table.
    pub(super) fn unions_of(&self, table: TableId) -> &[ModelName] {
        self.unions.get(&table).map_or(&[], Vec::as_slice)
    }

    pub(super) fn is_declared(&self, name: &TypeName) -> bool {
        self.declared.contains(name)
    }

    /// In each namespace the user's types choose first, then modules, and then sheetc's classes.
    fn name_modules(&mut self, modules: &[ModuleModel]) {
        let mut root = Namespace::new(None, &[BUILTIN, PLATFORM, CATALOG]);
        let mut others = Vec::new();
        for module in modules {
            let Some(name) = &module.name else {
                root.claim_own_names(module);
                continue;
            };
            let identifier = root.claim(member_name(name)).identifier;
            let mut namespace = Namespace::new(Some(identifier.clone()), &[PLATFORM]);
            namespace.claim_own_names(module);
            let holder = namespace.claim(identifier + "Tables");
            self.holders.insert(name.clone(), holder);
            others.push(namespace);
        }
        let mut words = Scope::reserving([]);
        for mut namespace in [root].into_iter().chain(others) {
            for (definition, own) in std::mem::take(&mut namespace.own_names) {
                let names = namespace.complete(definition, own, &mut words);
                self.definitions.insert(definition.name().clone(), names);
            }
            self.declared.extend(namespace.declared);
        }
    }

    fn name_rows(&mut self, model: &Model<'_>, table: &TableModel) {
        if self.rows.contains_key(&table.id) {
            return;
        }
        let mut row = match table.parent {
            Some(parent) => {
                self.name_rows(model, model.table(parent));
                self.rows[&parent].clone()
            }
            None => RowNames::new(),
        };
        row.add(table, &self.of(&table.name).own.identifier);
        self.rows.insert(table.id, row);
    }
}

fn unions_by_table(model: &Model<'_>) -> HashMap<TableId, Vec<ModelName>> {
    let mut unions: HashMap<TableId, Vec<ModelName>> = HashMap::new();
    for definition in model.definitions() {
        if let DefinitionModel::RowUnion(union) = definition {
            for table in &union.tables {
                unions.entry(*table).or_default().push(union.name.clone());
            }
        }
    }
    unions
}

/// A namespace whose types are being named.
struct Namespace<'m> {
    module: Option<String>,
    scope: Scope,
    declared: Vec<TypeName>,
    own_names: Vec<(&'m DefinitionModel, TypeName)>,
}

impl<'m> Namespace<'m> {
    fn new(module: Option<String>, reserved: &[&str]) -> Self {
        Self {
            module,
            // A type cannot have the name of one of its own members.
            scope: class_scope(&[reserved, RECORD_MEMBERS, ROW_METHODS].concat()),
            declared: Vec::new(),
            own_names: Vec::new(),
        }
    }

    fn claim(&mut self, wanted: String) -> TypeName {
        let name = TypeName {
            module: self.module.clone(),
            identifier: self.scope.claim(wanted),
        };
        self.declared.push(name.clone());
        name
    }

    fn claim_own_names(&mut self, module: &'m ModuleModel) {
        let mut definitions = Vec::from_iter(&module.definitions);
        definitions.sort_by_key(|it| matches!(it, DefinitionModel::RowUnion(_)));
        for definition in definitions {
            let name = type_name(&definition.name().name);
            let own = self.claim(match definition {
                DefinitionModel::RowUnion(_) => format!("I{name}"),
                _ => name,
            });
            self.own_names.push((definition, own));
        }
    }

    fn complete(
        &mut self,
        definition: &DefinitionModel,
        own: TypeName,
        words: &mut Scope,
    ) -> DefinitionNames {
        let name = type_name(&definition.name().name);
        let suffix = match definition {
            DefinitionModel::Enum(_) => "Info",
            _ => "Table",
        };
        DefinitionNames {
            companion: self.claim(format!("{name}{suffix}")),
            keys: self.claim(format!("{name}Keys")),
            unique: words.claim(self.module.clone().unwrap_or_default() + &name),
            own,
        }
    }
}

impl TypeName {
    pub(super) fn in_root(identifier: &str) -> Self {
        Self {
            module: None,
            identifier: identifier.to_owned(),
        }
    }

    pub(super) fn builtin(identifier: &str) -> Self {
        Self {
            module: Some(BUILTIN.to_owned()),
            identifier: identifier.to_owned(),
        }
    }

    /// Its name from the output's namespace.
    pub(super) fn path(&self) -> String {
        match &self.module {
            Some(module) => format!("{module}.{}", self.identifier),
            None => self.identifier.clone(),
        }
    }
}
