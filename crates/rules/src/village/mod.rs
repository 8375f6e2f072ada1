//! Village equipment: forging pieces, wearing and engraving them, their effects, and resale.
//!
//! ```
//! use catalog::Decimal;
//! use catalog::village::{Recipe, Role, Slot, Smith};
//! use rules::village::Village;
//!
//! let mut village = Village::default();
//! village.seals = 8;
//! for (material, count) in Recipe::FORGE_AXE.materials() {
//!     village.materials.add(material, count)?;
//! }
//!
//! let axe = village.forge(Recipe::FORGE_AXE, Smith::FERO, 2)?;
//! let woodcutter = village.hire(Role::Woodcutter, 1)?;
//! village.equip(woodcutter, axe)?;
//! village.engrave(woodcutter, Slot::Main)?;
//!
//! let millis = village.villager(woodcutter)?.gather_millis(Decimal::ONE, Decimal::ONE)?;
//! assert_eq!(millis, 6250);
//! # Ok::<(), rules::village::Error>(())
//! ```

mod bonus;
mod combat;
mod engraving;
mod error;
mod forging;
mod gathering;
mod resale;
mod roster;
mod stock;
mod villager;
mod wearing;

use std::collections::BTreeMap;

use catalog::village::{Equipment, Material};

pub use bonus::Bonus;
pub use error::Error;
pub use resale::resale_price;
pub use roster::VillagerId;
pub use stock::Stock;
pub use villager::Villager;

/// A village's people and belongings. The default is empty.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Village {
    /// The pieces that nobody is wearing.
    pub bag: Stock<Equipment>,
    /// The materials that forging draws on.
    pub materials: Stock<Material>,
    /// The currency of engraving.
    pub seals: u32,
    /// The money that resale brings in.
    pub coins: u32,
    villagers: BTreeMap<VillagerId, Villager>,
    /// How many villagers were ever hired, so that no id is given out twice.
    hired: u64,
}
