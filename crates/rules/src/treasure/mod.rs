//! Treasure hunting: finding a map, decoding it, digging, and opening and looting the chest.
//!
//! A [`Map`] is decoded and dug up into a [`Chest`], which gives its [`Loot`] once its guardians are
//! dead and its lock is picked. The game describes its land through [`World`]. Skills are whole points.

mod chest;
mod digging;
mod drops;
mod error;
mod lock;
mod loot;
mod map;
mod quality;
mod site;

pub use chest::{Chest, Opened, Spawned};
pub use digging::{Dig, Direction, reach};
pub use drops::{drop_map, map_chance};
pub use error::Error;
pub use lock::Lock;
pub use loot::{Loot, Scroll, found_in, magic_item_count};
pub use map::{Chart, Map, Window};
pub use quality::roll_quality;
pub use site::{Point, Sites, Tile, World, find_site};
