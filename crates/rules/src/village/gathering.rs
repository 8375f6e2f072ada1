//! How long gathering takes.

use catalog::Decimal;
use catalog::village::Settings;

use super::{Error, Villager};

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

        // Decimal arithmetic would round to six places at each step, which can move the floor.
        // One division of whole millionths is exact, and no operands can overflow an i128.
        let exact = |value: Decimal| i128::from(value.millionths());
        let work =
            i128::from(settings.base_gather_millis()) * exact(mine_factor) * exact(Decimal::ONE);
        let speed = exact(innate) * exact(self.bonus().gather_speed);
        let millis = u32::try_from(work / speed).map_err(|_| Error::Overflow)?;
        Ok(millis.max(settings.min_gather_millis()))
    }
}
