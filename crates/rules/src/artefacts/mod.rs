//! Artefacts: rolling them within their restrictions, enchanting and branding, and wearing them.
//!
//! ```
//! use catalog::artefacts::Base;
//! use rand_xoshiro::{Xoshiro256PlusPlus, rand_core::SeedableRng};
//!
//! let axe = rules::artefacts::roll(Base::BROAD_AXE, &mut Xoshiro256PlusPlus::seed_from_u64(1))?;
//! assert!(axe.brand().is_some());
//! assert_eq!(axe.damage(), 13 + i32::from(axe.enchantment()));
//! # Ok::<(), rules::artefacts::Error>(())
//! ```

mod effects;
mod error;
mod improving;
mod item;
mod manuals;
mod restrictions;
mod rolling;
mod sets;
mod wearer;

pub use error::Error;
pub use item::{Item, Rarity};
pub use manuals::Manuals;
pub use restrictions::brands_for;
pub use rolling::{find, roll};
pub use sets::choose_members;
pub use wearer::Wearer;
