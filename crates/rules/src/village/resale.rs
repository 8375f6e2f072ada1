//! Selling pieces from the bag.

use catalog::Decimal;
use catalog::village::{Equipment, Settings};

use super::{Error, Village};

/// What `piece` sells for: its fixed figure if it has one, or else a share of its price.
pub fn resale_price(piece: Equipment) -> u32 {
    if let Some(fixed) = piece.fixed_resale() {
        return fixed;
    }
    let settings = Settings::get();
    let share = (Decimal::from(piece.price()) * settings.resale_rate()).floor();
    // The schema keeps the rate between 0 and 1, so the share always fits.
    let share = u32::try_from(share).unwrap_or(piece.price());
    share.max(settings.min_resale())
}

impl Village {
    /// Sells one `piece` from the bag, and returns the coins that it brought.
    pub fn sell(&mut self, piece: Equipment) -> Result<u32, Error> {
        let price = resale_price(piece);
        let coins = self.coins.checked_add(price).ok_or(Error::Overflow)?;
        self.bag.take(piece, 1).ok_or(Error::NotInBag(piece))?;
        self.coins = coins;
        Ok(price)
    }
}
