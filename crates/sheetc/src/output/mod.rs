//! Brings folders in line with files in memory, all or nothing, touching only what sheetc wrote.

mod change;
mod delivery;
mod plan;
mod single;
mod transaction;

pub use self::change::{Change, Difference};
pub(crate) use self::delivery::Delivery;
use self::plan::FolderPlan;
pub(crate) use self::single::replace;
#[cfg(feature = "cli")]
pub(crate) use self::single::{create, staged_beside};
use self::transaction::Transaction;
use crate::error::Error;

/// The files that [`write`] would change.
pub(crate) fn compare(deliveries: &[Delivery]) -> Result<Vec<Change>, Error> {
    Ok(changes(&plans(deliveries)?))
}

/// Gives all the folders what they are to hold, or changes none. Returns the files that changed.
pub(crate) fn write(deliveries: &[Delivery]) -> Result<Vec<Change>, Error> {
    let plans = plans(deliveries)?;
    for plan in &plans {
        plan.refuse_foreign_files()?;
    }
    let mut transaction = Transaction::default();
    for plan in &plans {
        plan.stage(&mut transaction)?;
    }
    transaction.commit()?;
    Ok(changes(&plans))
}

fn plans(deliveries: &[Delivery]) -> Result<Vec<FolderPlan<'_>>, Error> {
    deliveries.iter().map(FolderPlan::new).collect()
}

fn changes(plans: &[FolderPlan<'_>]) -> Vec<Change> {
    plans.iter().flat_map(FolderPlan::changes).collect()
}
