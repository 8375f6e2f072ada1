//! Live storage: its reads beside packed ones, its loads beside serde_json, and the memory it keeps.

use std::{fs, path::Path, process::Command};

use crate::Outcome;
use crate::measure::{Job, printed_figures, verdict};
use crate::sheet::{self, Cell, Row};
use crate::workload::{Workload, item_columns, under_headers};

const MOST_READ_OVER_PACKED: f64 = 3.0;
const MOST_LOAD_OVER_JSON: f64 = 0.1;

const WORKLOAD: Workload = Workload::CSV;
const THREAD_COUNTS: [u32; 3] = [1, 2, 4];
const FEW_VALUES: usize = 10;
/// The position of `price`.
const CHANGED_COLUMN: usize = 2;
/// A prime step through the rows visits each once, in a scattered order.
const ROW_STEP: usize = 7919;

const PROGRAMS: [(&str, &str); 3] = [
    ("Cargo.toml", include_str!("../live/manifest.toml")),
    ("memory.rs", include_str!("../live/memory.rs")),
    ("times.rs", include_str!("../live/times.rs")),
];

/// A pack, by how it differs from the built-in data.
struct Change {
    name: &'static str,
    rows: fn() -> Vec<Row>,
}

const CHANGES: [Change; 3] = [
    Change {
        name: "few-values",
        rows: with_few_values_changed,
    },
    Change {
        name: "every-value",
        rows: with_another_seed,
    },
    Change {
        name: "reordered",
        rows: reordered,
    },
];

fn base_rows() -> Vec<Row> {
    WORKLOAD.item_rows(0).collect()
}

fn with_few_values_changed() -> Vec<Row> {
    let mut rows = base_rows();
    let step = rows.len() / FEW_VALUES;
    for row in rows.iter_mut().step_by(step) {
        row[CHANGED_COLUMN] = Cell::Number(0.0);
    }
    rows
}

/// Only the keys stay.
fn with_another_seed() -> Vec<Row> {
    WORKLOAD.item_rows(1).collect()
}

fn reordered() -> Vec<Row> {
    let rows = base_rows();
    let positions = (0..rows.len()).map(|at| at * ROW_STEP % rows.len());
    positions.map(|at| rows[at].clone()).collect()
}

pub struct LiveBench<'a> {
    pub sheetc: &'a Path,
    /// It changes its sheets, so no other part may use this folder.
    pub folder: &'a Path,
}

impl LiveBench<'_> {
    pub fn run(&self) -> Outcome<()> {
        println!("Live storage, with 100,000 rows");
        self.build()?;
        for threads in THREAD_COUNTS {
            for mode in ["free", "pinned"] {
                let [live, packed] = self.figures("times", &format!("read {threads} {mode}"))?;
                let what = format!(
                    "read, {threads} at once, {mode}, {live:.2} ns / packed {packed:.2} ns"
                );
                verdict(&what, live / packed, MOST_READ_OVER_PACKED);
            }
        }
        for Change { name, .. } in CHANGES {
            let [load, json] = self.figures("times", &format!("load {name}.pack"))?;
            let what = format!("load, {name}, {load:.1} ms / serde_json's {json:.1} ms");
            verdict(&what, load / json, MOST_LOAD_OVER_JSON);
            let [kept] = self.figures("memory", &format!("{name}.pack"))?;
            println!("         it keeps {kept:.3} MiB");
        }
        Ok(())
    }

    fn build(&self) -> Outcome<()> {
        let project = WORKLOAD.make(self.folder)?;
        for change in CHANGES {
            self.pack(&project, change.name, (change.rows)())?;
        }
        self.pack(&project, "base", base_rows())?;
        for storage in ["live", "packed"] {
            let settings = format!("rust = {{ storage = '{storage}', crate = '{storage}' }}");
            fs::write(project.join("crate.toml"), WORKLOAD.schema(&settings, &[]))?;
            let generate = format!("generate crate.toml --out ../{storage}");
            Job::new(self.sheetc, &project, &generate).run()?;
        }
        for (name, text) in PROGRAMS {
            fs::write(self.folder.join(name), text)?;
        }
        Job::new("cargo", self.folder, "build --release --target-dir target").run()?;
        Ok(())
    }

    fn pack(&self, project: &Path, name: &str, rows: Vec<Row>) -> Outcome<()> {
        let path = project.join(WORKLOAD.sheet_path("Item0"));
        sheet::write(&path, under_headers(item_columns(), rows.into_iter()))?;
        Job::new(self.sheetc, project, &format!("pack --out ../{name}.pack")).run()?;
        Ok(())
    }

    /// The numbers that one of the programs prints.
    fn figures<const N: usize>(&self, program: &str, arguments: &str) -> Outcome<[f64; N]> {
        let mut command = Command::new(self.folder.join("target/release").join(program));
        printed_figures(command.args(arguments.split(' ')).current_dir(self.folder))
    }
}
