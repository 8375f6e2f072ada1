//! Times commands, each in a process of its own.

use std::{
    ffi::OsStr,
    fmt, fs,
    path::{Path, PathBuf},
    process::{Command, ExitStatus, Stdio},
    thread,
    time::{Duration, Instant},
};

use wait4::Wait4;

use crate::Outcome;

const MEBIBYTE: f64 = (1 << 20) as f64;
/// How often a command that may be stopped is asked whether it has ended.
const POLL_INTERVAL: Duration = Duration::from_micros(200);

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

/// A command that can be run many times.
pub struct Job {
    command: Command,
    exit_code: i32,
    output: Option<PathBuf>,
    /// An original, and where the command expects a copy of it.
    copy: Option<(PathBuf, PathBuf)>,
}

impl Job {
    /// A command that runs in `folder` and must succeed.
    pub fn new(program: impl AsRef<OsStr>, folder: &Path, arguments: &str) -> Self {
        let mut command = Command::new(program);
        command
            .args(arguments.split(' '))
            .current_dir(folder)
            .stdout(Stdio::null())
            .stderr(Stdio::null());
        Self {
            command,
            exit_code: 0,
            output: None,
            copy: None,
        }
    }

    /// It must end with this code instead.
    pub fn exiting_with(mut self, code: i32) -> Self {
        self.exit_code = code;
        self
    }

    /// Removes this folder before each run, so that every run starts from nothing.
    pub fn writing(mut self, folder: PathBuf) -> Self {
        self.output = Some(folder);
        self
    }

    /// Copies a file before each run, for a command that changes it.
    pub fn changing_copy(mut self, original: PathBuf, copy: PathBuf) -> Self {
        self.copy = Some((original, copy));
        self
    }

    fn prepare(&self) -> Outcome<()> {
        if let Some((original, copy)) = &self.copy {
            fs::copy(original, copy)?;
        }
        if let Some(folder) = &self.output
            && folder.exists()
        {
            fs::remove_dir_all(folder)?;
        }
        Ok(())
    }

    pub fn run(&mut self) -> Outcome<Cost> {
        self.prepare()?;
        let started = Instant::now();
        let usage = self.command.spawn()?.wait4()?;
        self.check_status(usage.status)?;
        Ok(Cost {
            seconds: started.elapsed().as_secs_f64(),
            mebibytes: usage.rusage.maxrss as f64 / MEBIBYTE,
        })
    }

    /// Times one run, which is stopped and counts as an error if it takes longer than `patience`.
    pub fn seconds_within(&mut self, patience: Duration) -> Outcome<f64> {
        self.prepare()?;
        let started = Instant::now();
        let mut child = self.command.spawn()?;
        while started.elapsed() < patience {
            if let Some(status) = child.try_wait()? {
                self.check_status(status)?;
                return Ok(started.elapsed().as_secs_f64());
            }
            thread::sleep(POLL_INTERVAL);
        }
        child.kill()?;
        child.wait()?;
        Err(format!("stopped after {patience:?}").into())
    }

    fn check_status(&self, status: ExitStatus) -> Outcome<()> {
        if status.code() != Some(self.exit_code) {
            return Err(format!("{:?} ended with {status}", self.command).into());
        }
        Ok(())
    }
}

/// Runs labelled jobs in turn, several times over, and prints and returns each one's best run.
pub fn compare<const N: usize>(rounds: u32, mut jobs: [(&str, Job); N]) -> Outcome<[Cost; N]> {
    let not_run = Cost {
        seconds: f64::INFINITY,
        mebibytes: 0.0,
    };
    let mut best = [not_run; N];
    for _ in 0..rounds {
        for ((_, job), best) in jobs.iter_mut().zip(&mut best) {
            let cost = job.run()?;
            if cost.seconds < best.seconds {
                *best = cost;
            }
        }
    }
    for ((label, _), cost) in jobs.iter().zip(&best) {
        println!("  {label:44}{cost}");
    }
    Ok(best)
}

/// Runs a program that times itself, and gives the numbers that it prints.
pub fn printed_figures<const N: usize>(command: &mut Command) -> Outcome<[f64; N]> {
    let output = command.output()?;
    let printed = String::from_utf8(output.stdout)?;
    let figures = printed.split_whitespace().map(str::parse);
    let figures: Vec<f64> = figures.collect::<Result<_, _>>()?;
    let complaint = String::from_utf8_lossy(&output.stderr);
    let figures = figures.try_into();
    Ok(figures.map_err(|_| format!("{command:?} failed: {complaint}"))?)
}

/// Prints a figure beside the most that it should be.
pub fn verdict(what: &str, figure: f64, most: f64) {
    let result = if figure <= most { "met" } else { "MISSED" };
    println!("  {result:6} {what}: {figure:.2} (target: at most {most})");
}
