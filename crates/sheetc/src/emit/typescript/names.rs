//! The names of an output's modules, types, properties and methods, settled once for all files.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use super::identifiers::{KEYWORDS, PROTOTYPE, finder_name};
use crate::emit::identifiers::{Scope, lower_camel};
use crate::emit::model::{
    FieldModel, LookupKind, LookupModel, Model, ModelName, ModuleModel, TableId, TableModel,
};
use crate::portable::distinct_stems;
use crate::schema::naming::camel;

pub(super) const LANGUAGE_METHOD: &str = "inLanguage";

/// What other files call the project's root.
const ROOT: &str = "root";
const ROOT_STEM: &str = "types";
const MODULE_FOLDER: &str = "modules";

/// What the generated files and the catalog object have beside the modules.
const BESIDE_MODULES: &[&str] = &[
    ROOT,
    PROTOTYPE,
    "builtin",
    "load",
    "loadCatalog",
    "schema",
    "sharedHash",
];

pub(super) struct Names {
    modules: BTreeMap<Option<Arc<str>>, ModuleNames>,
    tables: HashMap<TableId, RowNames>,
}

pub(super) struct ModuleNames {
    /// The namespace that it is imported as.
    pub(super) identifier: String,
    /// Its file's path, without the extension.
    pub(super) stem: String,
    types: HashMap<Arc<str>, String>,
}

/// The properties of a table's rows.
pub(super) struct RowNames {
    /// By the columns' names.
    columns: HashMap<Arc<str>, String>,
    /// In the order of the table's back references.
    pub(super) backrefs: Vec<String>,
}

/// A lookup that has a method.
pub(super) struct Finder<'m> {
    pub(super) method: String,
    pub(super) lookup: &'m LookupModel,
}

impl Names {
    pub(super) fn new(model: &Model<'_>) -> Self {
        let tables = model.tables().map(|table| (table.id, RowNames::new(table)));
        Self {
            modules: module_names(&model.modules),
            tables: tables.collect(),
        }
    }

    /// `None` is the root.
    pub(super) fn module(&self, name: Option<&Arc<str>>) -> &ModuleNames {
        &self.modules[&name.cloned()]
    }

    /// A table's or a type's name within its module.
    pub(super) fn of_type(&self, name: &ModelName) -> &str {
        &self.module(name.module.as_ref()).types[&name.name]
    }

    pub(super) fn of_rows(&self, table: TableId) -> &RowNames {
        &self.tables[&table]
    }

    pub(super) fn finders<'m>(&self, table: &'m TableModel) -> Vec<Finder<'m>> {
        let row = self.of_rows(table.id);
        let mut scope = Scope::reserving([]);
        let mut finders = Vec::new();
        for lookup in &table.lookups {
            let wanted = match lookup.kind {
                LookupKind::Group => continue,
                LookupKind::Key => "get".to_owned(),
                LookupKind::Unique | LookupKind::Index => {
                    finder_name(lookup.fields.iter().map(|field| row.column(field)))
                }
            };
            let method = scope.claim(wanted);
            finders.push(Finder { method, lookup });
        }
        finders
    }
}

impl ModuleNames {
    pub(super) fn declares(&self, identifier: &str) -> bool {
        self.types.values().any(|name| name == identifier)
    }
}

impl RowNames {
    /// Inherited columns come first, so each has the same property in all the tables that share it.
    fn new(table: &TableModel) -> Self {
        let mut scope = Scope::reserving(&[PROTOTYPE, LANGUAGE_METHOD]);
        let mut columns = HashMap::new();
        for field in &table.fields {
            let property = scope.claim(lower_camel(&field.code_name));
            columns.insert(field.name.clone(), property);
        }
        let backrefs = table.backrefs.iter();
        Self {
            columns,
            backrefs: Vec::from_iter(backrefs.map(|it| scope.claim(lower_camel(&it.name)))),
        }
    }

    pub(super) fn column(&self, field: &FieldModel) -> &str {
        &self.columns[&field.name]
    }
}

/// The fields of a struct or of a union's variant, each with its property.
pub(super) fn properties(fields: &[FieldModel]) -> Vec<(String, &FieldModel)> {
    let mut scope = Scope::reserving(&[PROTOTYPE]);
    let fields = fields.iter();
    Vec::from_iter(fields.map(|field| (scope.claim(lower_camel(&field.code_name)), field)))
}

fn module_names(modules: &[ModuleModel]) -> BTreeMap<Option<Arc<str>>, ModuleNames> {
    let types = Vec::from_iter(modules.iter().map(type_names));
    // Any file may import any module, and Hangul has no capitals to keep the two kinds apart.
    let mut scope = Scope::reserving(KEYWORDS.iter().chain(BESIDE_MODULES));
    for name in types.iter().flat_map(HashMap::values) {
        scope.reserve(name);
    }
    let identifiers = Vec::from_iter(modules.iter().map(|module| match &module.name {
        Some(name) => scope.claim(lower_camel(name)),
        None => ROOT.to_owned(),
    }));
    let files = distinct_stems(&identifiers);

    let mut named = BTreeMap::new();
    for (at, (module, types)) in modules.iter().zip(types).enumerate() {
        let names = ModuleNames {
            identifier: identifiers[at].clone(),
            stem: match module.name {
                Some(_) => format!("{MODULE_FOLDER}/{}", files[at]),
                None => ROOT_STEM.to_owned(),
            },
            types,
        };
        named.insert(module.name.clone(), names);
    }
    named
}

fn type_names(module: &ModuleModel) -> HashMap<Arc<str>, String> {
    let mut scope = Scope::reserving([]);
    let names = module.definitions.iter().map(|it| &it.name().name);
    names
        .map(|name| (name.clone(), scope.claim(camel(name))))
        .collect()
}
