//! `cargo xtask score`: scores what a sheetc binary finds in sheets that have no project file.

mod alarms;
mod card;
mod disguise;
mod plain_schema;
mod plant;
mod report;
mod schema;
mod set;
mod sheetc;
mod table;
#[cfg(test)]
mod tests;
mod text;
mod truth;

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Parser, ValueEnum};

use self::card::{Part, Scorer};
use self::plant::Planting;
use self::report::{Listing, Totals};
use self::sheetc::Sheetc;

type Outcome<T> = Result<T, Box<dyn std::error::Error>>;

/// Scores what sheetc finds and infers in folders of sheets. It works on temporary copies.
#[derive(Parser)]
#[command(bin_name = "cargo xtask score")]
struct Arguments {
    /// Each is one game's sheets
    #[arg(required = true, value_name = "FOLDER")]
    folders: Vec<PathBuf>,
    /// The binary to score [default: the one beside this program]
    #[arg(long, value_name = "PATH")]
    sheetc: Option<PathBuf>,
    /// A folder with NAME.json, the keys and references of the folder NAME
    #[arg(long, value_name = "DIR")]
    labels: Option<PathBuf>,
    /// The parts to run [default: all]
    #[arg(long, value_delimiter = ',', value_name = "PARTS")]
    only: Vec<Part>,
    #[command(flatten)]
    planting: Planting,
    #[command(flatten)]
    listing: Listing,
    /// Tables, or everything as JSON
    #[arg(long, default_value = "text")]
    format: Format,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Format {
    Text,
    Json,
}

fn main() -> ExitCode {
    match run(Arguments::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}

fn run(arguments: Arguments) -> Outcome<()> {
    if let Some(labels) = &arguments.labels
        && !labels.is_dir()
    {
        return Err(format!("{} is not a folder of labels", labels.display()).into());
    }
    let name = format!("sheetc{}", std::env::consts::EXE_SUFFIX);
    let beside = std::env::current_exe()?.with_file_name(name);
    let scorer = Scorer {
        sheetc: Sheetc {
            program: arguments.sheetc.unwrap_or(beside),
        },
        labels: arguments.labels,
        parts: arguments.only,
        planting: arguments.planting,
    };
    let mut out = io::stdout();
    let mut cards = Vec::new();
    for folder in &arguments.folders {
        let card = scorer.score(folder);
        let card = card.map_err(|error| format!("{}: {error}", folder.display()))?;
        if arguments.format == Format::Text {
            writeln!(out, "{}", report::card_text(&card, arguments.listing))?;
        }
        cards.push(card);
    }
    let totals = Totals::of(&cards);
    if arguments.format == Format::Json {
        let report = serde_json::json!({ "folders": cards, "totals": totals });
        writeln!(out, "{report:#}")?;
    } else if cards.len() > 1 {
        write!(out, "== All {} folders\n{totals}", cards.len())?;
    }
    Ok(())
}
