//! `catalog.ts`: the type of a loaded catalog, and the function that loads one.

use super::file::TypeScriptFile;
use super::identifiers::KEYWORDS;
use super::names::{Finder, Names};
use super::types::{list_of, type_of};
use crate::emit::identifiers::Scope;
use crate::emit::model::{DefinitionModel, Model, ModuleModel, TableKind, TableModel};
use crate::generated_file::GeneratedFile;

const IMPORTS: &str = "\
import { loadCatalog } from \"./builtin/load.js\";
import { schema } from \"./schema.js\";
";

const LOADER: &str = "\
/** The hash of the tables and types. A pack must have the same one. */
export const SCHEMA_HASH: bigint = schema.hash;

/**
 * Checks a whole pack, and gives a catalog of its own that never changes.
 * @throws A `LoadError`, if the pack is damaged or was made for other types.
 */
export function load(pack: Uint8Array | ArrayBuffer): Catalog {
  return loadCatalog(schema, pack) as Catalog;
}";

pub(super) fn file(model: &Model<'_>, names: &Names) -> GeneratedFile {
    let mut file = TypeScriptFile::new(model, names, "catalog");
    file.doc(Some("The tables of one pack."));
    file.code.open("export interface Catalog {");
    file.doc(Some("The hash of the data that every target receives."));
    file.code.line("readonly sharedHash: bigint;");
    for module in &model.modules {
        declare_module(&mut file, module);
    }
    file.code.close("}");
    file.code.gap();
    file.code.line(LOADER);
    file.finish(IMPORTS)
}

fn declare_module(file: &mut TypeScriptFile<'_>, module: &ModuleModel) {
    let tables = Vec::from_iter(module.definitions.iter().filter_map(|it| match it {
        DefinitionModel::Table(table) => Some(table),
        _ => None,
    }));
    let is_nested = module.name.is_some() && !tables.is_empty();
    if is_nested {
        let name = &file.names.module(module.name.as_ref()).identifier;
        file.code.open(format!("readonly {name}: {{"));
    }
    for table in tables {
        declare_table(file, table);
    }
    if is_nested {
        file.code.close("};");
    }
}

fn declare_table(file: &mut TypeScriptFile<'_>, table: &TableModel) {
    let name = file.names.of_type(&table.name);
    let row = file.row_type(table.id);
    file.doc(table.doc.as_deref());
    if matches!(table.kind, TableKind::Singleton) {
        file.code.line(format!("readonly {name}: {row};"));
        return;
    }
    file.code.open(format!("readonly {name}: {{"));
    file.code.line(format!("readonly all: {};", list_of(&row)));
    for finder in file.names.finders(table) {
        declare_finder(file, table, &finder);
    }
    file.code.close("};");
}

fn declare_finder(file: &mut TypeScriptFile<'_>, table: &TableModel, finder: &Finder<'_>) {
    let Finder { method, lookup } = finder;
    let mut scope = Scope::reserving(KEYWORDS);
    let mut parameters = Vec::new();
    for field in &lookup.fields {
        let name = scope.claim(file.names.of_rows(table.id).column(field).to_owned());
        parameters.push(format!("{name}: {}", type_of(file, field.ty.required())));
    }
    let row = file.row_type(table.id);
    let result = if lookup.kind.is_unique() {
        format!("{row} | undefined")
    } else {
        list_of(&row)
    };
    file.code
        .line(format!("{method}({}): {result};", parameters.join(", ")));
}
