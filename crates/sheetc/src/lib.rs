//! Checks game-design spreadsheets and compiles them into typed Rust, C# or TypeScript.
//!
//! This is what an xtask or a `build.rs` needs: open a [`Project`], check it, show the [`Report`],
//! and generate from its [`Catalog`].
//!
//! ```no_run
//! use sheetc::{Format, GenerateOptions, Project, RenderOptions};
//!
//! let report = Project::open("sheets")?.check()?;
//! eprint!("{}", report.render(Format::Text, RenderOptions::default()));
//! let catalog = report.catalog().ok_or("the sheets have errors")?;
//! catalog.generate(&GenerateOptions::default())?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod api;
mod baseline;
#[allow(
    dead_code,
    unused_imports,
    reason = "most of it is for the generated crates, which include it as text"
)]
mod builtin;
#[cfg(test)]
mod builtin_tests;
mod check;
#[cfg(feature = "cli")]
mod cli;
mod diagnostic;
#[cfg(feature = "cli")]
mod diff;
#[cfg(feature = "cli")]
mod edit;
mod emit;
mod error;
mod escape;
mod files;
#[cfg(feature = "cli")]
mod fix;
mod generated_file;
#[cfg(feature = "cli")]
mod import;
mod infer;
mod load;
#[cfg(feature = "cli")]
mod merge;
mod notation;
mod output;
mod pipeline;
mod portable;
mod presentation;
mod progress;
#[cfg(feature = "cli")]
mod rename;
mod report;
mod schema;
#[cfg(test)]
mod seeded;
mod sheet;
mod spell;
mod structure;
mod suggest;
#[cfg(feature = "cli")]
mod template;
mod update;
#[cfg(feature = "cli")]
mod uses;

pub use self::api::{Baseline, Catalog, ExportOptions, GenerateOptions, Project, Report};
#[cfg(feature = "cli")]
#[doc(hidden)]
pub use self::cli::main as cli_main;
pub use self::diagnostic::{Address, Finding, Language, Severity};
pub use self::error::{Error, ErrorKind};
pub use self::output::{Change, Difference};
pub use self::presentation::RenderOptions;
pub use self::report::{Format, Summary};

/// What the targets in `fuzz` call. An ordinary build does not have it.
#[cfg(any(test, fuzzing))]
pub mod fuzzing {
    pub use crate::notation::fuzzing::cell_notation;
    pub use crate::sheet::fuzzing::{csv, number_format, ods, worksheet};
}
