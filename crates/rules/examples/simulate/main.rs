//! `cargo xtask simulate`: rolls a system many times and shows what really comes out.

mod artefacts;
mod items;
mod tally;
mod treasure;
mod trials;

use std::{io::Write, process::ExitCode};

use clap::{Parser, Subcommand};
use rand_xoshiro::{Xoshiro256PlusPlus, rand_core::SeedableRng};

use self::trials::{Outcome, Trials};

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

impl Subject {
    fn simulate(&self, trials: Trials) -> Outcome {
        match self {
            Self::DropTier { tier } => items::drop_tier(tier, trials),
            Self::ChestGroup { id } => items::chest_group(id, trials),
            Self::ItemGroup { id } => items::item_group(id, trials),
            Self::Artefact { base } => artefacts::artefact(base, trials),
            Self::Treasure {
                level,
                package,
                facet,
                cartography,
            } => treasure::chests(level, package, facet, *cartography, trials),
        }
    }
}

/// The exit code for a request that cannot be met, which clap uses too.
const USAGE_ERROR: u8 = 2;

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
    match subject.simulate(trials) {
        Ok(tables) => {
            let mut text = format!("{count} rolls with seed {seed}\n");
            for table in tables {
                text += &format!("\n{table}");
            }
            // A reader that has gone away, as `head` does, is no failure.
            std::io::stdout().write_all(text.as_bytes()).ok();
            ExitCode::SUCCESS
        }
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::from(USAGE_ERROR)
        }
    }
}
