//! What worn pieces give, once engraving has scaled them.
//!
//! The schema limits every figure read here, which keeps this arithmetic from overflowing.

use catalog::Decimal;
use catalog::village::{Equipment, Settings};

use super::Villager;

/// The effect of one piece, or of everything that a villager wears.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bonus {
    /// Added to a warrior's attack.
    pub atk: u32,
    /// Percent added to a warrior's maximum health.
    pub stamina: u32,
    /// Multiplies the speed of gathering.
    pub gather_speed: Decimal,
}

impl Bonus {
    /// The effect of wearing nothing.
    pub const NONE: Self = Self {
        atk: 0,
        stamina: 0,
        gather_speed: Decimal::ONE,
    };

    /// What `piece` gives in a slot with `stars`.
    ///
    /// Any number of stars is scaled by the same formula, even more than can be bought.
    pub fn of(piece: Equipment, stars: u8) -> Self {
        let scale = Decimal::ONE + Settings::get().bonus_per_star() * Decimal::from(stars);
        Self {
            atk: scaled(piece.atk(), scale),
            stamina: scaled(piece.stamina(), scale),
            // Only the part above 1 is a bonus, so a piece with no speed gains none from stars.
            gather_speed: Decimal::ONE + (piece.gather_speed() - Decimal::ONE) * scale,
        }
    }
}

/// A figure times `scale`, to the nearest whole number.
fn scaled(figure: u32, scale: Decimal) -> u32 {
    u32::try_from((Decimal::from(figure) * scale).round()).unwrap_or(u32::MAX)
}

impl Villager {
    /// The effect of everything worn: attack and stamina add up, and speeds multiply.
    pub fn bonus(&self) -> Bonus {
        let mut total = Bonus::NONE;
        for (&slot, &piece) in &self.worn {
            let bonus = Bonus::of(piece, self.stars(slot));
            total.atk += bonus.atk;
            total.stamina += bonus.stamina;
            total.gather_speed *= bonus.gather_speed;
        }
        total
    }
}
