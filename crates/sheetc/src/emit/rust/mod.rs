//! An output as a Rust crate, with a file for each table and type.
//!
//! Code is built from tokens and laid out by prettyplease. Rows and constants are laid out a line
//! each instead, because prettyplease reflows arrays and one changed cell must be one changed line.
//!
//! A column may have any name, so a handle has no method but those of its public API. What the
//! crate needs for itself is a field or a free function; see [`ordinals`].

mod accessors;
mod derives;
mod doc_html;
mod enums;
mod extra_derives;
mod file;
mod flags;
mod hashes;
mod imports;
mod indexed;
mod key_traits;
mod keys;
mod languages;
mod literal;
mod live;
mod lookups;
mod manifest;
mod module_files;
mod names;
mod ordinals;
mod package;
mod paths;
mod readers;
mod row_enum;
mod storage_choice;
mod structs;
mod syntax;
mod table;
mod traits;
mod types;
mod unions;

use std::error::Error;

use rayon::prelude::*;

use self::file::RustFile;
use self::live::LiveNumbers;
use self::paths::CratePaths;
use self::storage_choice::StorageChoice;
use super::model::{DefinitionModel, Model, Storage, TableKind};
use crate::generated_file::GeneratedFile;

/// Every file of the crate.
pub(super) fn files(model: &Model<'_>) -> Result<Vec<GeneratedFile>, Box<dyn Error>> {
    let paths = CratePaths::new(model);
    let storage = StorageChoice::new(model);
    let live = model.is_live.then(|| LiveNumbers::new(model));
    let definitions: Vec<&DefinitionModel> = model.definitions().collect();
    let by_definition: Vec<Vec<GeneratedFile>> = definitions
        .par_iter()
        .with_max_len(1)
        .map(|definition| definition_files(model, &paths, storage, live.as_ref(), definition))
        .collect::<syn::Result<_>>()?;
    let mut files: Vec<GeneratedFile> = by_definition.into_iter().flatten().collect();
    for table in model.tables() {
        files.extend(row_enum::files(model, &paths, live.as_ref(), table)?);
    }
    for module in &model.modules {
        files.push(module_files::file(model, &paths, module)?);
    }
    if let Some(numbers) = &live {
        files.extend(live::catalog_files(model, numbers)?);
    }
    files.push(hashes::file(model));
    files.extend(package::files(model));
    Ok(files)
}

/// A root for the crate that does not compile, and says why.
pub(super) fn guard() -> GeneratedFile {
    let code =
        "compile_error!(\"sheetc has not finished writing this crate; generate it again\");\n";
    GeneratedFile::signed("//", "src/lib.rs".to_owned(), code)
}

/// The code of one table or type, and its data files if it is packed.
fn definition_files(
    model: &Model<'_>,
    paths: &CratePaths,
    choice: StorageChoice,
    live: Option<&LiveNumbers>,
    definition: &DefinitionModel,
) -> syn::Result<Vec<GeneratedFile>> {
    let storage = match definition {
        _ if live.is_some() => Storage::Live,
        DefinitionModel::Table(table) => choice.of(table),
        _ => Storage::Literal,
    };
    let mut file = RustFile::new(model, paths, definition.name(), storage, live);
    match definition {
        DefinitionModel::Table(table) => match &table.kind {
            TableKind::Abstract { children } => unions::abstract_table(&mut file, table, children),
            TableKind::Concrete | TableKind::Singleton => table::concrete(&mut file, table),
        },
        DefinitionModel::Enum(enumeration) => enums::define(&mut file, enumeration),
        DefinitionModel::Struct(structure) => structs::define_struct(&mut file, structure),
        DefinitionModel::Union(union) => structs::define_union(&mut file, union),
        DefinitionModel::Choice(choice) => structs::define_choice(&mut file, choice),
        DefinitionModel::RowUnion(union) => unions::row_union(&mut file, union),
    }
    file.finish()
}
