//! How far the reading of files has come, for the command line's progress bar.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

/// The files of the latest batch. Only the bar reads it, so runs that overlap cannot affect a result.
pub(crate) static FILES: FileCounter = FileCounter {
    done: AtomicUsize::new(0),
    total: AtomicUsize::new(0),
};

pub(crate) struct FileCounter {
    done: AtomicUsize,
    total: AtomicUsize,
}

#[cfg(feature = "cli")]
pub(crate) struct FilesRead {
    pub(crate) done: usize,
    pub(crate) total: usize,
}

impl FileCounter {
    pub(crate) fn start(&self, total: usize) {
        self.done.store(0, Relaxed);
        self.total.store(total, Relaxed);
    }

    pub(crate) fn advance(&self) {
        self.done.fetch_add(1, Relaxed);
    }

    #[cfg(feature = "cli")]
    pub(crate) fn get(&self) -> FilesRead {
        FilesRead {
            done: self.done.load(Relaxed),
            total: self.total.load(Relaxed),
        }
    }
}
