//! Brings folders in line with files in memory, all or nothing, touching only what sheetc wrote.

mod case_renames;
mod change;
mod delivery;
mod lock;
mod pack_file;
mod plan;
mod single;
#[cfg(test)]
mod tests;
mod transaction;

pub use self::change::{Change, Difference};
pub(crate) use self::delivery::Delivery;
#[cfg(feature = "cli")]
pub(crate) use self::lock::FolderLock;
pub(crate) use self::pack_file::write_pack;
use self::plan::{FolderPlan, Guarding};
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
    let (transaction, changes) = prepare(deliveries)?;
    transaction.commit()?;
    Ok(changes)
}

/// Locks the folders and stages their files. A plan that was made before the lock could be outdated
/// by another run.
fn prepare(deliveries: &[Delivery]) -> Result<(Transaction, Vec<Change>), Error> {
    let folders = deliveries.iter().map(|delivery| delivery.folder.as_path());
    let mut transaction = Transaction::begin(folders)?;
    let plans = plans(deliveries)?;
    for plan in &plans {
        plan.refuse_foreign_files()?;
    }
    let changed_files: usize = plans.iter().map(FolderPlan::changed_file_count).sum();
    let guarding = if changed_files > 1 {
        Guarding::Needed
    } else {
        Guarding::Needless
    };
    for plan in &plans {
        plan.stage(&mut transaction, guarding)?;
    }
    Ok((transaction, changes(&plans)))
}

fn plans(deliveries: &[Delivery]) -> Result<Vec<FolderPlan<'_>>, Error> {
    deliveries.iter().map(FolderPlan::new).collect()
}

fn changes(plans: &[FolderPlan<'_>]) -> Vec<Change> {
    plans.iter().flat_map(FolderPlan::changes).collect()
}
