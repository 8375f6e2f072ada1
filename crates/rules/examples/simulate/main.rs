//! `cargo xtask simulate`: rolls a system many times and shows what really comes out.

mod artefacts;
mod items;
mod tally;
mod treasure;

use std::{fmt::Display, io::Write, process::ExitCode};

use clap::{Parser, Subcommand};
use rand_xoshiro::{Xoshiro256PlusPlus, rand_core::SeedableRng};

use self::tally::Tally;

/// Rolls a system many times, and prints what came out beside the exact odds.
#[derive(Parser)]
#[command(bin_name = "cargo xtask simulate")]
struct Simulate {
    #[command(subcommand)]
    subject: Subject,
    /// The same seed gives the same result
    #[arg(long, global = true, default_value_t = 1)]
    seed: u64,
    /// How many times to roll
    #[arg(long, global = true, default_value_t = 10_000, value_parser = clap::value_parser!(u32).range(1..))]
    count: u32,
}

#[derive(Subcommand)]
enum Subject {
    /// A monster's drop: its chest, counts, grades, money and items
    DropTier {
        /// A tier of the DropTier sheet, such as 3
        tier: String,
    },
    /// The contents of each chest of a chest group
    ChestGroup {
        /// A groupID of the ChestGroup sheet, such as chest_bandit_camp
        id: String,
    },
    /// The drop of an item group
    ItemGroup {
        /// A groupID of the ItemGroup sheet, such as group_herb_patch
        id: String,
    },
    /// Random artefacts on one base item
    Artefact {
        /// The base item, such as broad_axe
        base: String,
    },
    /// The quality and contents of a treasure map's chest
    Treasure {
        /// The map's level, such as Stash or Trove
        level: String,
        /// The theme of the loot
        #[arg(long, default_value = "Warrior")]
        package: String,
        /// The world that the map leads to
        #[arg(long, default_value = "Felucca")]
        facet: String,
        /// The digger's skill
        #[arg(long, default_value_t = 100)]
        cartography: u16,
    },
}

/// What a simulation rolls with.
struct Trials {
    rng: Xoshiro256PlusPlus,
    count: u32,
}

/// The tables to print, or why there are none.
type Outcome = Result<Vec<Tally>, Box<dyn std::error::Error>>;

/// The row or variant that `name` spells in any letter case; the error lists them all.
fn choose<T: Display>(
    what: &str,
    name: &str,
    all: impl Iterator<Item = T> + Clone,
) -> Result<T, String> {
    all.clone()
        .find(|known| known.to_string().eq_ignore_ascii_case(name))
        .ok_or_else(|| {
            let known: Vec<String> = all.map(|known| known.to_string()).collect();
            format!(
                "there is no {what} `{name}`; choose one of {}",
                known.join(", ")
            )
        })
}

fn main() -> ExitCode {
    let Simulate {
        subject,
        seed,
        count,
    } = Simulate::parse();
    let trials = Trials {
        rng: Xoshiro256PlusPlus::seed_from_u64(seed),
        count,
    };
    let outcome: Outcome = match subject {
        Subject::DropTier { tier } => items::drop_tier(&tier, trials),
        Subject::ChestGroup { id } => items::chest_group(&id, trials),
        Subject::ItemGroup { id } => items::item_group(&id, trials),
        Subject::Artefact { base } => artefacts::artefact(&base, trials),
        Subject::Treasure {
            level,
            package,
            facet,
            cartography,
        } => treasure::chests(&level, &package, &facet, cartography, trials),
    };
    match outcome {
        Ok(tables) => {
            let tables: String = tables.iter().map(|table| format!("\n{table}")).collect();
            // A reader that has gone away, as `head` does, is no failure.
            write!(
                std::io::stdout(),
                "{count} rolls with seed {seed}\n{tables}"
            )
            .ok();
            ExitCode::SUCCESS
        }
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::from(2)
        }
    }
}
