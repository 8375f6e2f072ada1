//! How far the reading of files has come, for the command line's progress bar.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

/// The files of the latest batch. Only the bar reads it, so runs that overlap cannot affect a result.
pub(crate) static FILES: Counter = Counter {
    done: AtomicUsize::new(0),
    total: AtomicUsize::new(0),
};

pub(crate) struct Counter {
    done: AtomicUsize,
    total: AtomicUsize,
}

impl Counter {
    pub(crate) fn start(&self, total: usize) {
        self.done.store(0, Relaxed);
        self.total.store(total, Relaxed);
    }

    pub(crate) fn advance(&self) {
        self.done.fetch_add(1, Relaxed);
    }

    /// How many are done, and of how many.
    #[cfg(feature = "cli")]
    pub(crate) fn get(&self) -> (usize, usize) {
        (self.done.load(Relaxed), self.total.load(Relaxed))
    }
}
