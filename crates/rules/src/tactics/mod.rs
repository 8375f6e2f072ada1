//! Tactics: classes and promotions, squad speed, and combat.

mod battle;
mod damage;
mod error;
mod speed;
mod status;
mod strike;
mod unit;

pub use battle::{Action, Report, Side, battle};
pub use damage::{damage, hit_chance};
pub use error::Error;
pub use speed::squad_speed;
pub use strike::{Hit, strike};
pub use unit::{Row, Unit};
