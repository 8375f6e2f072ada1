//! An output as a TypeScript module, with a file of types for each of the project's modules.
//!
//! The generated files hold types and a description of the pack, and no logic. The loader that
//! reads that description is ordinary TypeScript in `builtin`, which is copied as it is.

mod catalog;
mod definitions;
mod description;
mod file;
mod identifiers;
mod names;
mod package;
mod syntax;
mod types;

use self::names::Names;
use super::model::Model;
use super::pack::write_pack;
use crate::generated_file::GeneratedFile;

/// Every file of the module.
pub(super) fn files(model: &Model<'_>) -> Vec<GeneratedFile> {
    let names = Names::new(model);
    let mut files = package::fixed_files();
    for module in &model.modules {
        files.push(definitions::file(model, &names, module));
    }
    files.push(description::file(model, &names));
    files.push(catalog::file(model, &names));
    files.push(package::index(model, &names));
    files.push(GeneratedFile {
        path: package::PACK.to_owned(),
        bytes: write_pack(model),
    });
    files
}

/// An entry point that exports nothing, and says why.
pub(super) fn guard() -> GeneratedFile {
    let code =
        "throw new Error(\"sheetc has not finished writing this folder; generate it again\");\n";
    GeneratedFile::signed("//", package::INDEX.to_owned(), code)
}
