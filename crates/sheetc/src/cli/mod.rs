//! The `sheetc` command: arguments, the terminal and exit codes.

mod cat;
mod check;
mod checkout;
mod completions;
mod console;
mod diff;
mod explain;
mod fix;
mod generate;
mod git;
mod help;
mod init;
mod progress;
mod template;
mod watch;

use std::{path::PathBuf, process::ExitCode};

use clap::{Args, Parser, Subcommand};

use self::console::Console;
use crate::{Error, Project};

/// Checks game-design spreadsheets and compiles them into a typed Rust catalog.
#[derive(Parser)]
#[command(name = "sheetc", version, after_help = help::TOOL)]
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
    #[command(after_help = help::CHECK)]
    Check(check::Check),
    /// Check, then write the Rust crate
    #[command(after_help = help::GENERATE)]
    Generate(generate::Generate),
    /// Check, then print the data as JSON
    #[command(after_help = help::EXPORT)]
    Export(generate::Export),
    /// Mend stray spaces, invisible characters and old headers in the sheets
    #[command(after_help = help::FIX)]
    Fix(fix::Fix),
    /// Write a sheetc.toml that is inferred from the sheets in a folder
    #[command(after_help = help::INIT)]
    Init(init::Init),
    /// Show what changed between two folders or git revisions, by table, key and column
    #[command(after_help = help::DIFF)]
    Diff(diff::Diff),
    /// Say what a rule means and what to do about it, or list the rules
    #[command(after_help = help::EXPLAIN)]
    Explain(explain::Explain),
    /// Check and generate on every save
    #[command(after_help = help::WATCH)]
    Watch(watch::Watch),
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
    Completions(completions::Completions),
}

#[derive(Args)]
struct ProjectPath {
    /// The folder that holds sheetc.toml, or that file [default: searched for upward, then in sheets/]
    path: Option<PathBuf>,
}

impl ProjectPath {
    fn open(&self) -> Result<Project, Error> {
        self.path
            .as_ref()
            .map_or_else(|| Project::find("."), Project::open)
    }
}

/// How a command that could run ended.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Verdict {
    Passed,
    Failed,
}

/// Each thread holds a file in memory while it reads, so a large machine must not use all its cores.
const MOST_THREADS: usize = 8;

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

/// Runs the command line of this process.
pub fn main() -> ExitCode {
    let cli = Cli::parse();
    limit_threads();
    let mut console = Console::new(cli.lang);
    // `watch` spends its time waiting, and git runs `cat` under a pager that owns the terminal.
    if !matches!(cli.command, Command::Watch(_) | Command::Cat(_)) {
        console.show_progress();
    }
    let print_panic = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        if !crate::sheet::panic_becomes_finding() {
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
        Command::Completions(command) => command.run(&console),
        Command::JsonSchema => console
            .print(&crate::schema::json_schema())
            .map(|()| Verdict::Passed),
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
