//! An output as TypeScript.

use super::model::Model;
use super::pack::write_pack;
use crate::generated_file::GeneratedFile;

pub(super) fn files(model: &Model<'_>) -> Vec<GeneratedFile> {
    vec![GeneratedFile {
        path: "catalog.pack".to_owned(),
        bytes: write_pack(model),
    }]
}

pub(super) fn guard() -> GeneratedFile {
    let code =
        "throw new Error(\"sheetc has not finished writing this folder; generate it again\");\n";
    GeneratedFile::signed("//", "index.ts".to_owned(), code)
}
