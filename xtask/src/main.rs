//! The repository's tasks, run as `cargo xtask`. Each is a thin call into sheetc or cargo.

use std::io::{self, IsTerminal, Write};
use std::path::Path;
use std::process::{Command, ExitCode};

use clap::Parser;
use sheetc::{Format, GenerateOptions, Project, RenderOptions, Report};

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
    /// Run rustfmt, clippy, `codegen --check` and the tests
    Ci,
}

/// Whether a task that could run passed.
type Outcome = Result<bool, Box<dyn std::error::Error>>;

fn main() -> ExitCode {
    let outcome = match Task::parse() {
        Task::Codegen { check } => codegen(check),
        Task::Validate => validate(),
        Task::Simulate { arguments } => simulate(&arguments),
        Task::Bench { arguments } => bench(&arguments),
        Task::Ci => ci(),
    };
    match outcome {
        Ok(passed) => ExitCode::from(u8::from(!passed)),
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::from(2)
        }
    }
}

/// The repository's root. Cargo tells a program that it runs where its package is.
fn root() -> std::path::PathBuf {
    let package =
        std::env::var_os("CARGO_MANIFEST_DIR").unwrap_or_else(|| env!("CARGO_MANIFEST_DIR").into());
    Path::new(&package)
        .parent()
        .map(Path::to_owned)
        .unwrap_or_default()
}

fn check_sheets(mut stream: impl Write + IsTerminal, notes: bool) -> Result<Report, sheetc::Error> {
    let report = Project::open(root().join("sheets"))?.check()?;
    let color =
        stream.is_terminal() && std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty());
    // A reader that has gone away, as `head` does, is no failure.
    stream
        .write_all(
            report
                .render(
                    Format::Text,
                    RenderOptions::default().color(color).notes(notes),
                )
                .as_bytes(),
        )
        .ok();
    Ok(report)
}

fn validate() -> Outcome {
    Ok(check_sheets(io::stdout(), true)?.summary().errors == 0)
}

fn codegen(check: bool) -> Outcome {
    let Some(catalog) = check_sheets(io::stderr(), false)?.catalog() else {
        return Ok(false);
    };
    let options = GenerateOptions::default();
    let changes = if check {
        catalog.stale_files(&options)?
    } else {
        catalog.generate(&options)?
    };
    if changes.is_empty() {
        eprintln!("generated/ is up to date");
    } else if check {
        changes.iter().for_each(|change| eprintln!("{change}"));
        eprintln!("error: generated/ does not match the sheets; run `cargo xtask codegen`");
    } else {
        eprintln!("updated {} file(s) in generated/", changes.len());
    }
    Ok(!check || changes.is_empty())
}

/// The simulator needs the catalog, so it is a program of its own: xtask must build without one.
fn simulate(arguments: &[String]) -> Outcome {
    let Some(catalog) = Project::open(root().join("sheets"))?.check()?.catalog() else {
        return validate();
    };
    // A designer who has just changed a sheet is asking about that sheet.
    if !catalog.generate(&GenerateOptions::default())?.is_empty() {
        eprintln!("updated generated/ from the sheets");
    }
    Ok(cargo_command("run --quiet -p rules --example simulate --")
        .args(arguments)
        .status()?
        .success())
}

fn bench(arguments: &[String]) -> Outcome {
    Ok(cargo("build --release -p sheetc -p bench")?
        && cargo_command("run --quiet --release -p bench --")
            .args(arguments)
            .status()?
            .success())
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

fn ci() -> Outcome {
    Ok(cargo("fmt --all --check")?
        && cargo("fmt --manifest-path xtask/Cargo.toml --check")?
        && cargo("clippy --locked --workspace --all-targets --all-features -- -D warnings")?
        && cargo("clippy --locked -p sheetc --no-default-features -- -D warnings")?
        && cargo(
            "clippy --locked --manifest-path xtask/Cargo.toml --target-dir target -- -D warnings",
        )?
        && codegen(true)?
        && cargo("test --locked --workspace")?)
}
