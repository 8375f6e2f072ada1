//! An output as C#.

use super::model::Model;
use super::pack::write_pack;
use crate::generated_file::GeneratedFile;

pub(super) fn files(model: &Model<'_>, _namespace: Option<&str>) -> Vec<GeneratedFile> {
    vec![GeneratedFile {
        path: "catalog.bytes".to_owned(),
        bytes: write_pack(model),
    }]
}

pub(super) fn guard() -> GeneratedFile {
    let code = "#error sheetc has not finished writing this folder; generate it again\n";
    GeneratedFile::signed("//", "Catalog.cs".to_owned(), code)
}
