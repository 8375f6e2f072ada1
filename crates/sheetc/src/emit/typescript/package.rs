//! The entry point, and the files that are the same for every project.

use super::names::Names;
use super::syntax::{source_file, string};
use crate::emit::model::Model;
use crate::generated_file::GeneratedFile;

pub(super) const INDEX: &str = "index.ts";
pub(super) const PACK: &str = "catalog.pack";

/// A checkout must have the bytes that were generated, or `--check` would fail on Windows.
const GIT_ATTRIBUTES: &str = "* -text linguist-generated\n*.pack binary\n";

const BUILTIN: [(&str, &str); 14] = [
    ("checksum", include_str!("builtin/checksum.ts")),
    ("collections", include_str!("builtin/collections.ts")),
    ("columns", include_str!("builtin/columns.ts")),
    ("cursor", include_str!("builtin/cursor.ts")),
    ("decimal", include_str!("builtin/decimal.ts")),
    ("description", include_str!("builtin/description.ts")),
    ("enumeration", include_str!("builtin/enumeration.ts")),
    ("error", include_str!("builtin/error.ts")),
    ("header", include_str!("builtin/header.ts")),
    ("index", include_str!("builtin/index.ts")),
    ("indexes", include_str!("builtin/indexes.ts")),
    ("load", include_str!("builtin/load.ts")),
    ("rows", include_str!("builtin/rows.ts")),
    ("time", include_str!("builtin/time.ts")),
];

/// What the entry point exports from other files, unless a table or a type has the name.
const SHORTCUTS: [(&str, &[&str]); 2] = [
    ("./builtin/index.js", &["Decimal", "LoadError"]),
    ("./catalog.js", &["type Catalog", "load", "SCHEMA_HASH"]),
];

pub(super) fn fixed_files() -> Vec<GeneratedFile> {
    let attributes = GeneratedFile::signed("#", ".gitattributes".to_owned(), GIT_ATTRIBUTES);
    let builtin = BUILTIN.map(|(name, code)| source_file(&format!("builtin/{name}"), code));
    builtin.into_iter().chain([attributes]).collect()
}

pub(super) fn index(model: &Model<'_>, names: &Names) -> GeneratedFile {
    let mut code = "export * as builtin from \"./builtin/index.js\";\n".to_owned();
    for (from, items) in SHORTCUTS {
        let mut free = items.to_vec();
        free.retain(|item| {
            !names
                .module(None)
                .declares(item.trim_start_matches("type "))
        });
        if !free.is_empty() {
            code += &format!("export {{ {} }} from \"{from}\";\n", free.join(", "));
        }
    }
    for module in &model.modules {
        let named = names.module(module.name.as_ref());
        let from = string(&format!("./{}.js", named.stem));
        code += &match module.name {
            None => format!("export * from {from};\n"),
            Some(_) => format!("export * as {} from {from};\n", named.identifier),
        };
    }
    GeneratedFile::signed("//", INDEX.to_owned(), &code)
}
