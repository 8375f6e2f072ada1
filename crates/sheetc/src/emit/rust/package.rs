//! The files that are nearly the same in every crate: its manifest and its support code.

use std::collections::BTreeMap;

use super::live::{MODULES_OF_A_LIVE_CRATE, RUNTIME};
use super::manifest::manifest;
use crate::emit::model::Model;
use crate::generated_file::GeneratedFile;

/// The support code by module, which is compiled and tested as a part of sheetc too.
const BUILTIN: &[(&str, &str)] = &[
    ("decimal", include_str!("../../builtin/decimal.rs")),
    ("flags", include_str!("../../builtin/flags.rs")),
    ("indexed", include_str!("../../builtin/indexed.rs")),
    ("list", include_str!("../../builtin/list.rs")),
    (
        "list/backing",
        include_str!("../../builtin/list/backing.rs"),
    ),
    ("map", include_str!("../../builtin/map.rs")),
    (
        "serde_support",
        include_str!("../../builtin/serde_support.rs"),
    ),
    ("storage", include_str!("../../builtin/storage.rs")),
    ("time", include_str!("../../builtin/time.rs")),
];

const BUILTIN_ROOT: &str = include_str!("../../builtin/mod.rs");
/// Starts the part of that file that is only for sheetc.
const NOT_COPIED: &str = "// Not copied from here on";

/// sheetc has neither hashes of its own nor a `serde` feature, so only the copy declares these.
const MODULES_OF_THE_COPY: &str = "\
mod hashes;
#[cfg(feature = \"serde\")]
pub(crate) mod serde_support;

pub use self::hashes::{SCHEMA_HASH, shared_hash};
";

const PINNED: &str = include_str!("../../builtin/pinned.rs");

/// The end of `builtin/mod.rs` in a crate that is not live.
const MODULES_OF_A_CONST_CRATE: &str = "\
pub use self::pinned::pinned;

mod pinned;
";

const GIT_ATTRIBUTES: &str = "\
# These files are compared byte for byte, so git must leave their line ends alone.
* -text
";

pub(super) fn files(model: &Model<'_>) -> Vec<GeneratedFile> {
    let mut files = vec![
        GeneratedFile::signed("#", "Cargo.toml".to_owned(), &manifest(model)),
        GeneratedFile::signed("#", ".gitattributes".to_owned(), GIT_ATTRIBUTES),
    ];
    files.push(builtin_file("mod", &builtin_root(model)));
    let mut modules: BTreeMap<&str, &str> = BUILTIN.iter().copied().collect();
    if model.is_live {
        modules.extend(RUNTIME.iter().copied());
    } else {
        modules.insert("pinned", PINNED);
    }
    for (module, code) in modules {
        files.push(builtin_file(module, code));
    }
    files
}

fn builtin_root(model: &Model<'_>) -> String {
    let end = BUILTIN_ROOT.find(NOT_COPIED).unwrap_or(BUILTIN_ROOT.len());
    let mut code = [&BUILTIN_ROOT[..end], MODULES_OF_THE_COPY].concat();
    if model.is_live {
        code.push_str(MODULES_OF_A_LIVE_CRATE);
    } else {
        code.push_str(MODULES_OF_A_CONST_CRATE);
    }
    code
}

fn builtin_file(module: &str, code: &str) -> GeneratedFile {
    // sheetc may have been built from a checkout with Windows line ends.
    let code = code.replace("\r\n", "\n");
    GeneratedFile::signed("//", format!("src/builtin/{module}.rs"), &code)
}
