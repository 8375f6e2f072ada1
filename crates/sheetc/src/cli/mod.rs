//! The `sheetc` command: arguments, the terminal and exit codes.

mod cat;
mod check;
mod command;
mod completions;
mod console;
mod diff;
mod explain;
mod fix;
mod generate;
mod git_setup;
mod help;
mod init;
mod merge;
mod pack;
mod progress;
mod rename;
mod revision;
mod saves;
mod template;
mod uses;
mod watch;
mod watch_scope;
mod wording;

use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

use self::command::Verdict;
use self::console::Console;
use crate::diagnostic::Language;
use crate::error::Error;
use crate::{schema, sheet};

/// Checks game-design spreadsheets and compiles them into typed Rust, C# or TypeScript.
#[derive(Parser)]
#[command(name = "sheetc", version, after_help = help::TOOL)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    /// The language of messages [default: the locale's on a terminal, otherwise en]
    #[arg(long, global = true, value_enum)]
    lang: Option<Language>,
}

#[derive(Subcommand)]
enum Command {
    /// Report every mistake in the sheets, each with its cell
    #[command(after_help = help::CHECK)]
    Check(check::CheckCommand),
    /// Check, then write the code: Rust, C# or TypeScript
    #[command(after_help = help::GENERATE)]
    Generate(generate::GenerateCommand),
    /// Check, then print the data as JSON
    #[command(after_help = help::EXPORT)]
    Export(generate::ExportCommand),
    /// Check, then write the data as one file that a running game can load
    #[command(after_help = help::PACK)]
    Pack(pack::PackCommand),
    /// Mend stray spaces, invisible characters and old headers in the sheets
    #[command(after_help = help::FIX)]
    Fix(fix::Fix),
    /// List every cell that refers to a row
    #[command(after_help = help::USES)]
    Uses(uses::UsesCommand),
    /// Change a row's key and every reference to it, in all files or none
    #[command(after_help = help::RENAME)]
    Rename(rename::RenameCommand),
    /// Write a sheetc.toml that is inferred from the sheets in a folder
    #[command(after_help = help::INIT)]
    Init(init::InitCommand),
    /// Show what changed between two folders or git revisions, by table, key and column
    #[command(after_help = help::DIFF)]
    Diff(diff::DiffCommand),
    /// Merge two versions of a sheet file by key and column, as a merge driver for git
    #[command(after_help = help::MERGE)]
    Merge(merge::MergeCommand),
    /// Set up a git repository to merge sheets with `merge`, and to show workbooks with `cat`
    #[command(after_help = help::GIT_SETUP)]
    GitSetup(git_setup::GitSetupCommand),
    /// Say what a rule means and what to do about it, or list the rules
    #[command(after_help = help::EXPLAIN)]
    Explain(explain::ExplainCommand),
    /// Check and generate on every save
    #[command(after_help = help::WATCH)]
    Watch(watch::WatchCommand),
    /// Write empty workbooks with headers, notes and drop-down lists
    #[command(after_help = help::TEMPLATE)]
    Template(template::Template),
    /// Print a workbook as stable text, for git's textconv
    #[command(after_help = help::CAT)]
    Cat(cat::Cat),
    /// Print the JSON Schema of sheetc.toml, for editors
    #[command(after_help = help::JSON_SCHEMA)]
    JsonSchema,
    /// Print a script that completes commands and flags in a shell
    #[command(after_help = help::COMPLETIONS)]
    Completions(completions::CompletionsCommand),
}

impl Command {
    fn run(&self, console: &Console) -> Result<Verdict, Error> {
        match self {
            Self::Check(command) => command.run(console),
            Self::Generate(command) => command.run(console),
            Self::Export(command) => command.run(console),
            Self::Pack(command) => command.run(console),
            Self::Fix(command) => command.run(console),
            Self::Uses(command) => command.run(console),
            Self::Rename(command) => command.run(console),
            Self::Init(command) => command.run(console),
            Self::Diff(command) => command.run(console),
            Self::Merge(command) => command.run(console),
            Self::GitSetup(command) => command.run(console),
            Self::Explain(command) => command.run(console),
            Self::Watch(command) => command.run(console),
            Self::Template(command) => command.run(console),
            Self::Cat(command) => command.run(console),
            Self::Completions(command) => command.run(Cli::command(), console),
            Self::JsonSchema => {
                console.print(&schema::json_schema())?;
                Ok(Verdict::Passed)
            }
        }
    }

    /// `watch` spends its time waiting, and git runs `cat` under a pager that owns the terminal.
    fn shows_progress(&self) -> bool {
        !matches!(self, Self::Watch(_) | Self::Cat(_))
    }
}

/// The exit code of a command that could not run.
const COULD_NOT_RUN: u8 = 2;

/// Each thread holds a file in memory while it reads, so a large machine must not use all its cores.
const MOST_THREADS: usize = 8;

/// Runs the command line of this process.
pub fn main() -> ExitCode {
    let cli = Cli::parse();
    limit_threads();
    silence_caught_panics();
    let mut console = Console::new(cli.lang);
    if cli.command.shows_progress() {
        console.show_progress();
    }
    match cli.command.run(&console) {
        Ok(Verdict::Passed) => ExitCode::SUCCESS,
        Ok(Verdict::Failed) => ExitCode::FAILURE,
        Err(error) => {
            console.fail(&error);
            ExitCode::from(COULD_NOT_RUN)
        }
    }
}

/// Caps rayon's pool, unless the user has chosen its size.
fn limit_threads() {
    let is_large =
        std::thread::available_parallelism().is_ok_and(|cores| cores.get() > MOST_THREADS);
    if is_large && std::env::var_os("RAYON_NUM_THREADS").is_none() {
        // This fails if a pool exists already, and that pool will do.
        rayon::ThreadPoolBuilder::new()
            .num_threads(MOST_THREADS)
            .build_global()
            .ok();
    }
}

/// A panic in a library that reads workbooks becomes a finding, and so is not printed too.
fn silence_caught_panics() {
    let print_panic = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        if !sheet::panic_becomes_finding() {
            print_panic(panic);
        }
    }));
}
