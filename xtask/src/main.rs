//! The repository's tasks, run as `cargo xtask`. Each is a thin call into sheetc or cargo.

use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};

use clap::Parser;
use sheetc::{Catalog, Format, GenerateOptions, Project, RenderOptions, Report};

#[derive(Parser)]
#[command(bin_name = "cargo xtask", about = "The tasks of this repository")]
enum Task {
    /// Check the sheets and write generated/
    Codegen {
        /// Write nothing, and fail if generated/ does not match the sheets
        #[arg(long)]
        check: bool,
    },
    /// Report everything that is found in the sheets, notes included
    Validate,
    /// Roll a drop tier, chest group, treasure level or artefact base many times
    #[command(disable_help_flag = true)]
    Simulate {
        #[arg(trailing_var_arg = true, allow_hyphen_values = true)]
        arguments: Vec<String>,
    },
    /// Time sheetc on seeded workloads, beside bare readers and a rival
    #[command(disable_help_flag = true)]
    Bench {
        #[arg(trailing_var_arg = true, allow_hyphen_values = true)]
        arguments: Vec<String>,
    },
    /// Score what sheetc finds in folders of sheets, with faults planted and without
    #[command(disable_help_flag = true)]
    Score {
        #[arg(trailing_var_arg = true, allow_hyphen_values = true)]
        arguments: Vec<String>,
    },
    /// Run rustfmt, clippy, `codegen --check` and the tests
    Ci,
}

/// Whether a task that could run passed.
type Outcome = Result<bool, Box<dyn std::error::Error>>;

/// The exit code of a task that could not run, which is also sheetc's.
const COULD_NOT_RUN: u8 = 2;

fn main() -> ExitCode {
    let outcome = match Task::parse() {
        Task::Codegen { check: false } => codegen(),
        Task::Codegen { check: true } => check_generated(),
        Task::Validate => validate(),
        Task::Simulate { arguments } => simulate(&arguments),
        Task::Bench { arguments } => measure("bench", &arguments),
        Task::Score { arguments } => measure("score", &arguments),
        Task::Ci => ci(),
    };
    match outcome {
        Ok(true) => ExitCode::SUCCESS,
        Ok(false) => ExitCode::FAILURE,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::from(COULD_NOT_RUN)
        }
    }
}

/// The repository's root. Cargo tells a program that it runs where its package is.
fn root() -> PathBuf {
    let package =
        std::env::var_os("CARGO_MANIFEST_DIR").unwrap_or_else(|| env!("CARGO_MANIFEST_DIR").into());
    Path::new(&package)
        .parent()
        .map(Path::to_owned)
        .unwrap_or_default()
}

fn check_sheets() -> Result<Report, sheetc::Error> {
    Project::open(root().join("sheets"))?.check()
}

fn show(report: &Report, options: RenderOptions, mut stream: impl Write + IsTerminal) {
    let refuses_color = std::env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty());
    let options = options.color(stream.is_terminal() && !refuses_color);
    let text = report.render(Format::Text, options);
    // A reader that has gone away, as `head` does, is no failure.
    stream.write_all(text.as_bytes()).ok();
}

/// Shows the errors and warnings in the sheets, and gives their catalog unless there is an error.
fn checked_catalog() -> Result<Option<Catalog>, sheetc::Error> {
    let report = check_sheets()?;
    show(&report, RenderOptions::default().notes(false), io::stderr());
    Ok(report.catalog())
}

fn validate() -> Outcome {
    let report = check_sheets()?;
    show(&report, RenderOptions::default(), io::stdout());
    Ok(report.summary().errors == 0)
}

fn codegen() -> Outcome {
    let Some(catalog) = checked_catalog()? else {
        return Ok(false);
    };
    match catalog.generate(&GenerateOptions::default())?.len() {
        0 => eprintln!("generated/ is up to date"),
        count => eprintln!("updated {count} file(s) in generated/"),
    }
    Ok(true)
}

fn check_generated() -> Outcome {
    let Some(catalog) = checked_catalog()? else {
        return Ok(false);
    };
    let stale = catalog.stale_files(&GenerateOptions::default())?;
    if stale.is_empty() {
        eprintln!("generated/ is up to date");
        return Ok(true);
    }
    for change in stale {
        eprintln!("{change}");
    }
    eprintln!("error: generated/ does not match the sheets; run `cargo xtask codegen`");
    Ok(false)
}

/// The simulator needs the catalog, so it is a program of its own: xtask must build without one.
fn simulate(arguments: &[String]) -> Outcome {
    let Some(catalog) = check_sheets()?.catalog() else {
        return validate();
    };
    // A designer who has just changed a sheet is asking about that sheet.
    if !catalog.generate(&GenerateOptions::default())?.is_empty() {
        eprintln!("updated generated/ from the sheets");
    }
    cargo_run("-p rules --example simulate", arguments)
}

/// Runs a program that measures the release build of sheetc, which it finds beside itself.
fn measure(package: &str, arguments: &[String]) -> Outcome {
    if !cargo(&format!("build --release -p sheetc -p {package}"))? {
        return Ok(false);
    }
    cargo_run(&format!("--release -p {package}"), arguments)
}

fn cargo_command(line: &str) -> Command {
    let mut command = Command::new(std::env::var_os("CARGO").unwrap_or_else(|| "cargo".into()));
    command.args(line.split(' ')).current_dir(root());
    command
}

fn cargo(line: &str) -> Outcome {
    eprintln!("$ cargo {line}");
    Ok(cargo_command(line).status()?.success())
}

/// Runs the program that these flags choose, with the user's arguments.
fn cargo_run(flags: &str, arguments: &[String]) -> Outcome {
    let mut command = cargo_command(&format!("run --quiet {flags} --"));
    Ok(command.args(arguments).status()?.success())
}

/// The arguments of each run of cargo that looks at the source.
const LINTS: [&str; 5] = [
    "fmt --all --check",
    "fmt --manifest-path xtask/Cargo.toml --check",
    "clippy --locked --workspace --all-targets --all-features -- -D warnings",
    "clippy --locked -p sheetc --no-default-features -- -D warnings",
    "clippy --locked --manifest-path xtask/Cargo.toml --target-dir target -- -D warnings",
];

fn ci() -> Outcome {
    for lint in LINTS {
        if !cargo(lint)? {
            return Ok(false);
        }
    }
    Ok(check_generated()? && cargo("test --locked --workspace")?)
}
