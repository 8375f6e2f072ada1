//! What buffs, debuffs and ailments do to a unit.

use catalog::Decimal;
use catalog::tactics::{Hindrance, Status, StatusKind};

use super::Unit;

impl Unit {
    /// Whether it has a debuff or an ailment.
    pub fn is_debuffed(&self) -> bool {
        self.statuses
            .iter()
            .any(|status| status.kind() != StatusKind::Buff)
    }

    pub(super) fn suffers(&self, hindrance: Hindrance) -> bool {
        self.statuses
            .iter()
            .any(|status| status.hindrances().contains(hindrance))
    }

    /// A stat with the shares of all statuses added, kept within the range of a stat.
    pub(super) fn modified(&self, stat: u16, share: fn(Status) -> Decimal) -> Decimal {
        let added: Decimal = self.statuses.iter().copied().map(share).sum();
        let factor = Decimal::ONE + added;
        (Decimal::from(stat) * factor).clamp(Decimal::ZERO, Decimal::from(u16::MAX))
    }
}
