//! The parts of the benchmark: what each runs, and the target that it is held to.

use std::{
    fs,
    path::{Path, PathBuf},
    process::Command,
};

use crate::growth::GrowthBench;
use crate::live::LiveBench;
use crate::measure::{Cost, Job, compare, verdict};
use crate::workload::Workload;
use crate::{Outcome, csharp, merge, sora, watch};

/// The most that each figure should be. A ratio is of times unless its name says otherwise.
mod target {
    pub const XLSX_OVER_BARE: f64 = 1.4;
    pub const CSV_OVER_BARE: f64 = 4.0;
    pub const MANY_OVER_BARE: f64 = 1.0;
    pub const XLSX_OVER_SORA: f64 = 1.0 / 15.0;
    pub const XLSX_MEMORY_OVER_SORA: f64 = 0.1;
    pub const XLSX_MEBIBYTES: f64 = 150.0;
    pub const FAR_CELL_MEBIBYTES: f64 = 256.0;
    pub const WITH_RULES_OVER_WITHOUT: f64 = 1.25;
    pub const INFERRED_OVER_DECLARED: f64 = 2.0;
    /// It holds for time and for memory.
    pub const GROWTH_FOR_TEN_TIMES_THE_ROWS: f64 = 12.0;
    pub const DANGLING_OVER_CLEAN: f64 = 3.0;
    pub const ONE_TABLE_BUILD_SECONDS: f64 = 3.0;
    pub const PACKED_BUILD_SECONDS: f64 = 10.0;
    pub const DEFAULT_BUILD_SECONDS: f64 = 7.0;
    pub const LOOKUP_OVER_HASH_MAP: f64 = 1.0;
}

/// A command that takes ten seconds runs no more often than this.
const MOST_SLOW_ROUNDS: u32 = 2;

/// What cargo passes to rustc in its dev profile.
const DEV_FLAGS: &str = "-Cdebuginfo=2 -Cembed-bitcode=no -Cincremental=incremental";

/// An xls of 5.6 KB with a table of one column, and one cell far away from it.
const FAR_CELL_XLS: &[u8] = include_bytes!("../../sheetc/tests/saved/far.xls");
const FAR_CELL_SCHEMA: &str = "format = 1
tables.Far = { source = 'far.xls', columns = { a = 'u8' } }";

pub struct Bench {
    rounds: u32,
    /// This program, which is also the bare reader. sheetc is beside it.
    itself: PathBuf,
    /// Where the workloads are kept.
    workloads: PathBuf,
}

impl Bench {
    pub fn new(rounds: u32) -> Outcome<Self> {
        let itself = std::env::current_exe()?;
        Ok(Self {
            rounds,
            workloads: itself.with_file_name("bench-workloads"),
            itself,
        })
    }

    fn slow_rounds(&self) -> u32 {
        self.rounds.min(MOST_SLOW_ROUNDS)
    }

    fn sheetc(&self, folder: &Path, arguments: &str) -> Job {
        Job::new(self.itself.with_file_name("sheetc"), folder, arguments)
    }

    fn generate(&self, folder: &Path, project: &str) -> Job {
        self.sheetc(folder, &format!("generate {project}"))
            .writing(folder.join("generated"))
    }

    /// Compares `generate` with the bare reader, and shows what rules and inference add.
    fn against_bare(&self, workload: Workload, most: f64) -> Outcome<Cost> {
        let folder = workload.make(&self.workloads)?;
        let read_only = Job::new(&self.itself, &folder, "--bare sheets");
        let with_rules = self.generate(&folder, "rules.toml");
        let with_no_schema = self.sheetc(&folder, "check sheets");
        let jobs = [
            ("the bare reader", read_only),
            ("generate", self.generate(&folder, ".")),
            ("generate, with three row rules", with_rules),
            ("check", self.sheetc(&folder, "check .")),
            ("check, with no schema", with_no_schema),
        ];
        let [bare, generate, rules, check, inferred] = compare(self.rounds, jobs)?;

        let ratio = generate.seconds / bare.seconds;
        verdict("generate / bare reader", ratio, most);
        let ratio = rules.seconds / generate.seconds;
        verdict(
            "with rules / without",
            ratio,
            target::WITH_RULES_OVER_WITHOUT,
        );
        let ratio = inferred.seconds / check.seconds;
        verdict("no schema / schema", ratio, target::INFERRED_OVER_DECLARED);
        Ok(generate)
    }

    pub fn xlsx(&self) -> Outcome<()> {
        println!("One xlsx of 100,000 rows");
        let generate = self.against_bare(Workload::XLSX, target::XLSX_OVER_BARE)?;
        verdict("peak MiB", generate.mebibytes, target::XLSX_MEBIBYTES);
        if !sora::is_installed() {
            println!("  `sora` is not on PATH; `cargo install sora-cli` adds it to the run");
            return Ok(());
        }
        let folder = sora::make(&self.workloads)?;
        let build = Job::new("sora", &folder, "build --project ./project.toml")
            .writing(folder.join("generated"));
        let [sora] = compare(self.slow_rounds(), [("sora build", build)])?;
        let ratio = generate.seconds / sora.seconds;
        verdict("generate / Sora", ratio, target::XLSX_OVER_SORA);
        let ratio = generate.mebibytes / sora.mebibytes;
        verdict("memory / Sora's", ratio, target::XLSX_MEMORY_OVER_SORA);
        Ok(())
    }

    pub fn csv(&self) -> Outcome<()> {
        println!("One CSV of 100,000 rows");
        self.against_bare(Workload::CSV, target::CSV_OVER_BARE)?;
        Ok(())
    }

    pub fn many(&self) -> Outcome<()> {
        println!("200 workbooks of 1,000 rows");
        self.against_bare(Workload::MANY, target::MANY_OVER_BARE)?;
        Ok(())
    }

    pub fn watch(&self) -> Outcome<()> {
        let sheetc = self.itself.with_file_name("sheetc");
        watch::run(&sheetc, &self.workloads.join("watch"), self.rounds)
    }

    pub fn far_cell(&self) -> Outcome<()> {
        println!("A small xls with a far-away cell");
        let folder = self.workloads.join("far-cell");
        fs::create_dir_all(&folder)?;
        fs::write(folder.join("far.xls"), FAR_CELL_XLS)?;
        fs::write(folder.join("sheetc.toml"), FAR_CELL_SCHEMA)?;
        let [check] = compare(self.rounds, [("check", self.sheetc(&folder, "check ."))])?;
        verdict("peak MiB", check.mebibytes, target::FAR_CELL_MEBIBYTES);
        Ok(())
    }

    pub fn merge(&self) -> Outcome<()> {
        let sheetc = self.itself.with_file_name("sheetc");
        merge::measure(&sheetc, &self.workloads, self.rounds)
    }

    pub fn million(&self) -> Outcome<()> {
        for workload in [Workload::CSV, Workload::XLSX] {
            println!("Ten times the rows, as {}", workload.extension);
            let tenfold = Workload {
                rows: 10 * workload.rows,
                ..workload
            };
            let small = workload.make(&self.workloads)?;
            let large = tenfold.make(&self.workloads)?;
            let jobs = [
                ("generate, 100,000 rows", self.generate(&small, ".")),
                ("generate, 1,000,000 rows", self.generate(&large, ".")),
            ];
            let [small, large] = compare(self.slow_rounds(), jobs)?;
            let most = target::GROWTH_FOR_TEN_TIMES_THE_ROWS;
            verdict("time", large.seconds / small.seconds, most);
            verdict("memory", large.mebibytes / small.mebibytes, most);
        }
        Ok(())
    }

    pub fn dangling(&self) -> Outcome<()> {
        for extension in ["csv", "xlsx"] {
            println!("100,000 misspelt references into 100,000 rows, as {extension}");
            let linked = Workload {
                extension,
                ..Workload::LINKED
            };
            let misspelt = Workload {
                misspelt: true,
                ..linked
            };
            let clean = self.sheetc(&linked.make(&self.workloads)?, "check .");
            let broken = self.sheetc(&misspelt.make(&self.workloads)?, "check .");
            let jobs = [
                ("check, clean", clean),
                ("check, all dangling", broken.exiting_with(1)),
            ];
            let [clean, broken] = compare(self.rounds, jobs)?;
            let ratio = broken.seconds / clean.seconds;
            verdict("dangling / clean", ratio, target::DANGLING_OVER_CLEAN);
        }
        Ok(())
    }

    pub fn growth(&self) -> Outcome<()> {
        let bench = GrowthBench {
            sheetc: &self.itself.with_file_name("sheetc"),
            folder: &self.workloads.join("growth"),
            rounds: self.rounds,
        };
        bench.run()
    }

    pub fn live(&self) -> Outcome<()> {
        let bench = LiveBench {
            sheetc: &self.itself.with_file_name("sheetc"),
            folder: &self.workloads.join("live"),
        };
        bench.run()
    }

    pub fn csharp(&self) -> Outcome<()> {
        let sheetc = self.itself.with_file_name("sheetc");
        csharp::run(&sheetc, &self.workloads.join("csharp"))
    }

    /// Generates a project's crate, and times rustc on it.
    fn compile(&self, label: &str, folder: &Path, project: &str, flags: &str) -> Outcome<Cost> {
        self.generate(folder, project).run()?;
        let library = "--edition 2024 --crate-type rlib --crate-name catalog generated/src/lib.rs";
        let rustc = Job::new("rustc", folder, &format!("{library} {flags}"))
            .writing(folder.join("incremental"));
        let [cost] = compare(1, [(label, rustc)])?;
        Ok(cost)
    }

    pub fn build(&self) -> Outcome<()> {
        println!("Building the generated crate, with the flags of cargo's dev profile");
        let one = Workload::CSV.make(&self.workloads)?;
        let cost = self.compile("100,000 rows", &one, ".", DEV_FLAGS)?;
        verdict("seconds", cost.seconds, target::ONE_TABLE_BUILD_SECONDS);

        let many = Workload::MANY.make(&self.workloads)?;
        let cost = self.compile("200 tables, packed", &many, "packed.toml", DEV_FLAGS)?;
        verdict("seconds", cost.seconds, target::PACKED_BUILD_SECONDS);
        let cost = self.compile("200 tables, by default", &many, ".", DEV_FLAGS)?;
        verdict("seconds", cost.seconds, target::DEFAULT_BUILD_SECONDS);
        Ok(())
    }

    pub fn lookup(&self) -> Outcome<()> {
        println!("Lookup by key among 100,000 rows");
        let folder = Workload::LINKED.make(&self.workloads)?;
        self.compile("building the catalog, optimised", &folder, ".", "-O")?;
        fs::write(folder.join("lookup.rs"), include_str!("../lookup.rs"))?;
        let program = "--edition 2024 -O --extern catalog=libcatalog.rlib lookup.rs";
        Job::new("rustc", &folder, program).run()?;

        let output = Command::new(folder.join("lookup")).output()?;
        let printed = String::from_utf8(output.stdout)?;
        let mut lines = printed.lines();
        for kind in ["integer", "text"] {
            let figures = lines.next().and_then(|line| line.split_once(' '));
            let (own, map) = figures.ok_or("the lookup program printed no times")?;
            let own: f64 = own.parse()?;
            let map: f64 = map.parse()?;
            let what = format!("{kind} keys, {own:.1} ns / HashMap's {map:.1} ns");
            verdict(&what, own / map, target::LOOKUP_OVER_HASH_MAP);
        }
        Ok(())
    }
}
