//! The `growth` part: what ten times the columns, tables or mistakes cost.

mod projects;

use std::path::Path;
use std::time::Duration;

use self::projects::{CHECK, GROWTHS, Growth};
use crate::Outcome;
use crate::measure::{Job, verdict};

/// How many times as large the second project is.
const FACTOR: usize = 10;
/// The most that the larger project should cost, over the smaller.
const MOST_GROWTH: f64 = 12.0;
/// A run is stopped after this long, so that one slow case cannot hold up the others.
const PATIENCE: Duration = Duration::from_secs(3);
/// A project is run no more once it has had this much time.
const SECONDS_PER_PROJECT: f64 = 1.0;
/// The rows of a table on which a rule is too costly.
const ROWS_UNDER_COSTLY_RULE: usize = 30_000;
const MOST_SECONDS_TO_REFUSE: f64 = 2.0;

pub struct GrowthBench<'a> {
    pub sheetc: &'a Path,
    /// Where each project is written in turn.
    pub folder: &'a Path,
    pub rounds: u32,
}

impl GrowthBench<'_> {
    pub fn run(&self) -> Outcome<()> {
        println!("Ten times as much");
        for growth in GROWTHS {
            let sizes = format!("{} to {}", growth.size, FACTOR * growth.size);
            let what = format!("{}, {sizes}", growth.what);
            if let Err(error) = self.compare(growth, &what) {
                println!("  MISSED {what}: {error}");
            }
        }
        let what = "seconds to refuse a rule that is too costly";
        projects::costly_rule(ROWS_UNDER_COSTLY_RULE).write(self.folder)?;
        match self.best_seconds(CHECK, 1) {
            Ok(seconds) => verdict(what, seconds, MOST_SECONDS_TO_REFUSE),
            Err(error) => println!("  MISSED {what}: {error}"),
        }
        Ok(())
    }

    fn compare(&self, growth: &Growth, what: &str) -> Outcome<()> {
        let exit_code = i32::from(growth.fails);
        (growth.project)(growth.size).write(self.folder)?;
        let small = self.best_seconds(growth.command, exit_code)?;
        (growth.project)(FACTOR * growth.size).write(self.folder)?;
        let large = self.best_seconds(growth.command, exit_code)?;
        let what = format!("{what}, {large:.3} s / {small:.3} s");
        verdict(&what, large / small, MOST_GROWTH);
        Ok(())
    }

    fn best_seconds(&self, command: &str, exit_code: i32) -> Outcome<f64> {
        let mut job = Job::new(self.sheetc, self.folder, command)
            .exiting_with(exit_code)
            .writing(self.folder.join("generated"));
        let mut best = f64::INFINITY;
        let mut total = 0.0;
        for _ in 0..self.rounds {
            let seconds = job.seconds_within(PATIENCE)?;
            best = best.min(seconds);
            total += seconds;
            if total > SECONDS_PER_PROJECT {
                break;
            }
        }
        Ok(best)
    }
}
