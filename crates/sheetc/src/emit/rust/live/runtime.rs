//! The support code that only live crates get.

/// By module, from the folder `builtin`. Each replaces any that other crates have under its name.
pub(crate) const RUNTIME: &[(&str, &str)] = &[
    ("list/backing", BACKING),
    (
        "pack_header",
        include_str!("../../../builtin/pack_header.rs"),
    ),
    (
        "live/backing",
        include_str!("../../../builtin/live/backing.rs"),
    ),
    ("live/error", include_str!("../../../builtin/live/error.rs")),
    (
        "live/fast_hash",
        include_str!("../../../builtin/live/fast_hash.rs"),
    ),
    (
        "live/hash_table",
        include_str!("../../../builtin/live/hash_table.rs"),
    ),
    (
        "live/indexes",
        include_str!("../../../builtin/live/indexes.rs"),
    ),
    (
        "live/linking",
        include_str!("../../../builtin/live/linking.rs"),
    ),
    (
        "live/matching",
        include_str!("../../../builtin/live/matching.rs"),
    ),
    ("live/mod", include_str!("../../../builtin/live/mod.rs")),
    (
        "live/numbering",
        include_str!("../../../builtin/live/numbering.rs"),
    ),
    ("live/pages", include_str!("../../../builtin/live/pages.rs")),
    ("live/parse", include_str!("../../../builtin/live/parse.rs")),
    (
        "live/reader",
        include_str!("../../../builtin/live/reader.rs"),
    ),
    (
        "live/row_keys",
        include_str!("../../../builtin/live/row_keys.rs"),
    ),
    (
        "live/row_list",
        include_str!("../../../builtin/live/row_list.rs"),
    ),
    (
        "live/schema",
        include_str!("../../../builtin/live/schema.rs"),
    ),
    ("live/store", include_str!("../../../builtin/live/store.rs")),
    (
        "live/update",
        include_str!("../../../builtin/live/update.rs"),
    ),
    (
        "live/values",
        include_str!("../../../builtin/live/values.rs"),
    ),
    (
        "live/version",
        include_str!("../../../builtin/live/version.rs"),
    ),
];

const BACKING: &str = "\
//! Where the values of a list are.

pub(crate) use crate::builtin::live::Backing;
";

/// The end of `builtin/mod.rs`.
pub(crate) const MODULES_OF_A_LIVE_CRATE: &str = "
pub(crate) mod live;
#[rustfmt::skip]
pub(crate) mod live_data;
mod pack_header;

pub use self::live::LoadError;
pub use self::live_data::{load, pinned};
";
