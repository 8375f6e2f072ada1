//! The library's public face. Each type here is a thin wrapper that calls the stages.

mod baseline;
mod catalog;
mod export_options;
mod project;
mod report;

pub use self::baseline::Baseline;
pub use self::catalog::{Catalog, GenerateOptions};
pub use self::export_options::ExportOptions;
pub use self::project::Project;
#[cfg(feature = "cli")]
pub(crate) use self::project::check_overlay_names;
pub use self::report::Report;
