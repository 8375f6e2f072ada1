//! The derives that a project adds to generated Rust types, and the crates that they come from.

use crate::schema::document::DependencyKeys;

#[derive(Clone, Debug, Default)]
pub(crate) struct ExtraDerives {
    pub(crate) requests: Vec<DeriveRequest>,
    pub(crate) dependencies: Vec<Dependency>,
}

#[derive(Clone, Debug)]
pub(crate) struct Dependency {
    pub(crate) name: String,
    pub(crate) keys: DependencyKeys,
}

#[derive(Clone, Debug)]
pub(crate) struct DeriveRequest {
    pub(crate) types: DerivingTypes,
    pub(crate) derive: Derive,
}

/// Which types get a derive.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum DerivingTypes {
    Kind(TypeKind),
    /// One, by its module and name, such as `items::Bonus`.
    Named(String),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum TypeKind {
    /// Handles, and enums of handles.
    Tables,
    Enums,
    Structs,
    /// Unions, and the enums of `by` columns.
    Unions,
}

impl TypeKind {
    pub(in crate::schema) const BY_WORD: [(&str, Self); 4] = [
        ("tables", Self::Tables),
        ("enums", Self::Enums),
        ("structs", Self::Structs),
        ("unions", Self::Unions),
    ];
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Derive {
    /// A standard trait that every type has unless it cannot, such as `Eq`.
    Automatic,
    Default,
    PartialOrd,
    Ord,
    /// One of serde's, which the crate's `serde` feature gives.
    Serde,
    /// The steps of its path, the first of which is a dependency.
    External(Vec<String>),
}
