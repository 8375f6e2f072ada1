//! How long gathering takes.

use catalog::Decimal;
use catalog::village::Settings;

use super::{Error, Villager};
use crate::arithmetic::millionths;

impl Villager {
    /// Milliseconds to gather one unit, rounded down and never below the catalog's minimum.
    ///
    /// `innate` is the villager's own speed, and a larger `mine_factor` makes the work slower.
    /// Both must be above zero, and 1 is neutral.
    pub fn gather_millis(&self, innate: Decimal, mine_factor: Decimal) -> Result<u32, Error> {
        if innate <= Decimal::ZERO || mine_factor <= Decimal::ZERO {
            return Err(Error::FactorNotPositive);
        }
        let settings = Settings::get();

        // No operands can overflow these products.
        let base_millis = i128::from(settings.base_gather_millis());
        let work = base_millis * millionths(mine_factor) * millionths(Decimal::ONE);
        let speed = millionths(innate) * millionths(self.bonus().gather_speed);
        let millis = u32::try_from(work / speed).map_err(|_| Error::Overflow)?;
        Ok(millis.max(settings.min_gather_millis()))
    }
}
