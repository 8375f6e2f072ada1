//! The `sheetc` command: arguments, the terminal and exit codes.

mod cat;
mod check;
mod checkout;
mod console;
mod diff;
mod explain;
mod fix;
mod generate;
mod git;
mod init;
mod template;
mod watch;

use std::{path::PathBuf, process::ExitCode};

use clap::{Args, Parser, Subcommand};

use self::console::Console;
use crate::{Error, Project};

/// Checks game-design spreadsheets and compiles them into a typed Rust catalog.
#[derive(Parser)]
#[command(
    name = "sheetc",
    version,
    after_help = "Exit codes: 0 no errors, 1 errors in the sheets or stale output, 2 could not run."
)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    /// The language of messages [default: the locale's on a terminal, otherwise en]
    #[arg(long, global = true, value_enum)]
    lang: Option<crate::Language>,
}

#[derive(Subcommand)]
enum Command {
    /// Report every mistake in the sheets, each with its cell
    Check(check::Check),
    /// Check, then write the Rust crate
    Generate(generate::Generate),
    /// Check, then print the data as JSON
    Export(generate::Export),
    /// Mend stray spaces, invisible characters and old headers in the sheets
    Fix(fix::Fix),
    /// Write a sheetc.toml that is inferred from the sheets in a folder
    Init(init::Init),
    /// Show what changed between two folders or git revisions, by table, key and column
    Diff(diff::Diff),
    /// Say what a rule means and what to do about it, or list the rules
    Explain(explain::Explain),
    /// Check and generate on every save
    Watch(watch::Watch),
    /// Write empty workbooks with headers, notes and drop-down lists
    Template(template::Template),
    /// Print a workbook as stable text, for git's textconv
    Cat(cat::Cat),
    /// Print the JSON Schema of sheetc.toml, for editors
    JsonSchema,
}

#[derive(Args)]
struct ProjectPath {
    /// The folder that holds sheetc.toml, or that file [default: searched for upward, then in sheets/]
    path: Option<PathBuf>,
}

impl ProjectPath {
    fn open(&self) -> Result<Project, Error> {
        self.path.as_ref().map_or_else(|| Project::find("."), Project::open)
    }
}

/// How a command that could run ended.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Verdict {
    Passed,
    Failed,
}

/// Runs the command line of this process.
pub fn main() -> ExitCode {
    let cli = Cli::parse();
    let console = Console::new(cli.lang);
    let print_panic = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        if !crate::sheet::GUARDED.get() {
            print_panic(panic)
        }
    }));
    let outcome = match &cli.command {
        Command::Check(command) => command.run(&console),
        Command::Generate(command) => command.run(&console),
        Command::Export(command) => command.run(&console),
        Command::Fix(command) => command.run(&console),
        Command::Init(command) => command.run(&console),
        Command::Diff(command) => command.run(&console),
        Command::Explain(command) => command.run(&console),
        Command::Watch(command) => command.run(&console),
        Command::Template(command) => command.run(&console),
        Command::Cat(command) => command.run(&console),
        Command::JsonSchema => console.print(&crate::schema::json_schema()).map(|()| Verdict::Passed),
    };
    match outcome {
        Ok(Verdict::Passed) => ExitCode::SUCCESS,
        Ok(Verdict::Failed) => ExitCode::FAILURE,
        Err(error) => {
            console.fail(&error);
            ExitCode::from(2)
        }
    }
}
