//! The crate's `Cargo.toml`.

use super::keys::needs_alloc;
use crate::emit::model::Model;
use crate::escape::toml_string;
use crate::schema::{Dependency, Derive};

pub(super) fn manifest(model: &Model<'_>) -> String {
    let name = model.package;
    let serde_features = if needs_alloc(model) {
        r#""derive", "alloc""#
    } else {
        r#""derive""#
    };
    let mut requests = model.derives.requests.iter();
    let default_features = if requests.any(|request| request.derive == Derive::Serde) {
        "default = [\"serde\"]\n"
    } else {
        ""
    };
    let dependencies: String = model
        .derives
        .dependencies
        .iter()
        .map(dependency_line)
        .collect();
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
{default_features}serde = ["dep:serde"]

[dependencies]
serde = {{ version = "1", optional = true, default-features = false, features = [{serde_features}] }}
{dependencies}"#
    )
}

fn dependency_line(Dependency { name, keys }: &Dependency) -> String {
    let values = [
        ("version", keys.version.as_deref().map(toml_string)),
        ("path", keys.path.as_deref().map(toml_string)),
        ("git", keys.git.as_deref().map(toml_string)),
        ("rev", keys.rev.as_deref().map(toml_string)),
        ("package", keys.package.as_deref().map(toml_string)),
        ("workspace", keys.workspace.map(|it| it.to_string())),
        (
            "default-features",
            keys.default_features.map(|it| it.to_string()),
        ),
        ("features", keys.features.as_deref().map(list)),
    ];
    let stated = values.into_iter();
    let pairs: Vec<String> = stated
        .filter_map(|(key, value)| Some(format!("{key} = {}", value?)))
        .collect();
    format!("{name} = {{ {} }}\n", pairs.join(", "))
}

fn list(texts: &[String]) -> String {
    let quoted: Vec<String> = texts.iter().map(|text| toml_string(text)).collect();
    format!("[{}]", quoted.join(", "))
}
