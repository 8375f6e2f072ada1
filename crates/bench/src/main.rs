//! `cargo xtask bench`: times sheetc on seeded workloads, beside bare readers and a rival.

mod bare;
mod measure;
mod sora;
mod workload;

use std::{
    path::{Path, PathBuf},
    process::Command,
};

use clap::{Parser, ValueEnum};

use self::measure::{Entrant, race, run, verdict};
use self::workload::Workload;

type Outcome<T> = Result<T, Box<dyn std::error::Error>>;

/// Times sheetc beside the bare readers, and beside Sora if `sora` is on PATH.
#[derive(Parser)]
#[command(bin_name = "cargo xtask bench")]
struct Arguments {
    /// What to measure [default: everything]
    parts: Vec<Part>,
    /// How often each command runs; its best run counts
    #[arg(long, default_value_t = 5, value_parser = clap::value_parser!(u32).range(1..))]
    rounds: u32,
    /// Only read the sheets in this folder, with the bare library
    #[arg(long, hide = true)]
    bare: Option<PathBuf>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Part {
    Xlsx,
    Csv,
    Many,
    Million,
    Dangling,
    Build,
    Lookup,
}

struct Bench {
    rounds: u32,
    itself: PathBuf,
    /// Where the workloads are kept.
    work: PathBuf,
}

const LINKED: Workload = Workload {
    skills: 100_000,
    ..Workload::CSV
};

fn entrant(label: &'static str, program: impl AsRef<Path>, folder: &Path, line: &str) -> Entrant {
    let mut command = Command::new(program.as_ref());
    command.args(line.split(' ')).current_dir(folder);
    Entrant {
        label,
        command,
        exit_code: 0,
        output: None,
    }
}

impl Bench {
    fn sheetc(&self, label: &'static str, folder: &Path, line: &str) -> Entrant {
        let output = line
            .starts_with("generate")
            .then(|| folder.join("generated"));
        Entrant {
            output,
            ..entrant(label, self.itself.with_file_name("sheetc"), folder, line)
        }
    }

    /// Compares `generate` with the bare reader, and shows what rules and inference add.
    fn against_bare(&self, title: &str, workload: Workload, most: f64) -> Outcome<measure::Cost> {
        println!("{title}");
        let folder = workload.make(&self.work)?;
        let [bare, generate, rules, check, inferred] = race(
            self.rounds,
            [
                entrant("the bare reader", &self.itself, &folder, "--bare sheets"),
                self.sheetc("generate", &folder, "generate ."),
                self.sheetc(
                    "generate, with three row rules",
                    &folder,
                    "generate rules.toml",
                ),
                self.sheetc("check", &folder, "check ."),
                self.sheetc("check, with no schema", &folder, "check sheets"),
            ],
        )?;
        verdict(
            "generate / bare reader",
            generate.seconds / bare.seconds,
            most,
        );
        verdict(
            "with rules / without",
            rules.seconds / generate.seconds,
            1.25,
        );
        verdict("no schema / schema", inferred.seconds / check.seconds, 3.0);
        Ok(generate)
    }

    fn xlsx(&self) -> Outcome<()> {
        let generate = self.against_bare("One xlsx of 100,000 rows", Workload::XLSX, 1.4)?;
        verdict("peak MiB", generate.mebibytes, 150.0);
        if !sora::is_installed() {
            println!("  `sora` is not on PATH; `cargo install sora-cli` adds it to the run");
            return Ok(());
        }
        let folder = sora::make(&self.work)?;
        let [sora] = race(
            self.rounds.min(2),
            [Entrant {
                output: Some(folder.join("generated")),
                ..entrant(
                    "sora build",
                    "sora",
                    &folder,
                    "build --project ./project.toml",
                )
            }],
        )?;
        verdict("generate / Sora", generate.seconds / sora.seconds, 0.2);
        Ok(())
    }

    fn million(&self) -> Outcome<()> {
        for workload in [Workload::CSV, Workload::XLSX] {
            println!("Ten times the rows, as {}", workload.extension);
            let (small, large) = (
                workload.make(&self.work)?,
                Workload {
                    rows: 1_000_000,
                    ..workload
                }
                .make(&self.work)?,
            );
            let [small, large] = race(
                self.rounds.min(2),
                [
                    self.sheetc("generate, 100,000 rows", &small, "generate ."),
                    self.sheetc("generate, 1,000,000 rows", &large, "generate ."),
                ],
            )?;
            verdict("time", large.seconds / small.seconds, 12.0);
            verdict("memory", large.mebibytes / small.mebibytes, 12.0);
        }
        Ok(())
    }

    fn dangling(&self) -> Outcome<()> {
        for workload in [
            LINKED,
            Workload {
                extension: "xlsx",
                ..LINKED
            },
        ] {
            println!(
                "100,000 misspelt references into 100,000 rows, as {}",
                workload.extension
            );
            let (clean, broken) = (
                workload.make(&self.work)?,
                Workload {
                    misspelt: true,
                    ..workload
                }
                .make(&self.work)?,
            );
            let [clean, broken] = race(
                self.rounds,
                [
                    self.sheetc("check, clean", &clean, "check ."),
                    Entrant {
                        exit_code: 1,
                        ..self.sheetc("check, all dangling", &broken, "check .")
                    },
                ],
            )?;
            verdict("dangling / clean", broken.seconds / clean.seconds, 3.0);
        }
        Ok(())
    }

    /// Generates a workload's crate and compiles it as a debug build does, or with more flags.
    fn compile(
        &self,
        label: &'static str,
        folder: &Path,
        project: &str,
        flags: &str,
    ) -> Outcome<measure::Cost> {
        run(
            &mut self
                .sheetc("", folder, &format!("generate {project}"))
                .command,
            0,
        )?;
        let line = format!(
            "--edition 2024 --crate-type rlib --crate-name catalog generated/src/lib.rs {flags}"
        );
        race(
            1,
            [Entrant {
                output: Some(folder.join("incremental")),
                ..entrant(label, "rustc", folder, &line)
            }],
        )
        .map(|[cost]| cost)
    }

    fn build(&self) -> Outcome<()> {
        println!("Building the generated crate, with the flags of cargo's dev profile");
        for (label, workload, project, most) in [
            ("100,000 rows", Workload::CSV, ".", 3.0),
            ("200 tables, packed", Workload::MANY, "packed.toml", 10.0),
            ("200 tables, literal", Workload::MANY, ".", 30.0),
        ] {
            let cost = self.compile(
                label,
                &workload.make(&self.work)?,
                project,
                "-Cdebuginfo=2 -Cembed-bitcode=no -Cincremental=incremental",
            )?;
            verdict("seconds", cost.seconds, most);
        }
        Ok(())
    }

    fn lookup(&self) -> Outcome<()> {
        println!("Lookup by key among 100,000 rows");
        let folder = LINKED.make(&self.work)?;
        self.compile("building the catalog, optimised", &folder, ".", "-O")?;
        std::fs::write(folder.join("lookup.rs"), include_str!("../lookup.rs"))?;
        run(
            &mut entrant(
                "",
                "rustc",
                &folder,
                "--edition 2024 -O --extern catalog=libcatalog.rlib lookup.rs",
            )
            .command,
            0,
        )?;
        let printed = String::from_utf8(Command::new(folder.join("lookup")).output()?.stdout)?;
        for (kind, (own, map)) in ["integer", "text"]
            .into_iter()
            .zip(printed.lines().filter_map(|line| line.split_once(' ')))
        {
            let (own, map): (f64, f64) = (own.parse()?, map.parse()?);
            verdict(
                &format!("{kind} keys, {own:.1} ns / HashMap's {map:.1} ns"),
                own / map,
                1.0,
            );
        }
        Ok(())
    }
}

fn main() -> Outcome<()> {
    let Arguments {
        parts,
        rounds,
        bare,
    } = Arguments::parse();
    if let Some(folder) = bare {
        return bare::read(&folder);
    }
    let itself = std::env::current_exe()?;
    let bench = Bench {
        rounds,
        work: itself.with_file_name("bench-workloads"),
        itself,
    };
    for part in if parts.is_empty() {
        Part::value_variants()
    } else {
        &parts
    } {
        match part {
            Part::Xlsx => bench.xlsx()?,
            Part::Csv => _ = bench.against_bare("One CSV of 100,000 rows", Workload::CSV, 8.0)?,
            Part::Many => {
                _ = bench.against_bare("200 workbooks of 1,000 rows", Workload::MANY, 1.0)?
            }
            Part::Million => bench.million()?,
            Part::Dangling => bench.dangling()?,
            Part::Build => bench.build()?,
            Part::Lookup => bench.lookup()?,
        }
    }
    Ok(())
}
