//! Times commands, each in a process of its own.

use std::{
    fmt, fs,
    path::PathBuf,
    process::{Command, Stdio},
    time::Instant,
};

use wait4::Wait4;

use crate::Outcome;

#[derive(Clone, Copy)]
pub struct Cost {
    pub seconds: f64,
    pub mebibytes: f64,
}

impl fmt::Display for Cost {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:7.3} s {:6.0} MiB", self.seconds, self.mebibytes)
    }
}

/// Runs a command that must end with the exit code `expected`.
pub fn run(command: &mut Command, expected: i32) -> Outcome<Cost> {
    let started = Instant::now();
    let usage = command
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .spawn()?
        .wait4()?;
    if usage.status.code() != Some(expected) {
        return Err(format!("{command:?} ended with {}", usage.status).into());
    }
    Ok(Cost {
        seconds: started.elapsed().as_secs_f64(),
        mebibytes: usage.rusage.maxrss as f64 / f64::from(1 << 20),
    })
}

/// A command to compare with others.
pub struct Entrant {
    pub label: &'static str,
    pub command: Command,
    pub exit_code: i32,
    /// A folder to remove before each run, so that every run starts from nothing.
    pub output: Option<PathBuf>,
}

/// Runs the entrants in turn, several times over, and prints and returns each one's best run.
pub fn race<const N: usize>(rounds: u32, mut entrants: [Entrant; N]) -> Outcome<[Cost; N]> {
    let mut best = [Cost {
        seconds: f64::INFINITY,
        mebibytes: 0.0,
    }; N];
    for _ in 0..rounds {
        for (entrant, best) in entrants.iter_mut().zip(&mut best) {
            entrant
                .output
                .iter()
                .filter(|folder| folder.exists())
                .try_for_each(fs::remove_dir_all)?;
            let cost = run(&mut entrant.command, entrant.exit_code)?;
            *best = if cost.seconds < best.seconds {
                cost
            } else {
                *best
            };
        }
    }
    entrants
        .iter()
        .zip(&best)
        .for_each(|(entrant, cost)| println!("  {:44}{cost}", entrant.label));
    Ok(best)
}

/// Prints a figure beside the most that it should be.
pub fn verdict(what: &str, figure: f64, most: f64) {
    println!(
        "  {} {what}: {figure:.2} (target: at most {most})",
        if figure <= most { "met   " } else { "MISSED" }
    );
}
