//! `sheetc uses`.

use std::path::PathBuf;

use super::command::{Verdict, analyse_if_declared_soundly, open_or_find};
use super::console::Console;
use super::wording::{note, warning};
use crate::error::Error;
use crate::uses::{self, Catalogs, Target, UsesFormat, wording};

#[derive(clap::Args)]
pub(super) struct UsesCommand {
    /// The row's table
    table: String,
    /// The row's key; a composite one is written "north, 1"
    #[arg(allow_negative_numbers = true)]
    key: String,
    /// The folder that holds sheetc.toml, that file, or a bare folder of sheets [default: searched for]
    #[arg(long, value_name = "PATH")]
    project: Option<PathBuf>,
    /// How to print the uses
    #[arg(long, value_enum, default_value = "text")]
    format: UsesFormat,
}

impl UsesCommand {
    pub(super) fn run(&self, console: &Console) -> Result<Verdict, Error> {
        let project = open_or_find(self.project.as_deref())?;
        let Some(analysis) = analyse_if_declared_soundly(&project, console)? else {
            return Ok(Verdict::Failed);
        };
        let schema = &analysis.catalog.schema;
        let catalogs = Catalogs::of(&analysis.catalog);
        let table = uses::find_table(schema, &self.table)?;
        let target = Target::find(&catalogs, table, &self.key)?;
        let found = uses::list_uses(&catalogs, &target);
        console.print(&uses::render(
            &target,
            &found,
            self.format,
            console.out.language,
        ))?;

        for place in uses::unread_places(&analysis, &catalogs, &target) {
            console.say(&warning(&wording::unread(&place)));
        }
        if schema.inferred {
            console.say(&note(&wording::references_are_inferred()));
        }
        console.say(&wording::summary(&target, found.len()));
        Ok(Verdict::Passed)
    }
}
