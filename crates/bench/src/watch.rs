//! The `watch` part: how long a designer waits after saving one workbook among many.

use std::fs;
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::{Duration, Instant};

use crate::Outcome;
use crate::measure::{Job, compare, verdict};
use crate::sheet::{self, Cell, Row};
use crate::workload::{Workload, item_columns, under_headers};

/// The most that a save's report should take, over a cold `check`.
const MOST_OVER_COLD_CHECK: f64 = 0.1;
/// `watch` is taken to have missed a save after this long.
const PATIENCE: Duration = Duration::from_secs(60);
/// The time between saves, in which `watch` deals with the events of the files that it wrote.
const PAUSE_BETWEEN_SAVES: Duration = Duration::from_millis(500);
/// How the last line of each answer ends.
const END_OF_ANSWER: &str = " ms)";
/// What that line says if the sheets have errors.
const REFUSAL: &str = "nothing was generated";

/// The workload is made in a folder of its own `under`, since a run that is stopped leaves it wrong.
pub fn run(sheetc: &Path, under: &Path, rounds: u32) -> Outcome<()> {
    println!("`watch` on 200 workbooks of 1,000 rows");
    let folder = Workload::MANY.make(under)?;
    let workbook = SavedWorkbook::prepare(&folder, under)?;
    workbook.save(Content::Sound)?;
    let check = Job::new(sheetc, &folder, "check .");
    let [cold] = compare(rounds, [("check", check)])?;

    let watch = RunningWatch::start(sheetc, &folder)?;
    watch.wait_for_answer(Content::Sound)?;
    let mut to_report = f64::INFINITY;
    let mut to_crate = f64::INFINITY;
    for _ in 0..rounds {
        to_report = to_report.min(watch.time_save(&workbook, Content::Wrong)?);
        to_crate = to_crate.min(watch.time_save(&workbook, Content::Sound)?);
    }
    println!("  {:44}{to_report:7.3} s", "a mistake, to its report");
    println!("  {:44}{to_crate:7.3} s", "its mending, to the crate");
    let ratio = to_report / cold.seconds;
    verdict("save to report / cold check", ratio, MOST_OVER_COLD_CHECK);
    Ok(())
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Content {
    Sound,
    /// One cell is wrong.
    Wrong,
}

/// The one workbook that changes. Its two versions wait outside the project.
struct SavedWorkbook {
    path: PathBuf,
    sound: PathBuf,
    wrong: PathBuf,
    staged: PathBuf,
}

impl SavedWorkbook {
    fn prepare(project: &Path, outside: &Path) -> Outcome<Self> {
        let workload = Workload::MANY;
        let workbook = Self {
            path: project.join(workload.sheet_path("Item0")),
            sound: outside.join("sound.xlsx"),
            wrong: outside.join("wrong.xlsx"),
            staged: outside.join("staged.xlsx"),
        };
        let mut rows: Vec<Row> = under_headers(item_columns(), workload.item_rows(0)).collect();
        sheet::write(&workbook.sound, rows.iter().cloned())?;
        // The first record's `level`.
        rows[1][1] = Cell::Text("12O".to_owned());
        sheet::write(&workbook.wrong, rows.into_iter())?;
        Ok(workbook)
    }

    /// Renames a new file over the old one, as Excel does, and returns when that was.
    fn save(&self, content: Content) -> Outcome<Instant> {
        let version = match content {
            Content::Sound => &self.sound,
            Content::Wrong => &self.wrong,
        };
        fs::write(&self.staged, fs::read(version)?)?;
        let saved = Instant::now();
        fs::rename(&self.staged, &self.path)?;
        Ok(saved)
    }
}

/// A `sheetc watch`, which is stopped when this is dropped.
struct RunningWatch {
    process: Child,
    lines: Receiver<String>,
}

impl RunningWatch {
    fn start(sheetc: &Path, folder: &Path) -> Outcome<Self> {
        let mut process = Command::new(sheetc)
            .args(["watch", ".", "--lang", "en"])
            .current_dir(folder)
            .stdout(Stdio::null())
            .stderr(Stdio::piped())
            .spawn()?;
        let printed = process.stderr.take().ok_or("`watch` has no pipe")?;
        let (sender, lines) = mpsc::channel();
        thread::spawn(move || {
            let mut lines = BufReader::new(printed).lines().map_while(Result::ok);
            lines.try_for_each(|line| sender.send(line))
        });
        Ok(Self { process, lines })
    }

    /// In seconds.
    fn time_save(&self, workbook: &SavedWorkbook, content: Content) -> Outcome<f64> {
        thread::sleep(PAUSE_BETWEEN_SAVES);
        let saved = workbook.save(content)?;
        self.wait_for_answer(content)?;
        Ok(saved.elapsed().as_secs_f64())
    }

    /// An answer about the other content is to an earlier save, and is passed over.
    fn wait_for_answer(&self, content: Content) -> Outcome<()> {
        let is_wrong = content == Content::Wrong;
        while let Ok(line) = self.lines.recv_timeout(PATIENCE) {
            if line.ends_with(END_OF_ANSWER) && line.starts_with(REFUSAL) == is_wrong {
                return Ok(());
            }
        }
        Err("`watch` did not answer".into())
    }
}

impl Drop for RunningWatch {
    fn drop(&mut self) {
        self.process.kill().ok();
        self.process.wait().ok();
    }
}
