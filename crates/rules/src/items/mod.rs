//! Items: attack scaling, weapon parts, affixes, drops and the inventory.
//!
//! ```
//! use catalog::items::DropTier;
//! use rand_xoshiro::{Xoshiro256PlusPlus, rand_core::SeedableRng};
//! use rules::items::{Inventory, coins, monster_drop};
//!
//! let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
//! let tier = DropTier::get(3).ok_or("no such tier")?;
//! let loot = monster_drop(tier, &mut rng).loot;
//!
//! let mut inventory = Inventory::new(10, 10);
//! for stack in loot.stacks.iter().chain(&coins(loot.money)?) {
//!     inventory.add(stack)?;
//! }
//! assert_eq!(inventory.money(), u64::from(loot.money));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod affix;
mod attack;
mod drops;
mod error;
mod inventory;
mod parts;
mod pool;
mod scaling;
mod source;
mod stack;

pub use affix::{Affix, roll_affixes};
pub use attack::{Blow, attack};
pub use drops::{Loot, MonsterDrop, chest_group_drop, item_group_drop, monster_drop};
pub use error::Error;
pub use inventory::{Inventory, Placed};
pub use parts::{PartSlot, filled_slots, fits};
pub use pool::Pool;
pub use scaling::{Stats, double_hill, scaling};
pub use source::{Kind, Source};
pub use stack::{Stack, coins, stack_limit};
