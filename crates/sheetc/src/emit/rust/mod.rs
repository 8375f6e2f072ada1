//! The catalog as a Rust crate.
//!
//! Code is built from tokens and laid out by prettyplease. Rows and constants are laid out a line
//! each instead, because prettyplease reflows arrays and one changed cell must be one changed line.
//!
//! Users' names become `snake_case`, `UPPER_CASE` or `CamelCase`, so the crate's own private methods
//! are `mixedCase`: no column or key can collide with them.

mod definitions;
mod layout;
mod literal;
mod lookups;
mod packed;
mod source;
mod table;
mod traits;
mod unions;

use rayon::prelude::*;

use self::layout::{Layout, Subject};
use self::source::Source;
use crate::check::Checked;
use crate::generated_file::{GeneratedFile as File, signature};
use crate::schema::{Output, Type};

/// The support code, which is compiled and tested as a part of sheetc too.
const BUILTIN: &[(&str, &str)] = &[
    ("decimal", include_str!("../../builtin/decimal.rs")),
    ("list", include_str!("../../builtin/list.rs")),
    ("map", include_str!("../../builtin/map.rs")),
    (
        "mod",
        concat!(
            include_str!("../../builtin/mod.rs"),
            "\n#[cfg(feature = \"serde\")]\npub(crate) mod serde_support;\n"
        ),
    ),
    (
        "serde_support",
        include_str!("../../builtin/serde_support.rs"),
    ),
    ("storage", include_str!("../../builtin/storage.rs")),
    ("time", include_str!("../../builtin/time.rs")),
];

/// Every file of the crate for one output.
pub(crate) fn files(catalog: &Checked, output: &Output) -> Result<Vec<File>, syn::Error> {
    let layout = Layout::new(catalog, output);
    let unit = |unit: &layout::Unit<'_>| {
        let mut source = Source::new(&layout, unit);
        match unit.subject {
            Subject::Table(table) if table.is_abstract => {
                unions::abstract_table(&mut source, table)
            }
            Subject::Table(table) => table::concrete(&mut source, table),
            Subject::Type(Type::Ref(reference)) => unions::either(&mut source, reference),
            Subject::Type(ty) => definitions::define(&mut source, ty),
        }
        source.finish()
    };
    let units: Vec<Vec<File>> = layout
        .units
        .par_iter()
        .with_max_len(1)
        .map(unit)
        .collect::<Result<_, _>>()?;
    let mut files: Vec<File> = units.into_iter().flatten().collect();
    files.extend(layout.module_files()?);
    files.extend(BUILTIN.iter().map(|(name, text)| {
        signed(
            "//",
            format!("src/builtin/{name}.rs"),
            &text.replace("\r\n", "\n"),
        )
    }));
    files.push(signed(
        "#",
        "Cargo.toml".to_owned(),
        &manifest(&output.name, traits::needs_alloc(&layout)),
    ));
    files.push(signed(
        "#",
        ".gitattributes".to_owned(),
        "# These files are compared byte for byte, so git must leave their line ends alone.\n* -text\n",
    ));
    files.sort_by(|a, b| a.path.cmp(&b.path));
    Ok(files)
}

fn signed(comment: &str, path: String, text: &str) -> File {
    File::signed(comment, path, text)
}

fn manifest(name: &str, needs_alloc: bool) -> String {
    let alloc = if needs_alloc { ", \"alloc\"" } else { "" };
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
serde = {{ version = "1", optional = true, default-features = false, features = ["derive"{alloc}] }}
"#
    )
}
