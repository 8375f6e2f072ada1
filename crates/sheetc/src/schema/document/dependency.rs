//! A crate that a generated crate depends on, as it is written.

use schemars::JsonSchema;
use serde::{Deserialize, Deserializer};

use super::shapes::{Either, inline_schema};

/// A version, or a table of Cargo's keys.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct WrittenDependency(pub(crate) DependencyKeys);

#[derive(Clone, Debug, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields, expecting = "struct Dependency")]
#[schemars(rename = "Dependency")]
pub(crate) struct DependencyKeys {
    /// The versions that will do.
    pub(crate) version: Option<String>,
    /// Its folder, relative to the generated crate's.
    pub(crate) path: Option<String>,
    /// The address of its repository.
    pub(crate) git: Option<String>,
    /// A commit, a tag or a branch of that repository.
    pub(crate) rev: Option<String>,
    /// The package's name, if that is another.
    pub(crate) package: Option<String>,
    /// Whether the Cargo workspace says where it comes from.
    pub(crate) workspace: Option<bool>,
    /// Whether its default features are on.
    #[serde(rename = "default-features")]
    pub(crate) default_features: Option<bool>,
    /// The features to turn on.
    pub(crate) features: Option<Vec<String>>,
}

impl<'de> Deserialize<'de> for WrittenDependency {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Ok(Self(match Either::deserialize(deserializer)? {
            Either::Short(version) => DependencyKeys {
                version: Some(version),
                ..DependencyKeys::default()
            },
            Either::Table(keys) => keys,
        }))
    }
}

inline_schema!(WrittenDependency as Either<String, DependencyKeys>);
