//! Swings a sword in a loop, and prints the combo whenever the sheets change it. See docs/live.md.

#[cfg(feature = "live")]
mod pack_file;

use std::time::Duration;

use catalog::builtin::pinned;
use catalog::items::Weapon;
use rules::items::{Error, Stats, attack};

const FRAME_TIME: Duration = Duration::from_millis(16);
const WEAPON: Weapon = Weapon::WPN_HWANDO;
const TIER: u8 = 1;
const STATS: Stats = Stats {
    strength: 20,
    agility: 10,
};

fn main() {
    #[cfg(feature = "live")]
    let mut pack = pack_file::PackFile::new("game.pack");
    let mut shown = String::new();
    loop {
        #[cfg(feature = "live")]
        pack.load_if_changed();
        let line = pinned(frame).unwrap_or_else(|error| error.to_string());
        if line != shown {
            println!("{line}");
            shown = line;
        }
        std::thread::sleep(FRAME_TIME);
    }
}

fn frame() -> Result<String, Error> {
    let name = WEAPON.name().en();
    let ratings = WEAPON.attack_rating();
    let mut line = format!("{name}, rated {}, hits for", ratings[0]);
    for step in 1..=ratings.len() {
        let damage = attack(WEAPON, &[], step, TIER, STATS)?;
        line += &format!(" {damage:.1}");
    }
    Ok(line)
}
