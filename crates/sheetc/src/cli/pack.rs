//! `sheetc pack`: the data as one file, for a running game to load.

use std::path::{Path, PathBuf};

use super::command::{OverlaidProject, Verdict};
use super::console::Console;
use super::generate::checked_catalog;
use super::wording;
use crate::api::Catalog;
use crate::diagnostic::Text;
use crate::error::Error;

#[derive(clap::Args)]
pub(super) struct PackCommand {
    #[command(flatten)]
    project: OverlaidProject,
    /// The file to write. One that exists is replaced only if it is a pack
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// Pack only what this target gets
    #[arg(long, value_name = "NAME")]
    target: Option<String>,
}

impl PackCommand {
    pub(super) fn run(&self, console: &Console) -> Result<Verdict, Error> {
        let Some(catalog) = checked_catalog(&self.project, console)? else {
            return Ok(Verdict::Failed);
        };
        console.say(&write_pack(&catalog, &self.out, self.target.as_deref())?);
        Ok(Verdict::Passed)
    }
}

/// Writes a pack, and returns what to say about that.
pub(super) fn write_pack(
    catalog: &Catalog,
    file: &Path,
    target: Option<&str>,
) -> Result<Text, Error> {
    Ok(match catalog.pack(file, target)? {
        Some(_) => wording::pack_written(file),
        None => wording::pack_unchanged(file),
    })
}
