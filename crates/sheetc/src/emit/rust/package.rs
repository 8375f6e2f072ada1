//! The files that are nearly the same in every crate: its manifest and its support code.

use super::keys::needs_alloc;
use crate::emit::model::Model;
use crate::generated_file::GeneratedFile;

/// The support code by module, which is compiled and tested as a part of sheetc too.
const BUILTIN: &[(&str, &str)] = &[
    ("decimal", include_str!("../../builtin/decimal.rs")),
    ("list", include_str!("../../builtin/list.rs")),
    ("map", include_str!("../../builtin/map.rs")),
    ("mod", BUILTIN_ROOT),
    (
        "serde_support",
        include_str!("../../builtin/serde_support.rs"),
    ),
    ("storage", include_str!("../../builtin/storage.rs")),
    ("time", include_str!("../../builtin/time.rs")),
];

/// sheetc has no `serde` feature, so only the copy declares the module that depends on it.
const BUILTIN_ROOT: &str = concat!(
    include_str!("../../builtin/mod.rs"),
    "\n#[cfg(feature = \"serde\")]\npub(crate) mod serde_support;\n"
);

const GIT_ATTRIBUTES: &str = "\
# These files are compared byte for byte, so git must leave their line ends alone.
* -text
";

pub(super) fn files(model: &Model<'_>) -> Vec<GeneratedFile> {
    let mut files = vec![
        GeneratedFile::signed("#", "Cargo.toml".to_owned(), &manifest(model)),
        GeneratedFile::signed("#", ".gitattributes".to_owned(), GIT_ATTRIBUTES),
    ];
    for (module, code) in BUILTIN {
        // sheetc may have been built from a checkout with Windows line ends.
        let code = code.replace("\r\n", "\n");
        let path = format!("src/builtin/{module}.rs");
        files.push(GeneratedFile::signed("//", path, &code));
    }
    files
}

fn manifest(model: &Model<'_>) -> String {
    let name = model.package;
    let serde_features = if needs_alloc(model) {
        r#""derive", "alloc""#
    } else {
        r#""derive""#
    };
    format!(
        r#"[package]
name = "{name}"
version = "0.1.0"
edition = "2024"
rust-version = "1.86"
publish = false

[lib]
doctest = false
test = false

[features]
serde = ["dep:serde"]

[dependencies]
serde = {{ version = "1", optional = true, default-features = false, features = [{serde_features}] }}
"#
    )
}
