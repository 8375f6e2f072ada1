//! An output as C#, with a file for each table and type.
//!
//! The generated code says which columns there are and where their values go. Reading and checking
//! a pack is ordinary C# in `builtin`, which is copied into the output's namespace.

mod catalog;
mod columns;
mod enums;
mod file;
mod identifiers;
mod loader;
mod names;
mod package;
mod records;
mod row_names;
mod rows;
mod syntax;
mod tables;
mod types;

use self::file::CSharpFile;
use self::names::Names;
use self::package::Source;
use super::model::{DefinitionModel, Model};
use super::pack::write_pack;
use crate::generated_file::GeneratedFile;

/// Every file of the output. `namespace` is the one that the project file states, if any.
pub(super) fn files(model: &Model<'_>, namespace: Option<&str>) -> Vec<GeneratedFile> {
    let names = Names::new(model, namespace.unwrap_or(package::DEFAULT_NAMESPACE));
    // The catalog comes first, so that its file keeps the name that the guard has.
    let mut sources = catalog::sources(model, &names);
    sources.push(loader::source(model, &names));
    sources.extend(model.definitions().map(|it| define(model, &names, it)));
    package::files(sources, &names.namespace, write_pack(model))
}

/// Takes the place of the catalog's class, and stops the compiler.
pub(super) fn guard() -> GeneratedFile {
    let code = "#error sheetc has not finished writing this folder; generate it again\n";
    package::source_file(names::CATALOG, code)
}

fn define(model: &Model<'_>, names: &Names, definition: &DefinitionModel) -> Source {
    let mut file = CSharpFile::new(model, names, &names.of(definition.name()).own);
    match definition {
        DefinitionModel::Table(table) => {
            rows::define(&mut file, table);
            tables::define(&mut file, table);
        }
        DefinitionModel::Enum(enumeration) => enums::define(&mut file, enumeration),
        DefinitionModel::Struct(structure) => records::define_struct(&mut file, structure),
        DefinitionModel::Union(union) => records::define_union(&mut file, union),
        DefinitionModel::Choice(choice) => records::define_choice(&mut file, choice),
        DefinitionModel::RowUnion(union) => rows::define_interface(&mut file, union),
    }
    file.finish()
}
