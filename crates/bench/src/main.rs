//! `cargo xtask bench`: times sheetc on seeded workloads, beside bare readers and a rival.

mod bare;
mod csharp;
mod growth;
mod live;
mod measure;
mod merge;
mod parts;
mod sheet;
mod sora;
mod watch;
mod workload;

use std::path::PathBuf;

use clap::{Parser, ValueEnum};

use self::parts::Bench;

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
    // It comes first, because a child's peak memory includes that of this program so far.
    FarCell,
    Xlsx,
    Csv,
    Many,
    Watch,
    Merge,
    Million,
    Dangling,
    Growth,
    Build,
    Lookup,
    Live,
    Csharp,
}

fn main() -> Outcome<()> {
    let arguments = Arguments::parse();
    if let Some(folder) = arguments.bare {
        return bare::read(&folder);
    }
    let bench = Bench::new(arguments.rounds)?;
    let parts = if arguments.parts.is_empty() {
        Part::value_variants()
    } else {
        &arguments.parts
    };
    for part in parts {
        match part {
            Part::FarCell => bench.far_cell()?,
            Part::Xlsx => bench.xlsx()?,
            Part::Csv => bench.csv()?,
            Part::Many => bench.many()?,
            Part::Watch => bench.watch()?,
            Part::Merge => bench.merge()?,
            Part::Million => bench.million()?,
            Part::Dangling => bench.dangling()?,
            Part::Growth => bench.growth()?,
            Part::Build => bench.build()?,
            Part::Lookup => bench.lookup()?,
            Part::Live => bench.live()?,
            Part::Csharp => bench.csharp()?,
        }
    }
    Ok(())
}
